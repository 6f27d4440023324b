import { isWaterType, roadOf, terrainTypeOf } from '@portalspace/dats';
import { describe, expect, test } from 'vitest';
import { type Grid, neighboursOf, spotOf, vertexAt } from '../src/land/grid.ts';
import { GROUNDS } from '../src/land/ground-types.ts';
import { shapeIsland } from '../src/land/island.ts';
import { layOut } from '../src/land/layout.ts';
import { SITE_PLANS } from '../src/sites/plans.ts';

function islandOf(seed: number, size: number) {
  const layout = layOut(seed, size, SITE_PLANS);
  return { ...layout, ...shapeIsland(layout, () => {}) };
}

const isDry = (word: number) => !isWaterType(terrainTypeOf(word));

function spread(grid: Grid, start: number, isOpen: (word: number) => boolean) {
  const reached = new Set([start]);
  for (const vertex of reached)
    for (const next of neighboursOf(grid, vertex)) if (isOpen(grid.words[next])) reached.add(next);
  return reached;
}

const SEEDS = [0, 1, 42, 0x80000000, 0xffffffff];
const CASES = [...SEEDS.map((seed) => [seed, 16]), ...[1, 2, 3, 4, 5, 6, 8, 11, 15, 24].map((size) => [size, size])];

describe.each(CASES)('seed %i at size %i', (seed, size) => {
  const { grid, sites, landmarks } = islandOf(seed, size);

  test('each site has a landblock of its own, and level, dry ground', () => {
    expect(sites[0].landblock).toBe(0xa9b4);
    expect(new Set(sites.map(({ landblock }) => landblock)).size).toBe(size === 1 || size === 3 ? 1 : 4);
    for (const { x, y, plan } of sites) {
      const under = [...grid.words.keys()].filter((vertex) => {
        const spot = spotOf(grid, vertex);
        return Math.max(Math.abs(spot.x - x), Math.abs(spot.y - y)) <= plan.levelMeters;
      });
      expect(new Set(under.map((vertex) => grid.heights[vertex])).size).toBe(1);
      expect(under.every((vertex) => isDry(grid.words[vertex]))).toBe(true);
    }
  });

  test('roads lead from the town to every site and landmark', () => {
    const [town, ...others] = sites.map(({ x, y, plan }) =>
      vertexAt(grid, x + plan.streets[0][0][0], y + plan.streets[0][0][1]),
    );
    const paved = spread(grid, town, (word) => roadOf(word) !== 0);
    expect(
      [...others, ...Array.from(landmarks.values(), ({ vertex }) => vertex)].filter((vertex) => !paved.has(vertex)),
    ).toEqual([]);
  });

  test('the outermost landblocks, or the edge of a tiny world, are all sea', () => {
    const rim = size >= 3 ? 8 : 0;
    const isOuter = (index: number) => index <= rim || index >= grid.side - 1 - rim;
    const ring = grid.words.filter(
      (_, vertex) => isOuter(vertex % grid.side) || isOuter(Math.floor(vertex / grid.side)),
    );
    expect(ring.some(isDry)).toBe(false);
  });
});

test.each(SEEDS)('an island of the default size has beach, lake, forest, meadow and snow (seed %i)', (seed) => {
  const { grid, landmarks } = islandOf(seed, 16);
  const { sand, lake, forest, meadow, snow } = GROUNDS;
  expect([...new Set(grid.words.map(terrainTypeOf))]).toEqual(
    expect.arrayContaining([sand, lake, forest, meadow, snow].map(({ type }) => type)),
  );
  expect([...landmarks.keys()]).toEqual(['peak', 'lake', 'beach', 'forest']);
});

test('another seed gives another island', () => {
  expect(islandOf(1, 8).grid.heights).not.toEqual(islandOf(2, 8).grid.heights);
});

test.each([100, 200, 254, 255])('a world of size %i fits on the map, with its sites inside the ring of sea', (size) => {
  const { firstColumn, firstRow, sites, land } = layOut(1, size, SITE_PLANS);
  expect(Math.min(firstColumn, firstRow)).toBeGreaterThanOrEqual(0);
  expect(Math.max(firstColumn, firstRow) + size).toBeLessThanOrEqual(255);
  expect(Math.max(...sites.map(({ x, y }) => Math.hypot(x - land.x, y - land.y)))).toBeLessThan(0.7 * land.radius);
});
