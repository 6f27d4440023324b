import {
  type Body,
  type CollisionSpace,
  createBody,
  createCollisionSpace,
  loadCollision,
  settle,
  stepBody,
} from '@portalspace/physics';
import { createRandom, isIndoors, landblockAt, landblocksAround, loadLandblock, type Place } from '@portalspace/world';
import { Command } from 'commander';
import { generateBundledWorld } from './bundled-world.ts';

const BODIES = 2000;
const TICKS_PER_ROUND = 30;
const ROUNDS = 21;

interface Scene {
  name: string;
  /** Bodies start within this of the spawn point, east and north. */
  meters: number;
  indoors: boolean;
  forward: number;
}

const SCENES: Scene[] = [
  { name: 'country', meters: 280, indoors: false, forward: 1 },
  { name: 'streets', meters: 40, indoors: false, forward: 1 },
  { name: 'rooms', meters: 40, indoors: true, forward: 1 },
  { name: 'resting outdoors', meters: 280, indoors: false, forward: 0 },
  { name: 'resting indoors', meters: 40, indoors: true, forward: 0 },
];

async function loadTown(): Promise<{ space: CollisionSpace; spawn: Place }> {
  const { records, region, spawn } = await generateBundledWorld();
  const space = createCollisionSpace();
  for (const id of landblocksAround(landblockAt(spawn.x, spawn.y)!, 2)) {
    space.add(await loadCollision(records, await loadLandblock(records, region, id)));
  }
  return { space, spawn };
}

/** The median round's CPU time for one step. Bodies run straight, and turn back after each round. */
function measure(space: CollisionSpace, spawn: Place, { meters, indoors, forward }: Scene): number {
  const random = createRandom(1);
  const bodies: Body[] = [];
  while (bodies.length < BODIES) {
    const position = settle(space, {
      x: spawn.x + meters * (2 * random() - 1),
      y: spawn.y + meters * (2 * random() - 1),
    });
    if (position && isIndoors(position.cell) === indoors) bodies.push(createBody(position));
  }
  const inputs = bodies.map(() => ({ forward, strafe: 0, heading: 360 * random(), run: true, jump: false }));
  const rounds = Array.from({ length: ROUNDS }, () => {
    for (const input of inputs) input.heading = (input.heading + 180) % 360;
    const before = process.cpuUsage();
    for (let tick = 0; tick < TICKS_PER_ROUND; tick++) {
      for (let i = 0; i < BODIES; i++) stepBody(bodies[i], inputs[i], space);
    }
    const { user, system } = process.cpuUsage(before);
    return (user + system) / (TICKS_PER_ROUND * BODIES);
  });
  return Number(rounds.toSorted((a, b) => a - b)[ROUNDS >> 1].toFixed(2));
}

async function benchMover({ json }: { json?: boolean }): Promise<void> {
  const { space, spawn } = await loadTown();
  const scenes = SCENES.map((scene) => ({ name: scene.name, microsecondsPerStep: measure(space, spawn, scene) }));
  if (json) console.log(JSON.stringify({ scenes }, undefined, 2));
  else console.table(scenes);
}

export function moverCommand(): Command {
  return new Command('mover')
    .description('CPU for one step of one body, in and around the bundled town.')
    .option('--json', 'print JSON')
    .action(benchMover);
}
