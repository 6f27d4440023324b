import {
  type Body,
  type CollisionSpace,
  createBody,
  createCollisionSpace,
  loadCollision,
  type MoveInput,
  settle,
  shapeOfTriangles,
  stepBody,
} from '@portalspace/mover';
import {
  chunkAt,
  chunksAround,
  cosDegrees,
  createRandom,
  isIndoors,
  NO_ROTATION,
  type Place,
  sinDegrees,
} from '@portalspace/space';
import { Command } from 'commander';
import { generateBundledWorld } from './bundled-world.ts';

const BODIES = 2000;
const BODIES_AT_STATUE = 50;
/** Rings and segments, which give a model's limit of 100,000 triangles. */
const STATUE_STEPS = [200, 250];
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
  const { source, spawn } = await generateBundledWorld();
  const space = createCollisionSpace();
  for (const id of chunksAround(chunkAt(spawn.x, spawn.y), 2)) {
    space.add(await loadCollision(source.models, await source.loadChunk(id)));
  }
  return { space, spawn };
}

function scatter(space: CollisionSpace, spawn: Place, { meters, indoors }: Scene, random: () => number): Body[] {
  const bodies: Body[] = [];
  while (bodies.length < BODIES) {
    const position = settle(space, {
      x: spawn.x + meters * (2 * random() - 1),
      y: spawn.y + meters * (2 * random() - 1),
    });
    if (position && isIndoors(position.cell) === indoors) bodies.push(createBody(position));
  }
  return bodies;
}

/** A knobbly ball two metres across, with two-sided triangles. */
function statueTriangles(): Float32Array {
  const [rings, segments] = STATUE_STEPS;
  const point = (ring: number, segment: number): number[] => {
    const [down, around] = [(Math.PI * ring) / rings, (2 * Math.PI * segment) / segments];
    const radius = 1 + 0.05 * Math.sin(9 * down) * Math.sin(9 * around);
    return [
      radius * Math.sin(down) * Math.cos(around),
      radius * Math.sin(down) * Math.sin(around),
      1 + radius * Math.cos(down),
    ];
  };
  const quads = Array.from({ length: rings * segments }, (_, i) => {
    const [ring, segment] = [Math.floor(i / segments), i % segments];
    const [a, b, c, d] = [
      point(ring, segment),
      point(ring + 1, segment),
      point(ring + 1, segment + 1),
      point(ring, segment + 1),
    ];
    return [a, b, c, a, c, d, c, b, a, d, c, a].flat();
  });
  return Float32Array.from(quads.flat());
}

/** Bodies run into the statue from all sides, and start again after each round. */
async function measureStatue(): Promise<number> {
  const space = createCollisionSpace({
    groundAt: () => ({ ok: true, z: 0, normal: { x: 0, y: 0, z: 1 }, waterDepth: 0 }),
  });
  const shape = (await shapeOfTriangles(statueTriangles()))!;
  space.setCollider(1, { shape, position: { x: 0, y: 0, z: 0, cell: 1 }, rotation: NO_ROTATION, scale: 1 });
  const headings = Array.from({ length: BODIES_AT_STATUE }, (_, i) => (360 * i) / BODIES_AT_STATUE);
  const inputs = headings.map((heading) => ({ forward: 1, strafe: 0, heading, run: true, jump: false }));
  return measure(space, () => ({
    bodies: headings.map((heading) =>
      createBody({ x: -2 * sinDegrees(heading), y: -2 * cosDegrees(heading), z: 0, cell: 1 }),
    ),
    inputs,
  }));
}

/** Bodies run straight, and turn back after each round. */
function measureScene(space: CollisionSpace, spawn: Place, scene: Scene): number {
  const random = createRandom(1);
  const bodies = scatter(space, spawn, scene, random);
  const { forward } = scene;
  const inputs = bodies.map(() => ({ forward, strafe: 0, heading: 360 * random(), run: true, jump: false }));
  return measure(space, () => {
    for (const input of inputs) input.heading = (input.heading + 180) % 360;
    return { bodies, inputs };
  });
}

/** The median round's CPU time for one step. */
function measure(space: CollisionSpace, beginRound: () => { bodies: Body[]; inputs: MoveInput[] }): number {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const { bodies, inputs } = beginRound();
    const before = process.cpuUsage();
    for (let tick = 0; tick < TICKS_PER_ROUND; tick++) {
      for (let i = 0; i < bodies.length; i++) stepBody(bodies[i], inputs[i], space);
    }
    const { user, system } = process.cpuUsage(before);
    return (user + system) / (TICKS_PER_ROUND * bodies.length);
  });
  return Number(rounds.toSorted((a, b) => a - b)[ROUNDS >> 1].toFixed(2));
}

async function benchMover({ json }: { json?: boolean }): Promise<void> {
  const { space, spawn } = await loadTown();
  const scenes = SCENES.map((scene) => ({ name: scene.name, microsecondsPerStep: measureScene(space, spawn, scene) }));
  scenes.push({ name: 'against a dense model', microsecondsPerStep: await measureStatue() });
  if (json) console.log(JSON.stringify({ scenes }, undefined, 2));
  else console.table(scenes);
}

export function moverCommand(): Command {
  return new Command('mover')
    .description('CPU for one step of one body, in and around the bundled town.')
    .option('--json', 'print JSON')
    .action(benchMover);
}
