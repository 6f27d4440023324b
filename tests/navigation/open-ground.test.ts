import { boxAround, createCollisionSpace, describeArea, SURFACE_LAYER } from '@portalspace/mover';
import { startPathfinder } from '@portalspace/nav/node';
import { hashSimulation } from '@portalspace/sim';
import { expect, onTestFinished, test } from 'vitest';
import { metersBetween, startWalkingWorld, terrainOf } from './support.ts';

const startOn = (heightAt?: Parameters<typeof terrainOf>[0]) =>
  startWalkingWorld({ terrain: terrainOf(heightAt), spawn: { x: 0, y: 0 } });

/** A chasm along x 10 to 12, which can be crossed where `isBridge` says so. */
const chasm = (isBridge: (y: number) => boolean) => (x: number, y: number) =>
  x > 10 && x < 12 && !isBridge(y) ? undefined : 0;

test('in the open a walk is straight, at the pace asked for, and stops within its distance', async () => {
  const world = await startOn();
  const walker = await world.spawn({ x: 0, y: 0 });
  const walked = await world.walk(walker, { x: -40, y: 30 });
  expect(walked.outcome).toBe('arrived');
  expect(walked.meters).toBeCloseTo(49.5, 0);
  expect(walked.trail.length / 30).toBeCloseTo(49.5 / 3.12, 0);
  const ran = await world.walk(walker, { x: 0, y: 0 }, { run: true, within: 10 });
  expect(metersBetween(ran.end, { x: 0, y: 0 })).toBeCloseTo(10, 0);
  expect(ran.trail.length / 30).toBeLessThan(40 / 7 + 1);
});

test('a bridge far to one side of the straight line is found', async () => {
  const world = await startOn(chasm((y) => Math.abs(y - 80) < 2));
  const { outcome, trail } = await world.walk(await world.spawn({ x: 0, y: 0 }), { x: 20, y: 0 }, { run: true });
  expect(outcome).toBe('arrived');
  expect(Math.max(...trail.map(({ y }) => y))).toBeGreaterThan(78);
});

test.each([
  ['on an island', { x: 30, y: 0 }],
  ['in the void', { x: 30, y: 8 }],
  ['over 1,000 m away', { x: -1001, y: 0 }],
])('a place %s is unreachable, and the walker stays where it is', async (_, to) => {
  const world = await startOn((x, y) => (Math.abs(Math.hypot(x - 30, y) - 8) < 4 ? undefined : 0));
  expect(await world.walk(await world.spawn({ x: 0, y: 0 }), to)).toMatchObject({ outcome: 'unreachable', meters: 0 });
  expect(world.errors).toEqual([]);
});

test('a walk is interrupted by another, by a teleport and by removal', async () => {
  const world = await startOn();
  const id = await world.spawn({ x: 0, y: 0 });
  const [first, second] = [world.startWalk(id, { x: 20, y: 0 }), world.startWalk(id, { x: 0, y: 5 })];
  expect(await world.finish([first, second])).toEqual(['interrupted', 'arrived']);
  for (const command of [
    { type: 'teleport', id, position: world.at(id) },
    { type: 'despawn', id },
  ] as const) {
    const walk = world.startWalk(id, { x: 20, y: 0 });
    await world.tick(10);
    world.inbox.push(command);
    expect(await world.finish([walk])).toEqual(['interrupted']);
  }
  expect(world.sim.walkers).toEqual({ walking: new Map(), resting: new Map() });
});

test('a runner catches one who walks away, and gives up on one who is removed', async () => {
  const world = await startOn();
  const [hunter, prey] = [await world.spawn({ x: 0, y: 0 }), await world.spawn({ x: 15, y: 0 })];
  world.inbox.push({ type: 'steer', id: prey, move: { forward: 1, strafe: 0, heading: 0, run: false, jump: false } });
  const { outcome, end } = await world.walk(hunter, prey, { run: true, within: 1.5 });
  expect(outcome).toBe('arrived');
  expect(metersBetween(end, world.at(prey))).toBeLessThan(1.7);
  await world.tick(60);
  const walk = world.startWalk(hunter, prey);
  await world.tick(5);
  world.inbox.push({ type: 'despawn', id: prey });
  expect(await world.finish([walk])).toEqual(['unreachable']);
});

test('two who meet head on, and a player who stands in the way, are passed without touching', async () => {
  const world = await startOn();
  const [east, west] = [await world.spawn({ x: 0, y: 0 }), await world.spawn({ x: 20, y: 0 })];
  const player = await world.spawn({ x: 16, y: 0 }, 'player');
  let nearest = Infinity;
  const walks = [world.startWalk(east, { x: 20, y: 0 }), world.startWalk(west, { x: 0, y: 0 })];
  const outcomes = await world.finish(walks, () => {
    const [a, b, c] = [east, west, player].map(world.at);
    nearest = Math.min(nearest, metersBetween(a, b), metersBetween(a, c), metersBetween(b, c));
  });
  expect(outcomes).toEqual(['arrived', 'arrived']);
  expect(nearest).toBeGreaterThan(0.7);
});

test('forty cross a narrow bridge, half each way, and do so alike every time', async () => {
  async function cross() {
    const world = await startOn(chasm((y) => Math.abs(y) < 1.3));
    const walks: number[] = [];
    for (let i = 0; i < 40; i++) {
      const [y, back] = [1.2 * ((i >> 1) % 10) - 6, 1.2 * Math.floor(i / 20)];
      const [from, to] = i % 2 ? [4 - back, 22 + back] : [18 + back, -back];
      walks.push(world.startWalk(await world.spawn({ x: from, y }), { x: to, y }));
    }
    expect(await world.finish(walks)).toEqual(walks.map(() => 'arrived'));
    expect(world.sim.tick).toBeLessThan(30 * 30);
    return hashSimulation(world.sim);
  }
  expect(await cross()).toBe(await cross());
});

test('many who are sent to one spot gather around it', async () => {
  const world = await startOn();
  const ids: number[] = [];
  for (let i = 0; i < 10; i++) ids.push(await world.spawn({ x: 2 * i, y: 0 }));
  expect(await world.finish(ids.map((id) => world.startWalk(id, { x: 5, y: 12 })))).toEqual(ids.map(() => 'arrived'));
  const ends = ids.map(world.at);
  expect(Math.max(...ends.map((end) => metersBetween(end, { x: 5, y: 12 })))).toBeLessThan(4);
  expect(Math.min(...ends.flatMap((a, i) => ends.slice(0, i).map((b) => metersBetween(a, b))))).toBeGreaterThan(0.5);
});

test('tiles are built once, and again only where the world has changed', async () => {
  const space = createCollisionSpace(terrainOf());
  let surveys = 0;
  const pathfinder = startPathfinder(async (square) => (surveys++, describeArea(space, square, () => true)));
  onTestFinished(() => pathfinder.close());
  async function surveysForPath() {
    surveys = 0;
    await pathfinder.find({ layer: SURFACE_LAYER, from: { x: 15, y: 15, z: 0 }, to: { x: 75, y: 15, z: 0 }, slack: 0 });
    return surveys;
  }
  expect([await surveysForPath(), await surveysForPath()]).toEqual([3, 0]);
  pathfinder.forget(boxAround([[45, 15, 0]]));
  expect(await surveysForPath()).toBe(1);
});
