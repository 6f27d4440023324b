// The quick ways of moving and of finding paths must end where the thorough ones would.
import { createBody, type MoveInput, stepBody, walker } from '@portalspace/mover';
import { startPathfinder } from '@portalspace/nav/node';
import { applyCommand, createSimulation, ENTITIES_MAX, endTick, positionOf, stepSimulation } from '@portalspace/sim';
import { createRandom, NO_ROTATION } from '@portalspace/space';
import { expect, test } from 'vitest';
import { startWalkingWorld, terrainOf } from './support.ts';

const appearance = { name: '', model: 'bundled:villager', rotation: NO_ROTATION, scale: 1 };
const wall = { ...appearance, look: { solid: { box: { width: 6, depth: 0.4, height: 3 } } } };
const hills = terrainOf((x, y) => Math.abs((x % 8) - 4) / 4 + y / 10);
const spawn = (id: number, x: number, y: number, z = 0, look = appearance) =>
  ({ type: 'spawn', id, kind: 'spawned', appearance: look, position: { x, y, z, cell: 1 }, heading: 0 }) as const;

test.each([1, 2])('a steered entity goes just where the mover takes a lone body, in any company (seed %i)', (seed) => {
  const random = createRandom(seed);
  const sim = createSimulation({ seed, terrain: hills });
  applyCommand(sim, { ...spawn(1, 192, 192, 20), kind: 'player' });
  applyCommand(sim, spawn(2, 192, 190, 18.5, wall));
  // Where four chunks meet.
  const twins = Array.from({ length: 60 }, (_, i) => {
    const command = spawn(4 + 2 * i, 182 + 20 * random(), 182 + 20 * random(), 23);
    applyCommand(sim, command);
    return { id: command.id, body: createBody(command.position), move: undefined as MoveInput | undefined };
  });
  for (let tick = 0; tick < 300; tick++) {
    for (const twin of twins) {
      const { id, body } = twin;
      if (!twin.move || random() < 0.1) {
        twin.move = { forward: 0.2 + random(), strafe: 0, heading: 360 * random(), run: true, jump: random() < 0.05 };
        applyCommand(sim, { type: 'steer', id, move: twin.move });
      }
      if (random() < 0.01) {
        const settings = { speed: 2 * random(), frozen: random() < 0.2, flying: false, jump: 1, gravity: 1 };
        applyCommand(sim, { type: 'pace', id, ...settings });
        Object.assign(body, settings);
      }
      stepBody(body, twin.move, sim.space);
    }
    stepSimulation(sim);
    endTick(sim);
  }
  for (const { id, body } of twins) {
    expect(walker.save(sim.components.Mover.body[sim.slots.get(id)!])).toEqual(body);
    expect(body).toMatchObject(positionOf(sim, sim.slots.get(id)!));
  }
});

test('one that has long stood still moves in the very tick in which it is pushed or steered', async () => {
  const world = await startWalkingWorld({ terrain: terrainOf(), spawn: { x: 0, y: 0 } });
  await world.spawn({ x: 50, y: 0 }, 'player');
  const id = await world.spawn({ x: 0, y: 0 });
  const still = { forward: 0, strafe: 0, heading: 0, run: false, jump: false };
  for (const command of [
    { type: 'push', id, velocity: { x: 0, y: 3, z: 0 } },
    { type: 'steer', id, move: { ...still, forward: 1 } },
  ] as const) {
    world.inbox.push({ type: 'steer', id, move: still });
    await world.tick(41);
    const { y } = world.at(id);
    world.inbox.push(command);
    await world.tick();
    expect(world.at(id).y).toBeGreaterThan(y + 0.05);
  }
});

test('a short walk needs no search, unless something is in the way', async () => {
  let searches = 0;
  const world = await startWalkingWorld({
    terrain: terrainOf(),
    spawn: { x: 0, y: 0 },
    startPathfinder(survey) {
      const pathfinder = startPathfinder(survey);
      return { ...pathfinder, find: (query) => (searches++, pathfinder.find(query)) };
    },
  });
  const id = await world.spawn({ x: 15, y: 5 });
  const { outcome, trail } = await world.walk(id, { x: 15, y: 12 });
  expect([outcome, searches]).toEqual(['arrived', 0]);
  const strides = trail.slice(4, -2).map(({ y }, i) => y - trail[i + 3].y);
  expect(Math.max(...strides) - Math.min(...strides)).toBeLessThan(1e-9);

  world.inbox.push(spawn(world.inbox.nextId(), 15, 15, 0, wall));
  const around = await world.walk(id, { x: 15, y: 18 });
  expect([around.outcome, searches]).toEqual(['arrived', 1]);
  expect(around.meters).toBeGreaterThan(8);
});

test('a world starts with no room for entities, and grows to its limit', () => {
  const sim = createSimulation({ seed: 1, terrain: terrainOf() });
  expect(sim.components.Transform.x).toHaveLength(0);
  for (let i = 1; i <= ENTITIES_MAX + 1; i++) applyCommand(sim, spawn(2 * i, i, 0));
  expect(sim.slots.size).toBe(100_000);
  const last = 2 * ENTITIES_MAX;
  applyCommand(sim, { type: 'steer', id: last, move: { forward: 1, strafe: 0, heading: 0, run: true, jump: false } });
  for (let tick = 0; tick < 3; tick++) stepSimulation(sim);
  expect(positionOf(sim, sim.slots.get(2)!)).toMatchObject({ x: 1, y: 0 });
  expect(positionOf(sim, sim.slots.get(last)!).y).toBeCloseTo(0.7);
});
