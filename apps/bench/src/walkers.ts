import { boxAround, describeArea, settle, SURFACE_LAYER } from '@portalspace/mover';
import { startPathfinder } from '@portalspace/nav/node';
import { Runtime } from '@portalspace/runtime';
import { createRandom, NO_ROTATION, type Position } from '@portalspace/space';
import { Command } from 'commander';
import { generateBundledWorld } from './bundled-world.ts';
import { round } from './statistics.ts';
import { cpuMs, quietLog, timeTicks } from './ticking.ts';
import { COUNTS, spotInTown, TICKS, TOWN_METERS } from './town.ts';

const SPOTS = 2000;
const WARM_TICKS = 150;
const TILE_ROUNDS = 7;
const EVERYWHERE = boxAround([
  [-Infinity, -Infinity, 0],
  [Infinity, Infinity, 0],
]);

type World = Awaited<ReturnType<typeof generateBundledWorld>>;

interface Town {
  runtime: Runtime;
  tally: Record<'paths' | 'arrived' | 'unreachable' | 'interrupted', number>;
  /** The walkers that have nowhere to go. */
  idle: number[];
}

async function startTown(world: World): Promise<Town> {
  const tally = { paths: 0, arrived: 0, unreachable: 0, interrupted: 0 };
  const idle: number[] = [];
  const runtime = new Runtime({
    seed: 1,
    log: quietLog,
    source: world.source,
    spawn: world.spawn,
    startPathfinder,
    journal: {
      command({ type }) {
        if (type === 'path') tally.paths++;
      },
      stepped({ changes }) {
        for (const change of changes) {
          if (change.type !== 'walked') continue;
          tally[change.outcome]++;
          idle.push(change.id);
        }
      },
    },
  });
  await runtime.start();
  return { runtime, tally, idle };
}

/** Each walker sets off for another spot as soon as it has reached one. */
async function measure(world: World, walkers: number): Promise<Record<string, number>> {
  const { runtime, tally, idle } = await startTown(world);
  const { sim, inbox } = runtime;
  const random = createRandom(1);
  const spots = Array.from({ length: SPOTS }, () => spotInTown(sim.space, world.spawn, random));
  const pick = (): Position => spots[Math.floor(random() * SPOTS)];
  const appearance = { name: '', model: 'bundled:villager', rotation: NO_ROTATION, scale: 1 };
  let walks = 0;

  function setOff(): void {
    for (const id of idle.splice(0))
      inbox.push({ type: 'walk', id, walk: ++walks, to: pick(), within: 0.5, run: false, speed: 1 });
  }

  for (let i = 0; i < walkers; i++) {
    idle.push(inbox.nextId());
    inbox.push({ type: 'spawn', id: idle[i], kind: 'spawned', appearance, position: pick(), heading: 0 });
  }
  await timeTicks(runtime, WARM_TICKS, setOff);
  Object.assign(tally, { paths: 0, arrived: 0, unreachable: 0 });
  const times = await timeTicks(runtime, TICKS, setOff);
  const { paths, arrived, unreachable } = tally;
  await runtime.close();
  return { walkers, ...times, paths, arrived, unreachable };
}

/** Paths across the town, with its tiles forgotten before each round. The median round counts. */
async function measureTiles(world: World): Promise<{ tiles: number; msPerTile: number }> {
  const { runtime } = await startTown(world);
  const { space } = runtime.sim;
  const { x, y } = world.spawn;
  let tiles = 0;
  const pathfinder = startPathfinder((square) => (tiles++, Promise.resolve(describeArea(space, square, () => true))));
  const rounds: number[] = [];
  while (rounds.length < TILE_ROUNDS) {
    const before = cpuMs();
    tiles = 0;
    pathfinder.forget(EVERYWHERE);
    for (const north of [-TOWN_METERS, -TOWN_METERS / 3, TOWN_METERS / 3, TOWN_METERS]) {
      const [from, to] = [-TOWN_METERS, TOWN_METERS].map((east) => settle(space, { x: x + east, y: y + north })!);
      await pathfinder.find({ layer: SURFACE_LAYER, from, to, slack: 0 });
    }
    rounds.push((cpuMs() - before) / tiles);
  }
  await Promise.all([pathfinder.close(), runtime.close()]);
  return { tiles, msPerTile: round(rounds.toSorted((a, b) => a - b)[TILE_ROUNDS >> 1]) };
}

async function benchWalkers({ json }: { json?: boolean }): Promise<void> {
  const world = await generateBundledWorld();
  const scenes = [];
  for (const walkers of COUNTS) scenes.push(await measure(world, walkers));
  const navmesh = await measureTiles(world);
  if (json) return console.log(JSON.stringify({ scenes, navmesh }, undefined, 2));
  console.table(scenes);
  console.table([navmesh]);
}

export function walkersCommand(): Command {
  return new Command('walkers')
    .description('CPU for entities that walk about the bundled town, and for a tile of its navmesh.')
    .option('--json', 'print JSON')
    .action(benchWalkers);
}
