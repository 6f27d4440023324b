// The stocks and the places of work, and the actions that each offers.
import type { EntityTraits, SpawnedEntity } from 'portalspace';
import type { ActionMind, Offer } from '../../behaviours/api.ts';
import { ahead } from '../../common/spots.ts';
import type { TownSpot } from '../town.ts';
import type { Load, Stock } from './larder.ts';
import { isResident, keyOf, type Life } from './life.ts';
import { dress, GOODS, pose, POSES, showStock } from './looks.ts';

const HANDLING_SECONDS = 1;
const TRESTLE = { width: 1.9, depth: 0.6, height: 0.8 };

interface StockPlace {
  at: TownSpot;
  /** For the names of its offers. */
  label: string;
  /** What it is filled from, and by how much. */
  filledBy: [Load, number];
}

const STOCK_PLACES: Record<Stock, StockPlace> = {
  grain: { at: [-47.2, 38.8, 170], label: 'grain at the mill', filledBy: ['grain', 1] },
  millFlour: { at: [-38.8, 41.8, 150], label: 'flour at the mill', filledBy: ['flour', 1] },
  bakeryFlour: { at: [12.8, 16.7, 180], label: 'flour at the bakery', filledBy: ['flour', 1] },
  bread: { at: [0.8, 15.7, 180], label: 'bread at the inn', filledBy: ['loaves', 2] },
  fish: { at: [-1.4, 15.7, 180], label: 'fish at the inn', filledBy: ['catch', 1] },
};

export const take = (stock: Stock): string => `take ${STOCK_PLACES[stock].label}`;
export const leave = (stock: Stock): string => `leave ${STOCK_PLACES[stock].label}`;

interface Workplace {
  at: TownSpot;
  /** From its middle to where its worker stands. */
  meters: number;
  work: string;
  turns: [from: Load, into: Load];
  seconds: number;
  pose: keyof typeof POSES;
  /** Its look while it is in use. */
  busy?: EntityTraits;
}

const SMOKE = { color: '#d8d2c8', count: 8, speed: 0.2, rise: 1.4, spread: 0.3, size: 0.4, seconds: 2.5 } as const;

/** By the name of each one's model. */
const WORKPLACES: Record<string, Workplace> = {
  wheat: { at: [-36.5, 50, 180], meters: 2, work: 'reap', turns: ['nothing', 'grain'], seconds: 9, pose: 'toil' },
  millstone: {
    at: [-43.6, 39.2, 150],
    meters: 1.25,
    work: 'grind',
    turns: ['grain', 'flour'],
    seconds: 7,
    pose: 'toil',
    busy: { animation: POSES.toil },
  },
  oven: {
    at: [22.4, 17.2, 200],
    meters: 1.6,
    work: 'bake',
    turns: ['flour', 'loaves'],
    seconds: 12,
    pose: 'toil',
    busy: { particles: SMOKE },
  },
  pond: { at: [-30.5, 44.5, 130], meters: 3.25, work: 'fish', turns: ['nothing', 'catch'], seconds: 25, pose: 'angle' },
};

/** Where one stands to use a thing, facing it. */
function before({ position, heading }: SpawnedEntity, meters: number): Offer['at'] {
  return { ...ahead({ x: position.x, y: position.y }, heading, meters), heading: (heading + 180) % 360 };
}

/** The fact named after a stock says that it has any, and `NAME stocked` that it has enough. */
function openStock(life: Life, stock: Stock, trestle: SpawnedEntity): void {
  const { ctx, behaviours, larder } = life;
  const show = showStock(ctx, trestle, stock);
  larder.watch(trestle, stock, () => show(larder.count(stock)));
  const [brought, amount] = STOCK_PLACES[stock].filledBy;
  const handle = (change: number, load: Load) => async (mind: ActionMind) => {
    pose(mind, 'toil');
    await mind.wait(HANDLING_SECONDS);
    if (!larder.add(stock, change)) return false;
    larder.change(keyOf(mind), { load });
    return true;
  };
  const shared: Partial<Offer> = {
    at: before(trestle, 1),
    room: 3,
    available: ({ entity }) => isResident(life, entity),
  };
  // Without this fact, the cheapest way to fill a stock would be to take from it.
  const taken = `${stock} taken`;
  behaviours.offer(ctx, trestle, {
    ...shared,
    name: take(stock),
    needs: { load: 'nothing', [stock]: true },
    gives: { load: GOODS[stock], [taken]: true },
    // So the inn's bread and fish go in turns.
    cost: () => 2 - larder.count(stock) / 2,
    run: handle(-1, GOODS[stock]),
  });
  behaviours.offer(ctx, trestle, {
    ...shared,
    name: leave(stock),
    needs: { load: brought, [taken]: false },
    gives: { load: 'nothing', [`${stock} stocked`]: true },
    run: handle(amount, 'nothing'),
  });
}

function openWorkplace(life: Life, place: Workplace, thing: SpawnedEntity): void {
  const [from, into] = place.turns;
  life.behaviours.offer(life.ctx, thing, {
    name: place.work,
    at: before(thing, place.meters),
    needs: { load: from },
    gives: { load: into },
    cost: place.seconds,
    available: ({ entity }) => isResident(life, entity),
    async run(mind) {
      pose(mind, place.pose);
      if (place.busy) dress(mind, thing, place.busy);
      await mind.wait(place.seconds);
      life.larder.change(keyOf(mind), { load: into });
    },
  });
}

/** `onStock` is given each stock's trestle, whenever that comes into the world. */
export function placeWork(life: Life, onStock: (stock: Stock, trestle: SpawnedEntity) => void): void {
  const { ctx, town } = life;
  const openers = new Map<string | undefined, (thing: SpawnedEntity) => void>();
  function place(name: string, at: TownSpot, traits: EntityTraits, open: (thing: SpawnedEntity) => void): void {
    const key = `trade-${name}`;
    openers.set(key, open);
    ctx.placements.add({ key, archetype: 'prop', position: town.at(at), traits });
  }
  for (const [stock, { at }] of Object.entries(STOCK_PLACES) as [Stock, StockPlace][]) {
    place(stock, at, { model: 'bundled:trestle', solid: TRESTLE }, (trestle) => {
      openStock(life, stock, trestle);
      onStock(stock, trestle);
    });
  }
  for (const [name, workplace] of Object.entries(WORKPLACES))
    place(name, workplace.at, { model: `bundled:${name}`, solid: name !== 'wheat' }, (thing) =>
      openWorkplace(life, workplace, thing),
    );
  ctx.events.on(
    'entitySpawned',
    (entity) => entity.kind === 'spawned' && entity.exists && openers.get(entity.key)?.(entity),
  );
}

/** Puts a load back among the goods, as at the end of a day's work. */
export function stow({ larder }: Life, mind: { entity: SpawnedEntity }): void {
  const key = keyOf(mind);
  const { load } = larder.person(key);
  if (load === 'nothing') return;
  const flour = key === 'baker' ? 'bakeryFlour' : 'millFlour';
  const stock = ({ grain: 'grain', flour, loaves: 'bread', bread: 'bread', catch: 'fish', fish: 'fish' } as const)[
    load
  ];
  larder.add(stock, load === 'loaves' ? STOCK_PLACES.bread.filledBy[1] : 1);
  larder.change(key, { load: 'nothing' });
}
