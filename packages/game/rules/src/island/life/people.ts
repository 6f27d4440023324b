// What each of the townsfolk wants, and which of the town's offers they know. The planner works out the rest.
import type { Behaviour, Fact, Facts, Goal, MachineState, Mind, PlanAction } from '../../behaviours/api.ts';
import type { Resident } from '../town.ts';
import { awaitsLunch, isHungry, meals, SEAT_OFFERS } from './comforts.ts';
import { type Stock, STOCKS } from './larder.ts';
import { type Hours, isWithin, keyOf, type Life } from './life.ts';
import { pose } from './looks.ts';
import { leave, stow, take } from './workplaces.ts';

const ENOUGH = 3;
const PACE = 0.7;
/** From any corner of the town to any other. */
const RANGE_METERS = 150;
const GUESTS_FED_SECONDS = 150;
const SERVING_SECONDS = 4;

interface Trade {
  work: Hours;
  /** Those whom a quest may send a player to stay up. */
  sleep?: Hours;
  goals: Goal[];
  offers: string[];
}

const fill = (name: string, stock: Stock): Goal => ({ name, want: { [`${stock} stocked`]: true } });

const TRADES: Partial<Record<Resident, Trade>> = {
  farmer: {
    work: [6, 19],
    sleep: [23, 5],
    goals: [
      fill('supply the bakery', 'bakeryFlour'),
      fill('bring in the grain', 'grain'),
      fill('keep flour at the mill', 'millFlour'),
    ],
    offers: [
      'reap',
      'grind',
      take('grain'),
      take('millFlour'),
      leave('grain'),
      leave('millFlour'),
      leave('bakeryFlour'),
    ],
  },
  baker: {
    work: [6, 17],
    sleep: [21, 4],
    goals: [fill('supply the inn', 'bread')],
    offers: ['bake', 'grind', 'reap', take('bakeryFlour'), take('millFlour'), take('grain'), leave('bread')],
  },
  fisher: { work: [8, 18], goals: [fill('land fish for the inn', 'fish')], offers: ['fish', leave('fish')] },
  innkeeper: { work: [7, 22], goals: [{ name: 'feed the guests', want: { 'guests fed': true } }], offers: [] },
  child: {
    work: [8, 19],
    sleep: [20, 7],
    goals: [{ name: 'take the lunches round', want: { 'lunches due': false } }],
    offers: ['bring lunch'],
  },
  weaver: { work: [9, 16], sleep: [22, 7], goals: [], offers: [] },
};

/** They have no trade that takes them about, so a player finds them where they have always been. */
export const keepsPost = (key: Resident): boolean => !TRADES[key];

/** Nobody drops a sack to sit down. */
const NEEDS: Goal[] = [
  { name: 'eat', when: { hauling: false }, want: { hungry: false } },
  { name: 'rest', when: { load: 'nothing' }, want: { tired: false } },
];
/** Goods that they had taken up are brought to a stock, even one that has since been filled. */
const FINISH: Goal = { name: 'finish the job', when: { hauling: true }, want: { load: 'nothing' } };

/** Returns a function that gives the behaviours of one of the townsfolk. */
export function createMinds(life: Life): (key: Resident) => Behaviour[] {
  const { ctx, larder, folk } = life;
  const { time } = ctx;
  let guestsFedUntil = 0;

  function senseSelf(mind: Mind): Record<string, Fact> {
    const { load, tiredAt } = larder.person(keyOf(mind));
    const hauling = load !== 'nothing' && load !== 'bread' && load !== 'fish';
    return { load, hauling, hungry: isHungry(life, keyOf(mind)), tired: time.seconds >= tiredAt };
  }

  function senseTown(mind: Mind): Facts {
    const facts = senseSelf(mind);
    for (const stock of STOCKS) {
      facts[stock] = larder.count(stock) > 0;
      facts[`${stock} stocked`] = larder.count(stock) >= ENOUGH;
    }
    facts['guests fed'] = time.seconds < guestsFedUntil;
    facts['lunches due'] = [...folk.keys()].some((key) => keepsPost(key) && awaitsLunch(life, key));
    return facts;
  }

  const serving = (['bread', 'fish'] as const).map((meal): PlanAction => ({
    name: `serve ${meal}`,
    needs: { load: meal },
    gives: { load: 'nothing', 'guests fed': true },
    async run(mind) {
      if (!(await mind.go('inn', { speed: PACE }))) return false;
      pose(mind, 'toil');
      await mind.wait(SERVING_SECONDS);
      guestsFedUntil = time.seconds + GUESTS_FED_SECONDS;
      larder.change(keyOf(mind), { load: 'nothing' });
      return true;
    },
  }));

  function dayOf(key: Resident, { work, sleep, goals, offers }: Trade): Behaviour {
    const during = (hours: Hours | undefined) => () => hours !== undefined && isWithin(time.hour, hours);
    const [isWorking, isAsleep] = [during(work), during(sleep)];
    const reach = { range: RANGE_METERS, speed: PACE };
    const working: Behaviour = {
      do: 'plan',
      ...reach,
      sense: senseTown,
      // The larder may be bare, and a bench taken.
      goals: [...NEEDS, ...goals, FINISH].map((goal) => ({ ...goal, optional: true })),
      actions: key === 'innkeeper' ? serving : [],
      offers: [...offers, take('bread'), take('fish'), ...SEAT_OFFERS],
    };
    const states: Record<string, MachineState> = {
      leisure: {
        transitions: [
          { to: 'work', when: isWorking },
          { to: 'sleep', when: isAsleep },
        ],
      },
      work: {
        behaviours: [working],
        transitions: [{ to: 'leisure', when: () => !isWorking() }],
        exit: (mind) => stow(life, mind),
      },
      sleep: {
        behaviours: [{ do: 'use', offer: 'sleep', ...reach }],
        transitions: [{ to: 'leisure', when: () => !isAsleep() }],
      },
    };
    return { do: 'machine', initial: 'leisure', states };
  }

  const lunching: Behaviour = {
    do: 'plan',
    sense: senseSelf,
    goals: [{ name: 'eat', want: { hungry: false }, optional: true }],
    actions: meals(life, (mind) => pose(mind, 'snack')),
  };
  return (key) => [TRADES[key] ? dayOf(key, TRADES[key]) : lunching];
}
