import type { Place, Point, Position } from '@portalspace/space';
import { describe, expect, test } from 'vitest';
import { rayHitsBody, settle, sweepSphere, trackCell } from '../src/index.ts';
import { boxFaces, createScene } from './scene.ts';

const scene = createScene();
const HALL = scene.room({ least: [12, 8, 0], most: [20, 12, 3], open: { west: 0xffff } });
const CELLAR = scene.room({ least: [12, 8, -4], most: [24, 12, -1], sealed: true });
const RAISED = scene.room({ least: [61, 9, 1.2], most: [65, 13, 4] });
/** A chimney that is no more than its face and one side, and runs up through the ceiling. */
const chimney = boxFaces([82, 10, 0], [84, 12, 9]).filter((_, side) => side === 0 || side === 2);
scene.room({ least: [78, 6, 0], most: [84, 12, 3], fittings: chimney });
scene.block([77, 5, 0], [85, 13, 4]);
scene.block([60, 8, 0], [66, 14, 5]);
scene.block([40, 8, 0], [44, 12, 4]);
scene.place(scene.setup({ cylinders: [{ base: [0, 0, 0], radius: 1, height: 3 }] }), [10, 30, 0]);
scene.place(scene.setup({ spheres: [{ center: [0, 0, 2], radius: 1 }] }), [10, 40, 0]);
const space = await scene.load();

const point = (x: number, y: number, z: number): Point => ({ x, y, z });
const at = (x: number, y: number, z: number, cell = 1): Position => ({ x, y, z, cell });
const roughly = (values: object) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, 3)]));

describe('settle', () => {
  test.each<[string, Place, Position]>([
    ['no height is the ground', { x: 5, y: 5 }, at(5, 5, 0)],
    ['a height above the ground is kept', { x: 5, y: 5, z: 7 }, at(5, 5, 7)],
    ['a height below the ground is raised', { x: 5, y: 5, z: -7 }, at(5, 5, 0)],
    ['no height in a building is its ground floor', { x: 14, y: 10 }, at(14, 10, 0.005, HALL)],
    ['a raised ground floor is found', { x: 63, y: 11 }, at(63, 11, 1.205, RAISED)],
    ['no height over a cellar is the street', { x: 22, y: 10 }, at(22, 10, 0)],
    ['a height in a cellar is the cellar', { x: 22, y: 10, z: -4 }, at(22, 10, -3.995, CELLAR)],
    ['a wrong cell is put right', { x: 14, y: 10, z: -4, cell: HALL }, at(14, 10, -3.995, CELLAR)],
    ['a cell with no height is its floor', { x: 14, y: 10, cell: CELLAR }, at(14, 10, -3.995, CELLAR)],
    ['a building’s cell for a point in the street is dropped', { x: 5, y: 5, z: 0, cell: HALL }, at(5, 5, 0)],
    ['a body is moved off a wall', { x: 14, y: 8.1, z: 0 }, at(14, 8.48, 0.005, HALL)],
  ])('%s', (_, place, position) => {
    expect(settle(space, place)).toEqual(roughly(position));
  });

  test.each([
    [42, 10, 2.47],
    [10, 30, 1.47],
    [83, 11, 1.47],
  ])('a body is put beside the solid at %i, %i', (x, y, clear) => {
    const found = settle(space, { x, y })!;
    expect(Math.hypot(found.x - x, found.y - y)).toBeGreaterThan(clear);
    expect(Math.hypot(found.x - x, found.y - y)).toBeLessThan(clear + 0.6);
    expect(settle(space, found)).toEqual(found);
  });

  test.each<[string, Place]>([
    ['off the map', { x: -1, y: 5 }],
    ['not loaded', { x: 500, y: 5 }],
    ['in a dungeon that is not loaded', { x: 5, y: 5, z: 0, cell: 0x01d90100 }],
    ['far from the sealed cell that it names', { x: 100, y: 100, z: 0, cell: CELLAR }],
    ['not a number', { x: 5, y: 5, z: NaN }],
  ])('a place that is %s is nowhere', (_, place) => {
    expect(settle(space, place)).toBeUndefined();
  });
});

describe('sweepSphere', () => {
  test.each<[string, Position, Point, number, Position, Point]>([
    ['the ground', at(2, 2, 2), point(6, 2, -2), 0.5, at(3.5, 2, 0.5), point(0, 0, 1)],
    ['a wall, through a door', at(5, 10, 1), point(30, 10, 1), 0, at(20, 10, 1, HALL), point(-1, 0, 0)],
    ['a cellar’s floor', at(22, 10, -2, CELLAR), point(22, 10, -9), 0.3, at(22, 10, -3.7, CELLAR), point(0, 0, 1)],
    ['an edge', at(30, 7.7, 1), point(50, 7.7, 1), 0.5, at(39.6, 7.7, 1, 9), point(-0.8, -0.6, 0)],
    ['the side of a cylinder', at(2, 30, 1), point(20, 30, 1), 0.5, at(8.5, 30, 1, 2), point(-1, 0, 0)],
    ['the top of a cylinder', at(10, 30, 9), point(10, 30, 0), 0, at(10, 30, 3, 2), point(0, 0, 1)],
    ['a sphere', at(2, 40, 2), point(20, 40, 2), 0, at(9, 40, 2, 2), point(-1, 0, 0)],
  ])('stops at %s', (_, from, to, radius, position, normal) => {
    const share = (end: Point) => Math.hypot(end.x - from.x, end.y - from.y, end.z - from.z);
    expect(sweepSphere(space, from, to, radius)).toEqual({
      fraction: expect.closeTo(share(position) / share(to), 3),
      position: roughly(position),
      normal: roughly(normal),
    });
  });

  test('a sphere that starts against a wall may leave it, but go no deeper', () => {
    expect(sweepSphere(space, at(19.9, 10, 1, HALL), point(5, 10, 1), 0.3)).toEqual({
      fraction: 1,
      position: at(5, 10, 1),
    });
    expect(sweepSphere(space, at(19.9, 10, 1, HALL), point(25, 10, 1), 0.3).fraction).toBe(0);
  });

  test('a line that is endless, or no line at all, ends', () => {
    expect(sweepSphere(space, at(5, 5, 9), point(1e12, 5, 9), 0).position.x).toBeCloseTo(4101, 3);
    expect(sweepSphere(space, at(5, 5, 9), point(NaN, 5, 9), 0)).toEqual({ fraction: 0, position: at(5, 5, 9) });
    expect(sweepSphere(space, at(5, 5, 9), point(5, 5, 9), 1)).toEqual({ fraction: 1, position: at(5, 5, 9) });
  });
});

test.each<[string, Position, Point, number]>([
  ['in by the door', at(5, 10, 1), point(14, 10, 1), HALL],
  ['out by the door', at(14, 10, 1, HALL), point(5, 10, 1), 1],
  ['in through the roof', at(14, 10, 9), point(14, 10, 2), HALL],
  ['out through a wall', at(14, 10, 1, HALL), point(14, 30, 1), 2],
  ['down through the floor', at(14, 10, 1, HALL), point(14, 10, -2), CELLAR],
  ['from a cellar into the earth', at(14, 10, -2, CELLAR), point(14, 20, -2), CELLAR],
  ['from a cellar up to the street', at(22, 10, -2, CELLAR), point(22, 10, 2), 1],
])('trackCell goes %s', (_, from, to, cell) => {
  expect(trackCell(space, from, to)).toBe(cell);
});

test('rayHitsBody meets the nearer sphere, and only within the line', () => {
  const feet = point(5, 0, 0);
  expect(rayHitsBody(point(0, 0, 1.35), point(10, 0, 1.35), feet)).toBeCloseTo(0.452, 9);
  expect(rayHitsBody(point(5, 0, 10), point(5, 0, 0), feet)).toBeCloseTo(0.817, 9);
  expect(rayHitsBody(point(5, 0, 0.5), point(9, 0, 0.5), feet)).toBe(0);
  expect(rayHitsBody(point(0, 0, 1.9), point(10, 0, 1.9), feet)).toBeUndefined();
  expect(rayHitsBody(point(0, 0, 1.35), point(4, 0, 1.35), feet)).toBeUndefined();
  expect(rayHitsBody(point(6, 0, 1.35), point(10, 0, 1.35), feet)).toBeUndefined();
});
