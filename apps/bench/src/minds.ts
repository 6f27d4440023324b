// What planning costs: creatures that work and rest by plans, beside as many with lists of the simple behaviours.
import { type Behaviour, Behaviours, type Goal, type Mind, type PlanAction } from '@portalspace/rules';
import { definePlugin, type Place, type Plugin, type PluginContext } from '@portalspace/sdk';
import { generateBundledWorld } from './bundled-world.ts';
import { measureCreatures, prowlers } from './npcs.ts';
import { median, round } from './statistics.ts';

const CREATURES = 1000;
const ROUNDS = 3;
const RATIO_TARGET = 1.5;
/** As a prowler strolls. */
const [RADIUS_METERS, PACE] = [25, 0.6];
const [FED_SECONDS, RESTED_SECONDS, WARM_SECONDS] = [45, 70, 15];
const CREATURES_PER_BENCH = 10;

interface Body {
  facts: Record<string, boolean>;
  /** When each need is next felt. */
  due: Record<string, number>;
}

const GOALS: Goal[] = ['fed', 'rested', 'warm', 'paid'].map((need) => ({ want: { [need]: true } }));
const LASTS_SECONDS: Record<string, number> = { fed: FED_SECONDS, rested: RESTED_SECONDS, warm: WARM_SECONDS, paid: 0 };

/** The name, what it needs and gives, and its cost. */
const DEEDS: [string, Record<string, boolean>, Record<string, boolean>, number][] = [
  ['fetch an axe', { axe: false }, { axe: true }, 2],
  ['chop', { axe: true }, { wood: true, axe: false }, 2],
  ['gather sticks', {}, { wood: true }, 7],
  ['light a fire', { wood: true }, { warm: true, fire: true, wood: false }, 1],
  ['reap', {}, { grain: true }, 2],
  ['grind', { grain: true }, { flour: true, grain: false }, 2],
  ['bake', { flour: true, fire: true }, { bread: true, flour: false, fire: false }, 2],
  ['buy bread', { coin: true }, { bread: true, coin: false }, 6],
  ['eat', { bread: true }, { fed: true, bread: false }, 1],
  ['sell wood', { wood: true }, { coin: true, wood: false }, 1],
  ['pay rent', { coin: true }, { paid: true, coin: false }, 1],
  ['lie down', {}, { rested: true }, 9],
];

/** Every action is a walk, of which one in ten comes to nothing. Rent is always due, so nobody stands idle. */
function workerOf(ctx: PluginContext, benches: Place[], tally: { actions: number }): Behaviour {
  const { time, random } = ctx;
  const bodies = new WeakMap<object, Body>();
  function bodyOf({ entity }: Mind): Body {
    if (!bodies.has(entity)) {
      const due = Object.entries(LASTS_SECONDS).map(([need, seconds]) => [need, seconds * random.next()]);
      bodies.set(entity, { facts: {}, due: Object.fromEntries(due) as Body['due'] });
    }
    return bodies.get(entity)!;
  }
  function sense(mind: Mind): Body['facts'] {
    const { facts, due } = bodyOf(mind);
    const { seconds } = time;
    return { ...facts, fed: seconds < due.fed, rested: seconds < due.rested, warm: seconds < due.warm, paid: false };
  }
  function apply(mind: Mind, gives: Body['facts']): void {
    const { facts, due } = bodyOf(mind);
    for (const [fact, value] of Object.entries(gives)) {
      if (fact in due) due[fact] = time.seconds + LASTS_SECONDS[fact];
      else facts[fact] = value;
    }
    tally.actions++;
  }
  const actions = DEEDS.map(([name, needs, gives, cost]): PlanAction => ({
    name,
    needs,
    gives,
    cost,
    async run(mind) {
      const [angle, meters] = [2 * Math.PI * random.next(), RADIUS_METERS * Math.sqrt(random.next())];
      const to = { x: mind.home.x + meters * Math.sin(angle), y: mind.home.y + meters * Math.cos(angle) };
      if (!(await mind.go(to, { speed: PACE })) || random.next() < 0.1) return false;
      return apply(mind, gives);
    },
  }));
  const rested = { rested: true };
  for (const bench of benches)
    ctx.services.get(Behaviours).offer(ctx, bench, { name: 'sit', gives: rested, run: (mind) => apply(mind, rested) });
  return { do: 'plan', sense, goals: GOALS, actions, offers: ['sit'], range: RADIUS_METERS, speed: PACE };
}

/** They are prowlers too, who plan in place of wandering. */
function planners(spots: Place[], onBlow: () => void, tally: { actions: number }): Plugin {
  return definePlugin({
    name: 'planners',
    apiVersion: 1,
    dependencies: ['behaviours', 'creatures'],
    setup(ctx) {
      const benches = spots.slice(0, spots.length / CREATURES_PER_BENCH);
      return prowlers(spots, onBlow, workerOf(ctx, benches, tally)).setup(ctx);
    },
  });
}

export interface MindsResult {
  creatures: number;
  plannersCpuMsPerTick: number;
  behavioursCpuMsPerTick: number;
  ratio: number;
  target: number;
  /** How many are on a walk in the average tick, and the paths that are found, to show that the work is alike. */
  plannersWalking: number;
  behavioursWalking: number;
  plannersPaths: number;
  behavioursPaths: number;
  /** Actions carried through, from the start of the run. */
  actions: number;
}

/** Each figure is the median of three runs, of the whole process's CPU, paths included. */
export async function measureMinds(): Promise<MindsResult> {
  const world = await generateBundledWorld();
  const listed: Record<string, number>[] = [];
  const planned: Record<string, number>[] = [];
  for (let i = 0; i < ROUNDS; i++) {
    const tally = { actions: 0 };
    listed.push(await measureCreatures(world, CREATURES, prowlers));
    const run = await measureCreatures(world, CREATURES, (spots, onBlow) => planners(spots, onBlow, tally));
    planned.push({ ...run, ...tally });
  }
  const middle = (runs: Record<string, number>[], key: string): number => median(runs.map((run) => run[key]));
  const [plannersCpuMsPerTick, behavioursCpuMsPerTick] = [planned, listed].map((runs) => middle(runs, 'cpuMsPerTick'));
  return {
    creatures: CREATURES,
    plannersCpuMsPerTick,
    behavioursCpuMsPerTick,
    ratio: round(plannersCpuMsPerTick / behavioursCpuMsPerTick),
    target: RATIO_TARGET,
    plannersWalking: middle(planned, 'walking'),
    behavioursWalking: middle(listed, 'walking'),
    plannersPaths: middle(planned, 'paths'),
    behavioursPaths: middle(listed, 'paths'),
    actions: middle(planned, 'actions'),
  };
}
