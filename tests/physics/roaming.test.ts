import { type Body, createBody, createCollisionSpace, locate, settle, stepBody, sweepSphere } from '@portalspace/mover';
import { createRandom, isIndoors, type Place } from '@portalspace/space';
import { afterAll, describe, expect, test } from 'vitest';
import { canLeave, IDLE, passesWall, wallsOf } from '../support/roaming.ts';
import { FIXTURE_DUNGEON, FIXTURE_TOWN, loadFixtureCollision } from '../support/walking.ts';

const { records, landblocks, collisions, space, close } = await loadFixtureCollision();
afterAll(close);

const STARTS: Record<string, Place> = {
  'the green': { x: 32532, y: 34658 },
  'the cottage': { x: 32536.9, y: 34667.2 },
  'the cellar': { x: 32534.5, y: 34673.9, z: 52.5 },
  'the hut': { x: 32535.8, y: 34648.1 },
  'the dungeon': { x: 222, y: 41654, z: 0, cell: 0x01d90102 },
  "the dungeon's hall": { x: 243, y: 41654, z: -4, cell: 0x01d90109 },
};

const wallsIn = (id: number) =>
  wallsOf(
    records,
    landblocks.find((landblock) => landblock.id === id)!,
  );
const walls = new Map([
  [FIXTURE_TOWN, await wallsIn(FIXTURE_TOWN)],
  [FIXTURE_DUNGEON, await wallsIn(FIXTURE_DUNGEON)],
]);

/** Inputs that change about twice a second, and tend back to where the body began. */
function* wander(body: Body, seed: number, ticks: number) {
  const random = createRandom(seed);
  const home = { ...body };
  let input = IDLE;
  for (let tick = 0; tick < ticks; tick++) {
    if (random() < 0.07) {
      const homewards = (Math.atan2(home.x - body.x, home.y - body.y) * 180) / Math.PI;
      const heading = Math.hypot(home.x - body.x, home.y - body.y) > 14 ? homewards : 360 * random();
      input = { forward: 1.5 * random(), strafe: random() - 0.5, heading, run: random() < 0.7, jump: random() < 0.4 };
      body.speed = random() < 0.1 ? 7 : 1;
    }
    yield input;
  }
}

describe.each(Object.entries(STARTS))('from %s', (_, start) => {
  test.each([1, 2, 3])(
    'a body passes no wall, stays in its cells, comes to rest and never sticks (seed %i)',
    (seed) => {
      const body = createBody(settle(space, start)!);
      const landblock = body.cell >>> 16;
      for (let round = 0; round < 10; round++) {
        for (const input of wander(body, 100 * seed + round, 200)) {
          const before = { ...body };
          stepBody(body, input, space);
          const centre = { x: body.x, y: body.y, z: body.z + 0.475 };
          // At speed one tick may round a corner, so that a straight line between its ends proves nothing.
          const passed =
            body.speed === 1 && [0.475, 1.35].some((up) => passesWall(walls.get(landblock)!, before, body, up));
          const lost = locate(space, centre, body.cell) !== body.cell || (start.cell && !isIndoors(body.cell));
          if (passed || lost) expect.fail(JSON.stringify({ passed, lost, before, input, body }));
        }
        for (let tick = 0; tick < 90; tick++) stepBody(body, IDLE, space);
        const resting = { ...body };
        stepBody(body, IDLE, space);
        expect(body).toEqual({ ...resting, grounded: true, vx: 0, vy: 0, vz: 0 });
        expect(canLeave(body, space), JSON.stringify(body)).toBe(true);
      }
    },
  );

  test.each([0, 0.3])('a sweep of radius %d passes no wall, and ends in the cell that it names', (radius) => {
    const random = createRandom(5);
    const feet = settle(space, start)!;
    const from = { ...feet, z: feet.z + 1.3 };
    for (let i = 0; i < 100; i++) {
      const to = { x: from.x + 24 * random() - 12, y: from.y + 24 * random() - 12, z: from.z + 8 * random() - 4 };
      const { position, normal = { x: 0, y: 0, z: 0 } } = sweepSphere(space, from, to, radius);
      const clear = { x: position.x + normal.x / 100, y: position.y + normal.y / 100, z: position.z + normal.z / 100 };
      expect(passesWall(walls.get(from.cell >>> 16)!, from, clear, 0), JSON.stringify(to)).toBe(false);
      expect(locate(space, clear, position.cell), JSON.stringify(to)).toBe(position.cell);
    }
  });

  test('a client with cloned, reordered and fewer landblocks predicts the same bits', () => {
    const fewer = createCollisionSpace();
    for (const collision of collisions.toReversed()) fewer.add(structuredClone(collision));
    fewer.remove(0xaab5);
    const body = createBody(settle(space, start)!);
    const predicted = { ...body };
    for (const input of wander(body, 9, 1000)) {
      predicted.speed = body.speed;
      stepBody(body, input, space);
      stepBody(predicted, input, fewer);
    }
    expect(predicted).toEqual(body);
  });
});
