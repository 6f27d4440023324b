import type { Ground, Terrain } from '@portalspace/space';
import { describe, expect, test } from 'vitest';
import { createBody, createCollisionSpace, gaitOf, settle } from '../src/index.ts';
import { bodyAt, createScene, drive, EAST, IDLE, WEST } from './scene.ts';

const flat = await createScene().load();
const MIDDLE = { x: 96, y: 96 };

describe('pace', () => {
  test.each([
    ['walking north', { forward: 1 }, 0, 3.12, 'walk'],
    ['running east', { ...EAST, run: true }, 7, 0, 'run'],
    ['half a push', { forward: 0.5 }, 0, 1.56, 'walk'],
    ['backwards', { forward: -1 }, 0, -3.12 * 0.65, 'back'],
    ['to the right', { strafe: 1 }, 3.12, 0, 'walk'],
    ['a diagonal', { forward: 1, strafe: -1 }, -3.12 * Math.SQRT1_2, 3.12 * Math.SQRT1_2, 'walk'],
    ['too hard a push', { forward: 50 }, 0, 3.12, 'walk'],
    ['no number', { forward: NaN, strafe: NaN, heading: NaN }, 0, 0, 'idle'],
  ])('%s, for one second', (_, input, east, north, gait) => {
    const body = bodyAt(flat, MIDDLE);
    drive(body, flat, input, 30);
    expect(body.x - 96).toBeCloseTo(east, 9);
    expect(body.y - 96).toBeCloseTo(north, 9);
    expect(gaitOf(body, { ...IDLE, ...input })).toBe(gait);
    const stopped = { ...body, vx: 0, vy: 0 };
    expect(drive(body, flat, {}, 2)).toEqual([stopped, stopped]);
  });

  test.each([
    [2, 6.24],
    [0, 0],
    [-1, 0],
    [NaN, 0],
    [Infinity, 50],
  ])('at speed %d a body covers %d m', (speed, meters) => {
    const body = { ...bodyAt(flat, MIDDLE), speed };
    drive(body, flat, EAST, 30);
    expect(body.x - 96).toBeCloseTo(meters, 9);
  });

  test('the outdoor cell follows the body', () => {
    const body = bodyAt(flat, { x: 23, y: 30 });
    expect([body.cell, drive(body, flat, EAST, 30).at(-1)!.cell]).toEqual([2, 10]);
  });
});

describe('in the air', () => {
  test('a jump rises 1.1 m, can be steered, and lands', () => {
    const body = bodyAt(flat, MIDDLE);
    drive(body, flat, { jump: true }, 1);
    expect(gaitOf(body, IDLE)).toBe('air');
    const path = drive(body, flat, EAST, 28);
    expect(Math.max(...path.map(({ z }) => z))).toBeCloseTo(1.1, 2);
    expect(path[0].vx).toBeLessThan(1);
    expect(body).toMatchObject({ z: 0, grounded: true });
    expect(body.x).toBeGreaterThan(98);
  });

  test('a frozen body stays where it is', () => {
    const body = { ...bodyAt(flat, { ...MIDDLE, z: 5 }), frozen: true };
    drive(body, flat, { ...EAST, jump: true }, 10);
    expect(body).toMatchObject({ ...MIDDLE, z: 5 });
  });

  test('a flying body rises, hovers and comes down, but not through the ground', () => {
    const body = { ...bodyAt(flat, MIDDLE), flying: true };
    drive(body, flat, { jump: true }, 30);
    drive(body, flat, EAST, 30);
    expect(body.z).toBeCloseTo(3.12, 9);
    drive(body, flat, { forward: -1 }, 60);
    expect(body).toMatchObject({ z: 0, grounded: true });
  });
});

describe('slopes and water', () => {
  /** Level at 0 as far east as x = 96, then rising. */
  function hillside(degrees: number) {
    const scene = createScene();
    scene.shapeTerrain((x) => Math.max(0, x - 4) * 24 * Math.tan((degrees * Math.PI) / 180));
    return scene.load();
  }

  test('45° is run up and down without leaving the ground', async () => {
    const space = await hillside(45);
    const body = bodyAt(space, { x: 90, y: 90 });
    const path = [...drive(body, space, { ...EAST, run: true }, 90), ...drive(body, space, { ...WEST, run: true }, 90)];
    expect(path[89].z).toBeCloseTo(15, 5);
    expect(path.every(({ grounded }) => grounded)).toBe(true);
  });

  test('52° is a wall that a walker slides along, and jumping does not climb it', async () => {
    const space = await hillside(52);
    const body = bodyAt(space, { x: 95, y: 20 });
    expect(drive(body, space, { forward: 1, heading: 60 }, 90).every(({ z, grounded }) => z === 0 && grounded)).toBe(
      true,
    );
    expect(body.y).toBeGreaterThan(24.5);
    expect(Math.max(...drive(body, space, { ...EAST, jump: true }, 300).map(({ z }) => z))).toBeLessThan(1.2);
  });

  test('a body on 52° slides to the bottom', async () => {
    const space = await hillside(52);
    const body = bodyAt(space, { x: 110, y: 90 });
    drive(body, space, EAST, 150);
    expect(body).toMatchObject({ z: 0, grounded: true });
  });

  test('a wader sinks by the depth of the water, and can walk out', async () => {
    const scene = createScene();
    scene.shapeTerrain(
      () => 0,
      (x) => x > 4,
    );
    const space = await scene.load();
    const body = bodyAt(space, { x: 90, y: 90 });
    expect([...new Set(drive(body, space, EAST, 330).map(({ z }) => z))]).toEqual([0, -0.1, -0.45, -0.9]);
    expect(drive(body, space, WEST, 330).at(-1)!.z).toBe(0);
  });
});

describe('the end of the ground', () => {
  test.each([
    ['the edge of the map', 1, -45],
    ['a landblock that is not loaded', 191, 45],
  ])('%s is a wall to slide along', (_, x, heading) => {
    const body = bodyAt(flat, { x, y: 20 });
    const path = drive(body, flat, { forward: 1, heading, jump: true }, 90);
    expect(path.every((at) => at.x >= 0 && at.x < 192 && at.z >= 0)).toBe(true);
    expect(body.y).toBeGreaterThan(26);
  });

  test('the open sea can be neither entered nor settled on', async () => {
    const sea = createScene(0x0100);
    sea.shapeTerrain(
      () => 0,
      () => true,
    );
    const space = await sea.load(await createScene().load());
    expect(drive(bodyAt(space, { x: 190, y: 20 }), space, EAST, 60).at(-1)!.x).toBeCloseTo(191.95, 1);
    expect(settle(space, { x: 200, y: 20 })).toBeUndefined();
  });

  test.each([1, 0x100])('a body in cell %i is held until its landblock is loaded', (cell) => {
    const body = createBody({ x: 5, y: 5, z: 9, cell });
    const before = { ...body };
    expect(drive(body, createCollisionSpace(), { ...EAST, jump: true }, 5).at(-1)).toEqual(before);
  });

  test('a resting body follows terrain that is replaced', async () => {
    const scene = createScene();
    const space = await scene.load();
    const body = bodyAt(space, MIDDLE);
    for (const height of [5, -5]) {
      scene.shapeTerrain(() => height);
      expect(drive(body, await scene.load(space), {}, 60).at(-1)!.z).toBe(height);
    }
  });
});

describe('a terrain of the caller’s own', () => {
  const level = (z: number): Ground => ({ ok: true, z, normal: { x: 0, y: 0, z: 1 }, waterDepth: 0 });

  test('answers at any coordinates, with no landblock', () => {
    const space = createCollisionSpace({ groundAt: (x) => level(x / 100) });
    const body = bodyAt(space, { x: -5000, y: -70_000 });
    drive(body, space, WEST, 30);
    expect(body.z).toBeCloseTo(-50.0312, 9);
  });

  test.each<[string, Ground]>([
    ['a failure', { ok: false, code: 'hole' }],
    ['a cliff', level(3)],
    ['a height that is no number', level(NaN)],
  ])('%s is a wall', (_, beyond) => {
    const space = createCollisionSpace({ groundAt: (x) => (x < 0 ? level(0) : beyond) });
    const body = bodyAt(space, { x: -1, y: 0 });
    drive(body, space, { forward: 1, heading: 45 }, 60);
    expect(body.x).toBeLessThan(0);
    expect(body.y).toBeGreaterThan(4);
  });

  test('holds a body until it has loaded', () => {
    const terrain: Terrain = { groundAt: () => ({ ok: false, code: 'not_loaded' }) };
    const space = createCollisionSpace(terrain);
    const body = createBody({ x: 0, y: 0, z: 2, cell: 1 });
    expect(drive(body, space, EAST, 30).at(-1)).toMatchObject({ x: 0, z: 2 });
    terrain.groundAt = () => level(0);
    expect(drive(body, space, {}, 30).at(-1)).toMatchObject({ x: 0, z: 0 });
  });
});
