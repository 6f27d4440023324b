import { isIndoors } from '@portalspace/space';
import { expect, test, vi } from 'vitest';
import { type Body, chunksNeededAt, createCollisionSpace, isSealed } from '../src/index.ts';
import { bodyAt, boxFaces, createScene, drive, EAST, WEST } from './scene.ts';

const OUT = 0xffff;
const cellsOf = (path: Body[]) =>
  path.map(({ cell }) => (isIndoors(cell) ? cell & 0xffff : OUT)).filter((cell, i, all) => cell !== all[i - 1]);

test('where volumes overlap each other and the street, the cell changes at the doorway', async () => {
  const scene = createScene();
  scene.room({ least: [12, 8, 0], most: [16, 12, 3], open: { west: OUT, east: 0x101 }, overlap: 3 });
  scene.room({ least: [16, 8, 0], most: [20, 12, 3], open: { west: 0x100 }, overlap: 3 });
  const space = await scene.load();
  const body = bodyAt(space, { x: 10.01, y: 10 });
  const path = [...drive(body, space, EAST, 80), ...drive(body, space, WEST, 120)];
  expect(cellsOf(path)).toEqual([OUT, 0x100, 0x101, 0x100, OUT]);
  for (const { x, cell } of path) expect(cell).toBe(x < 12 ? 1 : x < 16 ? 0x100 : 0x101);
});

test('a doorway that only one side lists works in both directions', async () => {
  const scene = createScene();
  const cell = scene.room({ least: [0, 0, -9], most: [4, 4, -6], open: { east: 0x101 }, sealed: true });
  scene.room({ least: [4, 0, -9], most: [8, 4, -6], unlinked: ['west'], sealed: true });
  const space = await scene.load();
  const body = bodyAt(space, { x: 2, y: 2, z: -9, cell });
  const path = [...drive(body, space, EAST, 90), ...drive(body, space, WEST, 90)];
  expect(cellsOf(path)).toEqual([0x100, 0x101, 0x100]);
  expect(path.every(({ grounded }) => grounded)).toBe(true);
});

test('a doorway to a cell that is missing is a wall to slide along', async () => {
  const scene = createScene();
  const cell = scene.room({ least: [0, 0, -9], most: [4, 9, -6], open: { east: 0x150 }, sealed: true });
  const space = await scene.load();
  const body = bodyAt(space, { x: 3, y: 1, z: -9, cell });
  drive(body, space, { forward: 1, heading: 45 }, 60);
  expect(body).toMatchObject({ cell, grounded: true });
  expect(body.x).toBeLessThan(4.01);
  expect(body.y).toBeGreaterThan(5);
});

test('an object is solid in the next room that it reaches into, but not in an unconnected one in the same place', async () => {
  const scene = createScene();
  const table = {
    modelId: scene.mesh(boxFaces([-6, 0, 0], [1, 4, 1.5])),
    origin: [12, 0, -9] as [number, number, number],
  };
  const plan = { least: [0, 0, -9], most: [10, 4, -6], sealed: true } satisfies Parameters<typeof scene.room>[0];
  const linked = scene.room({ ...plan, open: { east: 0x101 } });
  scene.room({ ...plan, least: [10, 0, -9], most: [20, 4, -6], open: { west: 0x100 }, objects: [table] });
  const apart = scene.room(plan);
  const space = await scene.load();
  const endIn = (cell: number) => drive(bodyAt(space, { x: 2, y: 2, z: -9, cell }), space, EAST, 90).at(-1)!.x;
  expect(endIn(linked)).toBeCloseTo(5.52, 3);
  expect(endIn(apart)).toBeCloseTo(9.52, 3);
});

test('an opening that lies in the terrain is a hole in it', async () => {
  const scene = createScene();
  const pit = scene.room({ least: [12, 8, -0.9], most: [18, 12, 0], open: { top: OUT } });
  const space = await scene.load();
  const body = bodyAt(space, { x: 10, y: 10 });
  drive(body, space, EAST, 90);
  expect(body.cell).toBe(pit);
  expect(body.z).toBeCloseTo(-0.895, 5);
  drive(body, space, { ...EAST, jump: true }, 20);
  expect(drive(body, space, EAST, 30).at(-1)).toMatchObject({ z: 0, cell: 1 });
});

test('a dungeon of 2,000 cells shares one shape, loads with pauses, and is walked far outside its square', async () => {
  const scene = createScene(0x80ff - 1);
  const plan = { least: [-5, -1, 0], most: [5, 1, 3], sealed: true } satisfies Parameters<typeof scene.room>[0];
  const shape = scene.roomShape({ ...plan, open: { south: 0, north: 0 } });
  const cells = Array.from({ length: 2000 }, (_, i) =>
    scene.room({ ...plan, open: { north: 0x100 + Math.max(0, i - 1), south: 0x101 + i } }, shape, [0, -2 * i, 0]),
  );
  const pause = vi.fn();
  const space = await scene.load(undefined, pause);
  expect(pause.mock.calls.length).toBeGreaterThan(40);
  const collision = structuredClone(space.chunks.get(0x80fe)!);
  expect(new Set([...collision.rooms.values()].map(({ solids }) => solids[0].shape)).size).toBe(1);

  const body = bodyAt(space, { x: 128 * 192, y: 254 * 192 - 1400, z: 0, cell: cells[0] });
  expect(body.cell).toBe(cells[700]);
  drive(body, space, { forward: 1, heading: 180, run: true }, 300);
  expect(body).toMatchObject({ cell: cells[735], grounded: true });
  expect(isSealed(space, body)).toBe(true);
  expect(chunksNeededAt(body, 2000, space)).toEqual([0x80fe]);
});

test('a room of a building needs the landblocks around it, once it is known not to be sealed', async () => {
  const scene = createScene();
  const position = { x: 182, y: 172, z: 0, cell: scene.room({ least: [180, 170, 0], most: [184, 174, 3] }) };
  expect(chunksNeededAt(position, 21, createCollisionSpace())).toEqual([0]);
  expect(chunksNeededAt(position, 21, await scene.load())).toEqual([0, 0x0100, 0x0001]);
});

test('a room that is loaded anew is walked as it now is', async () => {
  const plan = { least: [0, 0, -9], most: [10, 4, -6], sealed: true } as const;
  const [bare, furnished] = [createScene(), createScene()];
  const cell = bare.room(plan);
  furnished.room({
    ...plan,
    objects: [{ modelId: furnished.mesh(boxFaces([0, 0, 0], [1, 4, 1.5])), origin: [6, 0, -9] }],
  });
  const space = await bare.load();
  const end = () => drive(bodyAt(space, { x: 2, y: 2, z: -9, cell }), space, EAST, 90).at(-1)!.x;
  expect(end()).toBeCloseTo(9.52, 3);
  for (const chunk of (await furnished.load()).chunks.values()) space.add(chunk);
  expect(end()).toBeCloseTo(5.52, 3);
});
