import { createRandom, NO_ROTATION, rotationOfHeading, type Vec3 } from '@portalspace/space';
import { expect, test } from 'vitest';
import {
  boxShape,
  createCollisionSpace,
  describeArea,
  settle,
  shapeOfTriangles,
  SURFACE_LAYER,
  sweepSphere,
} from '../src/index.ts';
import { bodyAt, boxFaces, createScene, drive, EAST } from './scene.ts';

const level = () =>
  createCollisionSpace({ groundAt: () => ({ ok: true, z: 0, normal: { x: 0, y: 0, z: 1 }, waterDepth: 0 }) });
const at = (x: number, y: number, z = 0) => ({ x, y, z, cell: 1 });
const standing = (shape, position = at(0, 0), scale = 1) => ({ shape, position, rotation: NO_ROTATION, scale });

/** Each face is cut into `cuts` × `cuts` quads. */
function cornersOf(faces: Vec3[][], cuts = 1, twoSided = false) {
  const corners: number[] = [];
  for (const [a, b, , d] of faces) {
    const point = (u, v) => a.map((start, i) => start + ((b[i] - start) * u + (d[i] - start) * v) / cuts);
    for (let i = 0; i < cuts * cuts; i++) {
      const [u, v] = [i % cuts, Math.floor(i / cuts)];
      const six = [
        point(u, v),
        point(u + 1, v),
        point(u + 1, v + 1),
        point(u, v),
        point(u + 1, v + 1),
        point(u, v + 1),
      ];
      corners.push(...six.flat(), ...(twoSided ? six.toReversed().flat() : []));
    }
  }
  return Float32Array.from(corners);
}

test.each([2, 20, 1000])('a floor of 200 m at scale %i is solid to its corners', (scale) => {
  const space = level();
  space.setCollider(1, standing(boxShape({ width: 200, depth: 200, height: 2 / scale }), at(0, 0), scale));
  const corner = 100 * scale - 5;
  const body = bodyAt(space, { x: corner - 3, y: -corner, z: 3 });
  expect(drive(body, space, EAST, 40).at(-1)!.z).toBeCloseTo(2.005, 3);
  expect(sweepSphere(space, at(-corner, corner, 9), at(-corner, corner), 0)).toMatchObject({
    collider: 1,
    position: { z: expect.closeTo(2, 3) },
  });
  expect(settle(space, { x: 30, y: 30 })).toMatchObject({ x: 30, y: 30, z: expect.closeTo(2.005, 3) });
  space.removeCollider(1);
  expect(drive(body, space, {}, 30).at(-1)!.z).toBe(0);
});

test.each([0.001, 1000])('a model in other units is solid at scale %d', async (scale) => {
  const space = level();
  const corners = cornersOf(boxFaces([-20, -20, 0], [20, 20, 3]), 40).map((meters) => meters / scale);
  space.setCollider(1, standing(await shapeOfTriangles(corners), at(0, 0), scale));
  expect(drive(bodyAt(space, { x: -22, y: 0 }), space, EAST, 30).at(-1)!.x).toBeCloseTo(-20.48, 2);
});

test.each([1, 2])('a body moves and a ray ends alike among coarse and dense faces (seed %i)', async (seed) => {
  const faces = [
    ...boxFaces([-1, -1, 0], [1, 1, 0.4]),
    ...boxFaces([0.2, -1, 0.4], [1, 1, 2.5]),
    [
      [-1, 1, 0.4],
      [0.2, 1, 0.4],
      [0.2, 2.5, 0],
      [-1, 2.5, 0],
    ] as Vec3[],
  ];
  const [coarse, dense] = [level(), level()];
  for (const [space, cuts] of [
    [coarse, 1],
    [dense, 40],
  ] as const) {
    const shape = await shapeOfTriangles(cornersOf(faces, cuts, seed === 2));
    space.setCollider(1, { ...standing(shape), rotation: rotationOfHeading(25 * seed) });
  }
  const random = createRandom(seed);
  let hindered = 0;
  for (let round = 0; round < 30; round++) {
    const heading = 360 * random();
    const start = at(-4 * Math.sin((heading * Math.PI) / 180), -4 * Math.cos((heading * Math.PI) / 180));
    const [a, b] = [coarse, dense].map((space) =>
      drive(bodyAt(space, start), space, { forward: 1, heading }, 40).at(-1)!,
    );
    expect(Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z), `round ${round}`).toBeLessThan(0.02);
    if (a.z > 0.1 || Math.hypot(a.x - start.x, a.y - start.y) < 4) hindered++;
    const target = at(random() - 0.5, random() - 0.5, 0.2);
    for (const radius of [0, 0.3]) {
      const [near, far] = [coarse, dense].map(
        (space) => sweepSphere(space, { ...start, z: 2 }, target, radius).fraction,
      );
      expect(far).toBeCloseTo(near, 4);
    }
  }
  expect(hindered).toBe(30);
});

test('the last of a thousand solids in one spot still blocks', async () => {
  const scene = createScene();
  const pebble = scene.setup({ spheres: [{ center: [0, 0, 0], radius: 0.01 }] });
  for (let i = 0; i < 300; i++) scene.place(pebble, [9.5, 10.7, 0]);
  scene.place(scene.setup({ cylinders: [{ base: [0, 0, 0], radius: 0.5, height: 2 }] }), [10.5, 10, 0]);
  const space = await scene.load();
  const tile = boxShape({ width: 0.1, depth: 0.1, height: 0.01 });
  for (let key = 0; key < 1000; key++) space.setCollider(key, standing(tile, at(19.5, 10.7)));
  space.setCollider(1000, standing(boxShape({ width: 1, depth: 4, height: 2 }), at(20.5, 10)));
  const ends = [8, 18].map((x) => drive(bodyAt(space, { x, y: 10 }), space, EAST, 25).at(-1)!.x);
  expect(ends).toEqual([expect.closeTo(9.52, 2), expect.closeTo(19.52, 2)]);
});

test('a square of the navmesh is given only the triangles that reach into it', async () => {
  const space = level();
  space.setCollider(1, standing(await shapeOfTriangles(cornersOf(boxFaces([-200, -200, 0], [200, 200, 1]), 50))));
  const [{ triangles }] = describeArea(
    space,
    { layer: SURFACE_LAYER, x: 150, y: 150, meters: 32, samples: 3 },
    () => true,
  ).solids;
  expect(triangles.length / 9).toBeGreaterThanOrEqual(2 * 2 * 25);
  expect(triangles.length / 9).toBeLessThan(150);
});

test.each([6, -6, 15])('wherever one can walk in a doorway that leans by %i°, one is left there', async (degrees) => {
  const lean = Math.tan((degrees * Math.PI) / 180);
  const shear = ([x, y, z]: Vec3): Vec3 => [x === 12 ? x + lean * (0.5 - z) : x, y, z];
  const scene = createScene();
  scene.room({ least: [12, 8, 0], most: [18, 12, 3], open: { west: 0xffff }, shear });
  // The shell's only gap is the doorway.
  scene.building(
    scene.mesh(
      boxFaces([12, 7.8, -0.2], [18.2, 12.2, 3.2])
        .slice(1)
        .map((face) => face.map(shear)),
    ),
  );
  const space = await scene.load();
  const path = drive(bodyAt(space, { x: 11, y: 10 }), space, { ...EAST, forward: 0.2 }, 100);
  expect(path.at(-1)!.cell).toBe(0x100);
  for (const { x, y, z, cell } of path) {
    const found = settle(space, { x, y, z, cell })!;
    expect(Math.hypot(found.x - x, found.y - y), `at x = ${x}`).toBeLessThan(0.01);
  }
});
