import { footprintOf } from '@portalspace/plans';
import {
  besideLine,
  boundsAround,
  chunkAt,
  chunksWithin,
  createPacer,
  directionOfLine,
  lengthOfLine,
  lerp,
  metersBetween,
  metersFromPad,
  nearestOnLine,
  type Point,
  type RoadWork,
  type Spot,
} from '@portalspace/space';
import { describe, expect, test } from 'vitest';
import { createLand, type Shape, shapeOf } from '../src/index.ts';
import { createRoads } from '../src/roads/index.ts';

const pace = createPacer();

function open(shape: Partial<Shape>, pause?: () => void) {
  const land = createLand(shapeOf(shape));
  const roads = createRoads(land, pause);
  /** On the ground's 2 m squares. */
  async function groundUnder(points: readonly Point[], works: RoadWork[] = []) {
    const heights = [];
    for (let at = 0; at < points.length; at += 16) {
      const built = await roads.worksIn(boundsAround(points[at], 140), pace, works);
      const vertex = (x: number, y: number) => built!.shape(x, y, land.heightAt(x, y), 0);
      for (const { x, y } of points.slice(at, at + 16)) {
        const [west, south] = [2 * Math.floor(x / 2), 2 * Math.floor(y / 2)];
        const along = (north: number) => lerp(vertex(west, north), vertex(west + 2, north), (x - west) / 2);
        heights.push(lerp(along(south), along(south + 2), (y - south) / 2));
      }
    }
    return heights;
  }
  return { land, roads, map: roads.map, groundUnder };
}

const gradesOf = (points: readonly Point[]) =>
  points.slice(1).map((point, at) => Math.abs(point.z - points[at].z) / metersBetween(point, points[at]));

/** The first point on a line east from the planet's middle that passes a test. */
function seek(passes: (spot: Spot) => boolean) {
  const spot = { x: 20e6, y: 20e6 };
  while (!passes(spot)) spot.x += 5000;
  return spot;
}

test.each([7, 8])('roads and towns are the same in any order of loading (seed %i)', async (seed) => {
  const [first, second] = [open({ seed }), open({ seed })];
  const { spawn } = first.roads.start();
  const chunks = [...chunksWithin(boundsAround(spawn, 450))];
  const load = async ({ roads }: typeof first, chunk: number) => [
    await roads.furnish(chunk, {}, pace),
    await roads.sitesIn(chunk),
  ];
  await second.map.roadsIn(boundsAround({ x: spawn.x + 4000, y: spawn.y - 2500 }, 100));
  const atOnce = await Promise.all(chunks.toReversed().map((chunk) => load(second, chunk)));
  for (const chunk of chunks) expect(JSON.stringify(await load(first, chunk))).toBe(JSON.stringify(atOnce.pop()));
  const area = boundsAround(spawn, 3500);
  const roads = await first.map.roadsIn(area);
  expect(JSON.stringify(await second.map.roadsIn(area))).toBe(JSON.stringify(roads));

  // The ground on a border is the same from both sides.
  for (const { x, y } of roads.find(({ kind }) => kind === 'highway')!.points.filter((_, at) => at % 40 === 0)) {
    const west = await first.roads.worksIn({ minX: x - 192, maxX: x, minY: y - 96, maxY: y + 96 }, pace);
    const east = await second.roads.worksIn({ minX: x, maxX: x + 768, minY: y - 100, maxY: y + 668 }, pace);
    const edgeOf = (works: typeof west) =>
      Array.from({ length: 96 }, (_, at) => y - 96 + 2 * at).map((north) =>
        works!.shape(x, north, first.land.heightAt(x, north), 0),
      );
    expect(edgeOf(east)).toEqual(edgeOf(west));
  }
});

test.each([1, 2, 3])('every town on a landmass is reached by its roads (seed %i)', async (seed) => {
  const { land, map, roads } = open({ seed, continents: 30, land: 0.4 });
  const middle = roads.start().spawn;
  // Landmasses are found with no help from the roads, by flooding a fine grid.
  const [side, meters] = [200, 130];
  const bounds = boundsAround(middle, (side * meters) / 2);
  const isDry = Array.from(
    { length: side * side },
    (_, at) => land.heightAt(bounds.minX + meters * (at % side), bounds.minY + meters * Math.floor(at / side)) > 0,
  );
  const cellOf = ({ x, y }: Spot) =>
    Math.floor((x - bounds.minX) / meters) + side * Math.floor((y - bounds.minY) / meters);
  let towns = await map.townsIn(bounds);
  let joined = 0;
  while (towns.length > 0) {
    const [first, ...rest] = towns;
    const mass = new Set([cellOf(first.position)]);
    for (const at of mass)
      for (const next of [at - side, at + side, at % side > 0 ? at - 1 : -1, at % side < side - 1 ? at + 1 : -1])
        if (isDry[next]) mass.add(next);
    for (const { position } of rest.filter((town) => mass.has(cellOf(town.position)))) {
      const route = (await map.route(first.position, position))!;
      expect(metersBetween(route[0], first.position) + metersBetween(route.at(-1)!, position)).toBeLessThan(3);
      expect(Math.max(...route.slice(1).map((point, at) => metersBetween(point, route[at])))).toBeLessThanOrEqual(8);
      expect(Math.max(...gradesOf(route))).toBeLessThan(0.125);
      joined++;
    }
    towns = rest.filter((town) => !mass.has(cellOf(town.position)));
  }
  expect(isDry).toContain(false);
  expect(joined).toBeGreaterThan(3);
});

test('there is no route to another landmass, to the open sea, off the planet or over 150 km', async () => {
  let pauses = 0;
  const { land, map, roads } = open({ seed: 4, continents: 40, land: 0.2 }, () => {
    pauses++;
  });
  const { spawn } = roads.start();
  const sea = seek(({ x, y }) =>
    [-6000, 0, 6000].every((east) => [-6000, 0, 6000].every((north) => land.heightAt(x + east, y + north) < -50)),
  );
  for (const to of [sea, { x: -5, y: 5 }, { x: spawn.x + 150_001, y: spawn.y }])
    expect(await map.route(spawn, to)).toBeUndefined();
  const towns = await map.townsIn(boundsAround(spawn, 50_000));
  const farthest = towns.toSorted((a, b) => metersBetween(b.position, spawn) - metersBetween(a.position, spawn))[0];
  expect(await map.route(spawn, farthest.position)).toBeUndefined();
  expect(pauses).toBeGreaterThan(10);
});

test.each([5, 7])(
  'in mountains, lanes keep to the grade on the ground itself, and bend smoothly (seed %i)',
  async (seed) => {
    const { land, map, roads, groundUnder } = open({ seed });
    const peak = seek(({ x, y }) => land.heightAt(x, y) > 1100);
    const highways = (await map.roadsIn(boundsAround(peak, 8000))).filter(({ kind }) => kind === 'highway');
    const steepest = highways.toSorted((a, b) => lengthOfLine(b.points) - lengthOfLine(a.points)).slice(0, 4);
    expect(Math.max(...steepest.flatMap(({ points }) => gradesOf(points)))).toBeGreaterThan(0.11);
    for (const { points } of highways) {
      expect(Math.max(...gradesOf(points))).toBeLessThan(0.121);
      const bends = points
        .slice(1)
        .map((_, at) => metersBetween(directionOfLine(points, at), directionOfLine(points, at + 1)));
      expect(6 / Math.max(...bends)).toBeGreaterThan(12);
    }
    for (const lane of steepest.flatMap(({ points }) => [besideLine(points, 3), besideLine(points, -3)])) {
      const heights = await groundUnder(lane);
      expect(Math.max(...gradesOf(lane))).toBeLessThan(0.15);
      for (const [at, { x, y, z }] of lane.entries()) {
        expect(heights[at]).toBeLessThan(z + 0.04);
        if (heights[at] > z - 0.04 || at % 8 > 0) continue;
        const [surfaces] = (await roads.furnish(chunkAt(x, y), {}, pace)).scenery!;
        expect((await roads.models.loadCollision(surfaces.modelId, pace))!.triangles.length).toBeGreaterThan(0);
      }
    }
  },
);

test.each([7, 9])(
  'players start in a city whose houses stand clear of its streets and of each other (seed %i)',
  async (seed) => {
    const { map, roads } = open({ seed });
    const { spawn, places } = roads.start();
    const towns = (await map.townsIn(boundsAround(spawn, 25_000))).toSorted(
      (a, b) => metersBetween(a.position, spawn) - metersBetween(b.position, spawn),
    );
    expect(towns[0].size).toBe('city');
    expect([...places.keys()].slice(0, 15).toSorted()).toEqual(
      towns
        .slice(0, 15)
        .map(({ name }) => name)
        .toSorted(),
    );
    expect(new Set(towns.map(({ size }) => size)).size).toBe(4);
    for (const town of towns) expect(map.findTown(town.name.toUpperCase(), spawn)).toEqual(town);
    expect(map.findTown('Nowhere', spawn)).toBeUndefined();

    const area = boundsAround(towns[0].position, towns[0].radius);
    const { roads: streets, doors, pavements } = await map.streetsIn(area);
    const pads = (await Promise.all([...chunksWithin(area)].map(roads.sitesIn))).flat().map(footprintOf);
    expect(pads.length).toBeGreaterThan(400);
    expect(new Set(doors.map(({ address }) => address)).size).toBe(pads.length);
    const points = streets.flatMap((street) => street.points);
    for (const pad of pads) {
      const isNear = (spot: Spot) => metersBetween(spot, pad) < 25;
      expect(Math.min(...points.filter(isNear).map(({ x, y }) => metersFromPad(pad, x, y)))).toBeGreaterThan(8.5);
      for (const other of pads.filter((each) => each !== pad && isNear(each)))
        expect(metersFromPad(pad, other.x, other.y)).toBeGreaterThan(Math.min(other.width, other.depth) / 2);
    }
    const reached = new Set([pavements[0].from]);
    for (const end of reached)
      for (const { from, to } of pavements) if (from === end || to === end) reached.add(from).add(to);
    expect(reached.size).toBe(new Set(pavements.flatMap(({ from, to }) => [from, to])).size);
  },
);

describe("builders' roads", () => {
  const { map, roads, groundUnder } = open({ seed: 7 });
  const { spawn, places } = roads.start();
  const next = [...places.values()][1];
  const edited = (...works: RoadWork[]) => works;
  const removalOf = (removes: string): RoadWork => ({ kind: 'road', removes, points: [] });

  test('a town whose highways are removed is cut off, until a road is drawn to it', async () => {
    const near = await map.roadsIn(boundsAround(spawn, 500));
    const removals = near.filter(({ kind }) => kind === 'highway').map(({ id }) => removalOf(id));
    const before = (await map.route(spawn, next))!;
    expect(await map.route(spawn, next, edited(...removals))).toBeUndefined();

    const kept = before.filter((point) => metersBetween(point, spawn) > 300);
    const far = await map.roadsIn(boundsAround(next, 60));
    const ends = [near, far].map(
      (some, end) =>
        some
          .filter(({ kind }) => kind !== 'highway')
          .map(({ points }) => nearestOnLine(points, end ? spawn : next))
          .toSorted((a, b) => a.meters - b.meters)[0].point,
    );
    const bend = kept[kept.length >> 1];
    const drawn: RoadWork = {
      kind: 'road',
      width: 6,
      points: [
        [ends[0].x, ends[0].y],
        [bend.x + 300, bend.y + 300],
        [ends[1].x, ends[1].y],
      ],
    };
    const route = (await map.route(spawn, next, edited(...removals, drawn)))!;
    expect(nearestOnLine(route, { x: bend.x + 300, y: bend.y + 300 }).meters).toBeLessThan(1);
    expect(Math.max(...gradesOf(route))).toBeLessThan(0.15);
    const heights = await groundUnder(route, [...removals, drawn]);
    expect(route.filter(({ z }, at) => Math.abs(heights[at] - z) > 0.15).length).toBeLessThan(route.length / 20);
    expect(await map.route(spawn, next)).toEqual(before);
  });

  test('a road drawn across a highway makes a level junction with it', async () => {
    const { points, id } = (await map.roadsIn(boundsAround(spawn, 500))).find(({ kind }) => kind === 'highway')!;
    const at = points.length >> 1;
    const [left, right] = [-150, 150].map((meters) => besideLine(points, meters)[at]);
    const drawn: RoadWork = { kind: 'road', points: [left, right].map(({ x, y }) => [x, y]) };
    const met = await map.roadsIn(boundsAround(points[at], 20), edited(drawn));
    expect(met.map(({ kind }) => kind).toSorted()).toEqual(['built', 'built', 'highway', 'highway']);
    expect(met.filter(({ from, to }) => [from, to].some((end) => end.startsWith(`${id}@`)))).toHaveLength(4);
    const route = (await map.route(left, spawn, edited(drawn)))!;
    expect(metersBetween(route[0], left)).toBeLessThan(1);
    expect(await groundUnder(points, [drawn])).toEqual(
      await groundUnder(points).then((heights) => heights.map((z) => expect.closeTo(z, 1))),
    );
  });
});
