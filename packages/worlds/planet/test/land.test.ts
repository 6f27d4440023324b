import { chunkAt, chunksAround, createRandom } from '@portalspace/space';
import { expect, test } from 'vitest';
import { CLIMATES, createLand, createPlanet, createSpot, PLANET_METERS, type Shape, shapeOf } from '../src/index.ts';
import { createDrainage, NODE_METERS } from '../src/land/drainage.ts';
import { createFields } from '../src/land/fields.ts';

const landOf = (shape: Partial<Shape>) => createLand(shapeOf(shape));

function pointsOf(seed: number, count: number) {
  const random = createRandom(seed);
  return Array.from({ length: count }, () => [PLANET_METERS * random(), PLANET_METERS * random()] as const);
}

/** Follows some rivers from where they rise to where they end, with a point every 48 m or so. */
function riversOf(seed: number, count: number) {
  const shape = shapeOf({ seed, continents: 120 });
  const fields = createFields(shape);
  const [nodeAt, warped] = [createDrainage(shape, fields), { u: 0, v: 0 }];
  /** The point of the map that lies at a point of the lattice, found from one nearby. */
  function unwarp(u: number, v: number, [x, y]: number[]) {
    for (let step = 0; step < 400; step++) {
      fields.warp(x, y, 0, warped);
      if (Math.hypot(u - warped.u, v - warped.v) < 0.05) return [x, y];
      [x, y] = [x + 0.3 * (u - warped.u), y + 0.3 * (v - warped.v)];
    }
    return undefined;
  }
  const starts = pointsOf(seed, 1500)
    .map((point) => point.map((meters) => 10_000 + (Math.round(meters) % 300)))
    .filter(([column, row]) => nodeAt(0, column, row).z > 30 && nodeAt(0, column, row).order >= 1.5);
  const rivers = starts.slice(0, count).map(([column, row]) => {
    const points: number[][] = [];
    for (let node = nodeAt(0, column, row); node.z > 0; node = nodeAt(0, (column += node.east), (row += node.north))) {
      for (let way = 0; way < 1; way += 1 / 32) {
        const [u, v] = [column + way * node.east, row + way * node.north].map((line) => line * NODE_METERS);
        const point = unwarp(u, v, points.at(-1) ?? [u, v]);
        if (point) points.push(point);
      }
      expect(points.length).toBeLessThan(1e5);
    }
    return { points, mouth: unwarp(column * NODE_METERS, row * NODE_METERS, points.at(-1)!)! };
  });
  return { land: createLand(shape), rivers };
}

test.each([1, 7])('rivers hold water all the way, never run uphill, and end in the sea (seed %i)', (seed) => {
  const { land, rivers } = riversOf(seed, 6);
  expect(rivers).toHaveLength(6);
  for (const { points, mouth } of rivers) {
    const levels = points.map(([x, y]) => land.waterAt(x, y));
    expect(Math.min(...levels)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...levels.slice(1).map((level, at) => level - levels[at]))).toBeLessThan(0.05);
    expect(land.waterAt(mouth[0], mouth[1])).toBe(0);
  }
});

test('rivers and lakes lie between banks, and the ground has no step', () => {
  const { land, rivers } = riversOf(7, 6);
  const [spot, before] = [createSpot(), createSpot()];
  let [widest, wall, steepest] = [0, 0, 0];
  for (const [x, y] of rivers.flatMap(({ points }) => points.filter((_, at) => at % 32 === 0).slice(0, 25))) {
    land.sample(x - 701, y, 0, spot);
    for (let east = -700; east < 700; east++) {
      Object.assign(before, spot);
      land.sample(x + east, y, 0, spot);
      if (spot.bank < 0) widest = Math.max(widest, spot.halfWidth);
      if (before.water > before.z && spot.water > spot.z) wall = Math.max(wall, Math.abs(spot.water - before.water));
      else wall = Math.max(wall, spot.water - spot.z, before.water - before.z);
      steepest = Math.max(steepest, Math.abs(spot.z - before.z));
    }
  }
  expect(widest).toBeGreaterThan(150);
  expect(wall).toBeLessThan(2);
  expect(steepest).toBeLessThan(6);
});

test('it has seas, lowlands, mountains and every climate, and settings change how much of each', () => {
  const points = pointsOf(1, 1000);
  function measure(shape: Partial<Shape>, spacingMeters = 6000) {
    const land = landOf({ seed: 7, ...shape });
    const dry = points.map(([x, y]) => ({ x, y, z: land.heightAt(x, y, spacingMeters) })).filter(({ z }) => z > 0);
    const climates = dry.map(({ x, y, z }) => land.climateAt(x, y, z));
    const shareOf = (climate: string) => climates.filter((each) => each === climate).length / dry.length;
    const low = dry.filter(({ z }) => z < 300).length / dry.length;
    return { land: dry.length / points.length, low, highest: Math.max(...dry.map(({ z }) => z)), climates, shareOf };
  }
  const usual = measure({}, 0);
  expect(new Set(usual.climates)).toEqual(new Set(CLIMATES));
  expect([usual.land, measure({ land: 0.2 }).land, measure({ land: 0.85 }).land]).toEqual(
    [0.5, 0.2, 0.85].map((share) => expect.closeTo(share, 0.8)),
  );
  expect(usual.low).toBeGreaterThan(0.5);
  expect(usual.highest).toBeGreaterThan(1000);
  const plain = measure({ mountains: 0, rain: -1, warmth: 15 });
  expect(plain.highest).toBeLessThan(700);
  expect(plain.shareOf('desert')).toBeGreaterThan(0.9);
});

test.each([{}, { land: 0.9, sea: -40 }])('the edge is a shore on every side (%o)', (shape) => {
  const land = landOf({ seed: 3, ...shape });
  const sides = pointsOf(2, 40).flatMap(([along]) =>
    [0, PLANET_METERS].flatMap((edge) => [
      [edge, along],
      [along, edge],
    ]),
  );
  for (const [x, y] of sides) expect(land.waterAt(x, y) - land.heightAt(x, y)).toBeGreaterThan(5);
  expect(pointsOf(2, 40).some(([along]) => land.heightAt(15_000, along) > 0)).toBe(true);
});

test.each([
  ['middle', 19_988_200, 19_984_950],
  ['far corner', 39_700_000, 39_900_000],
])('in the %s, neighbours meet exactly, in any order of loading', async (_, x, y) => {
  const open = () => createPlanet({ type: 'planet', version: 1, seed: 7, land: 0.9 }).source;
  const [one, other] = [open(), open()];
  const keys = chunksAround(chunkAt(x, y), 1).slice(0, 5);
  const chunks = await Promise.all(keys.map((key) => one.loadChunk(key)));
  for (const [at, key] of [...keys.entries()].toReversed()) {
    await other.loadGround(chunkAt(...pointsOf(at, 1)[0]));
    expect(JSON.stringify(await other.loadChunk(key)) === JSON.stringify(chunks[at])).toBe(true);
  }
  const heights = new Map<string, number>();
  for (const { west, south, rows, heights: own } of chunks.map(({ ground }) => ground!.exact!)) {
    own.forEach((z, at) => {
      const place = `${west + 2 * Math.floor(at / (rows + 1))} ${south + 2 * (at % (rows + 1))}`;
      if (heights.has(place)) expect(z).toBe(heights.get(place));
      heights.set(place, z);
    });
  }
  expect(heights.size).toBe(5 * 97 * 97 - 4 * 97);
});
