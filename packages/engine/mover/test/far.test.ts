import {
  cellOf,
  type Chunk,
  chunkAt,
  type ChunkKey,
  chunkKey,
  Diagonal,
  emptyChunk,
  type ModelLibrary,
  NO_ROTATION,
  originOf,
  OUTDOORS,
  type Plane,
  type Room,
  type Vec3,
} from '@portalspace/space';
import { expect, test } from 'vitest';
import {
  createCollisionSpace,
  isSealed,
  layerOf,
  loadCollision,
  locate,
  sweepSphere,
  terrainAt,
} from '../src/index.ts';
import { bodyAt, boxFaces, drive, EAST } from './scene.ts';

const trianglesOf = (faces: Vec3[][]) => Float32Array.from(faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]).flat());
const [ROOM, STEP] = [0, 1];
const TRIANGLES = [
  // Looking inwards, and open to the west.
  trianglesOf(
    boxFaces([0, -2, 0], [6, 2, 3])
      .slice(1)
      .map((face) => face.toReversed()),
  ),
  trianglesOf(boxFaces([0, -2, 0], [1, 2, 0.3])),
];
const models: ModelLibrary = {
  loadCollision: async (model) => ({ triangles: TRIANGLES[model], rounds: [] }),
  loadBounds: async () => undefined,
};

/** Level ground, a step at 15, 10 and a room from 20, 10 eastwards, with no record of any format. */
function chunkWithRoom(key: ChunkKey, seenOutside = true): Chunk {
  const { x, y } = originOf(key);
  const at = (east: number, north: number, up = 0): Vec3 => [x + east, y + north, up];
  const planes: Plane[] = [
    { normal: [1, 0, 0], d: -x - 20 },
    { normal: [-1, 0, 0], d: x + 26 },
  ];
  const corners = [at(20, 8), at(20, 12), at(20, 12, 3), at(20, 8, 3)];
  const room: Room = {
    id: cellOf(key, 0x100),
    modelId: ROOM,
    origin: at(20, 10),
    rotation: NO_ROTATION,
    seenOutside,
    planes,
    openings: [{ to: OUTDOORS, corners, plane: { normal: [-1, 0, 0], d: x + 20 } }],
    visibleCells: [],
    objects: [],
  };
  const ground = {
    chunk: key,
    side: 1,
    heights: new Float32Array(4),
    surfaces: new Uint16Array(4),
    water: new Uint8Array(4),
    diagonals: new Uint8Array(1),
    allWater: false,
  };
  return {
    ...emptyChunk(key),
    ground,
    rooms: [room],
    objects: [{ modelId: STEP, origin: at(15, 10), rotation: NO_ROTATION, scale: 1 }],
  };
}

async function spaceWith(...chunks: Chunk[]) {
  const space = createCollisionSpace();
  for (const chunk of chunks) space.add(await loadCollision(models, chunk));
  return space;
}

async function walkIn(key: ChunkKey) {
  const space = await spaceWith(chunkWithRoom(key));
  const { x, y } = originOf(key);
  const body = bodyAt(space, { x: x + 10, y: y + 10 });
  const steps = drive(body, space, { ...EAST, heading: 86 }, 200);
  const ray = sweepSphere(space, { ...steps[0], z: 1 }, { x: x + 40, y: y + 10, z: 1 }, 0).position;
  return [...steps, ray].map((at) => ({ x: at.x - x, y: at.y - y, z: at.z, cell: at.cell - cellOf(key, 0) }));
}

test.each([
  [-1, -1],
  [49_152, 0],
  [39_999_000, 39_999_000],
  [-39_999_000, 39_999_000],
])('a body and a ray go over a step and into a room at %i, %i as they do at the origin', async (x, y) => {
  const [home, far] = [await walkIn(0), await walkIn(chunkAt(x, y))];
  expect(Math.max(...home.map(({ z }) => z % 1))).toBeCloseTo(0.3, 1);
  expect(home.slice(-2)).toMatchObject([
    { x: expect.closeTo(25.5, 1), cell: 0x100 },
    { x: expect.closeTo(26, 1), cell: 0x100 },
  ]);
  expect(far).toEqual(
    home.map((at) => ({
      x: expect.closeTo(at.x, 5),
      y: expect.closeTo(at.y, 5),
      z: expect.closeTo(at.z, 5),
      cell: at.cell,
    })),
  );
});

test('two loaded rooms with the same cell are told apart by where they are', async () => {
  const twin = chunkKey(256, 0);
  const space = await spaceWith(chunkWithRoom(0), {
    ...chunkWithRoom(twin, false),
    rooms: [{ ...chunkWithRoom(twin, false).rooms[0], openings: [] }],
  });
  const [near, far] = [0, originOf(twin).x].map((west) => ({ x: west + 22, y: 10, z: 1, cell: 0x100 }));
  expect([locate(space, near), locate(space, far)]).toEqual([0x100, 0x100]);
  expect([isSealed(space, near), isSealed(space, far)]).toEqual([false, true]);
  expect([layerOf(space, near), layerOf(space, far)]).toEqual([-1, twin]);
});

test('a hole in the ground is no ground', async () => {
  const chunk = chunkWithRoom(0);
  chunk.ground!.diagonals[0] = Diagonal.hole;
  expect(terrainAt(await spaceWith(chunk), 100, 100)).toBeUndefined();
});
