import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { EXTMeshGPUInstancing } from '@gltf-transform/extensions';
import { expect, test } from 'vitest';
import { inGltf, levelFile, problemsOf, worldOn } from './support.ts';

const REAL = fileURLToPath(new URL('../../../shared/outside-data/models/levels/level.glb', import.meta.url));

/** Where someone is after running from a place for two seconds. */
async function runFrom(world, at: string, heading: number) {
  const player = await world.join(`${at} ${heading}`, { at });
  player.setInput({ forward: 1, run: true, heading });
  await world.tick(60);
  const { position } = player;
  player.leave();
  return position;
}

async function walk(world, from, to, options = {}) {
  const walker = world.entities.spawn({ model: 'bundled:villager', at: from });
  let outcome;
  void walker.walkTo(to, options).then((given) => (outcome = given));
  await world.until(() => outcome);
  const { position } = walker;
  walker.remove();
  return { outcome, position };
}

test('names and properties say what collides, however a mesh is mirrored, stretched or copied', async () => {
  const file = await levelFile((level) => {
    level.box('Floor', [-5, -20, -1], [60, 20, 0]);
    const wall = (name: string, x: number) => level.box(name, [x - 1, 3, 0], [x + 1, 4, 3]);
    wall('Wall', 0);
    wall('Fence-colonly', 4);
    wall('Curtain-nocol.001', 8);
    wall('Mist', 12).setExtras({ collision: false });
    wall('Hedge', 16);
    level.box('UCX_Hedge_01', [15, 5, 0], [17, 6, 3]);
    level.box('Mirrored', [-1, 3, 0], [1, 4, 1]).setScale([-1, 3, 1]).setTranslation([20, 0, 0]);
    level.faces('Pane that faces away', [
      [
        [25, 3, 0],
        [23, 3, 0],
        [23, 3, 3],
        [25, 3, 3],
      ],
    ]);
    level.node('Plants-nocol').addChild(wall('Fern', 28));
    const copies = level.document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
    copies.setAttribute(
      'TRANSLATION',
      level.accessor(
        'VEC3',
        [32, 36].flatMap((x) => inGltf([x, 0, 0])),
      ),
    );
    wall('Posts', 0).setExtension('EXT_mesh_gpu_instancing', copies);
  });
  const world = await worldOn(file);
  const stops = [];
  for (let x = 0; x <= 36; x += 4) {
    const { y } = await runFrom(world, `${x},0,0`, 0);
    stops.push(y > 6 ? 'passes' : Math.round(y + 0.48));
  }
  expect(stops).toEqual([3, 3, 'passes', 'passes', 5, 3, 3, 'passes', 3, 3]);
  expect(problemsOf(world)).toEqual([]);
});

test('walkTo climbs stairs and a ramp between stacked floors, across a border of chunks', async () => {
  const file = await levelFile((level) => {
    level.floor();
    level.box('First', [-10, -6, 2.8], [2, 6, 3]);
    for (let step = 1; step <= 15; step++)
      level.box('Step', [8 - 0.4 * step, -6, 0], [8.4 - 0.4 * step, -3, 0.2 * step]);
    level.box('Second', [-10, 6, 5.8], [2, 12, 6]);
    level.faces('Ramp', [
      [
        [-10, -2, 3],
        [-7, -2, 3],
        [-7, 6, 6],
        [-10, 6, 6],
      ],
    ]);
  });
  const world = await worldOn(file);
  const up = await walk(world, '0,9,0', '0,9,6');
  expect(up).toMatchObject({ outcome: 'arrived', position: { z: expect.closeTo(6, 1) } });
  const down = await walk(world, '0,0,3', '0,0,0');
  expect(down).toMatchObject({ outcome: 'arrived', position: { z: expect.closeTo(0, 1) } });
});

test('walkTo ends on the storey that it was given, by any way that a player can walk, or not at all', async () => {
  const file = await levelFile((level) => {
    level.box('Floor', [-8, -8, -1], [8, 8, 0]);
    level.box('Balcony', [-8, 2, 2.8], [0, 8, 3]);
    for (let step = 1; step <= 6; step++) level.box('Step', [3 - step / 2, 6, 0], [3.5 - step / 2, 8, step / 2]);
    level.box('Box', [3, -3, 0], [6, 0, 1.2]);
    level.box('Plank', [-14, -0.1, -1], [-8, 0.1, 0]);
    level.box('Perch', [-16, -1, -1], [-14.6, 1, 0]);
    level.box('Far perch', [-19, -1, -1], [-17.1, 1, 0]);
  });
  const world = await worldOn(file);
  for (const [from, [x, y, z]] of [
    ['0,0,0', [-4, 1.8, 3]],
    ['1.25,7,2', [1.25, 5, 0]],
    ['0,0,0', [-15.3, 0.5, 0]],
  ] as const) {
    const { outcome, position } = await walk(world, from, { x, y, z });
    expect(outcome).toBe('arrived');
    expect(Math.hypot(position.x - x, position.y - y, position.z - z)).toBeLessThan(0.8);
  }
  for (const to of ['3.5,-1,1.2', '-17.5,0,0'])
    expect(await walk(world, '0,0,0', to)).toMatchObject({ outcome: 'unreachable', position: { x: 0, y: 0 } });
  expect((await walk(world, '0,0,0', '3.5,-1,1.2', { within: 2 })).outcome).toBe('arrived');
});

test('with nothing to say where, players start inside a double-sided room, clear of what stands in it', async () => {
  const file = await levelFile((level) => {
    const material = level.material().setDoubleSided(true);
    level.box('Room', [-8, -8, 2], [8, 8, 7], material);
    level.box('Block', [-2, -2, 2], [2, 2, 6], material);
  });
  const world = await worldOn(file);
  const { position } = await world.join('Ada');
  expect(position.z).toBeCloseTo(2, 1);
  expect(Math.max(Math.abs(position.x), Math.abs(position.y))).toBeGreaterThan(3);
  expect((await runFrom(world, '5,5,2', 0)).y).toBeCloseTo(7.5, 1);
  expect(problemsOf(world)).toEqual([]);
});

test('a spawn point in a wall is named, and whoever walks off the edge comes back', async () => {
  const file = await levelFile((level) => {
    level.floor();
    level.box('Wall', [-10, 15, 0], [10, 18, 4], level.material().setDoubleSided(true));
    level.empty('Spawn', [0, 17, 0]);
  });
  const world = await worldOn(file);
  expect(problemsOf(world)[0]).toMatch(/spawn point .* 0,17,0, is in a wall/);
  const ada = await world.join('Ada');
  expect(ada.position.y).toBeGreaterThan(18);
  ada.setInput({ forward: 1, run: true, heading: 0 });
  await world.until(() => ada.position.z < -5);
  await world.until(() => ada.position.z > -1);
});

test.skipIf(!existsSync(REAL))('a spawn point in a low block is named too', async () => {
  const world = await worldOn(REAL, { scale: 2, spawn: '-7.5,3.8,0.6' });
  expect(problemsOf(world)).toEqual([expect.stringMatching(/is in a wall.* spawn: "-7.5,3.8,1.9"/)]);
});

test.skipIf(!existsSync(REAL))('players and walkTo get around a real level', async () => {
  const world = await worldOn(REAL, { scale: 2, spawn: '-10,0,1' });
  const ada = await world.join('Ada');
  await world.tick(30);
  expect(ada.position).toMatchObject({ x: -10, y: 0, z: expect.closeTo(0.5, 0) });
  for (const [x, y, z] of [
    [6, 10, 0.5],
    [10, -10, 0.5],
    [-2, -2, 4.7],
  ]) {
    const { outcome, position } = await walk(world, ada.position, { x, y });
    expect([outcome, position.z]).toEqual(['arrived', expect.closeTo(z, 0)]);
  }
});
