import { CELL_METERS, lerp, terrainTypeOf, terrainWord } from '@portalspace/world';
import { length2, ramp } from '../maths.ts';
import { coverAt } from './cover.ts';
import { createGrid, type Grid, neighboursOf, spotOf, vertexAt } from './grid.ts';
import { GROUNDS, GROWTHS, HEIGHT_TABLE, heightByteOf } from './ground-types.ts';
import type { Layout } from './layout.ts';
import { distanceTo, inlandAt, lakeDistanceAt, naturalHeightAt, reachTo, SHORE_METERS } from './relief.ts';
import { isWet, layRoads } from './roads.ts';

/** A site's level ground eases back into the hills over this distance. */
const TERRACE_METERS = 130;
/** Landmarks are looked for this far from the town. */
const OUTING_METERS = 1200;

export interface Island {
  grid: Grid;
  /** Dry vertices worth a walk, by name. A small island lacks some. */
  landmarks: Map<string, number>;
}

function levelledHeightAt(layout: Layout, levels: number[], x: number, y: number, inland: number): number {
  const natural = naturalHeightAt(layout, x, y, inland);
  let height = natural;
  for (let i = 0; i < levels.length; i++) {
    const beyond = reachTo(layout.sites[i], x, y) - layout.sites[i].plan.levelMeters;
    if (beyond <= 0) return levels[i];
    if (beyond < TERRACE_METERS) height = lerp(levels[i], height, ramp(0, TERRACE_METERS, beyond));
  }
  if (height === natural) return natural;
  return lerp(natural, height, ramp(SHORE_METERS, 2 * SHORE_METERS, Math.min(inland, lakeDistanceAt(layout, x, y))));
}

function slopeAt({ side, heights }: Grid, vertex: number): number {
  const rise = (step: number): number =>
    HEIGHT_TABLE[heights[vertex + step] ?? 0] - HEIGHT_TABLE[heights[vertex - step] ?? 0];
  return length2(rise(side), rise(1)) / (2 * CELL_METERS);
}

function findLandmarks({ sites: [town] }: Layout, grid: Grid): Map<string, number> {
  const distanceOf = (vertex: number): number => {
    const { x, y } = spotOf(grid, vertex);
    return distanceTo(town, x, y);
  };
  const nearby: number[] = [];
  for (let vertex = 0; vertex < grid.words.length; vertex++) {
    if (!isWet(grid, vertex) && distanceOf(vertex) < OUTING_METERS) nearby.push(vertex);
  }
  nearby.sort((a, b) => distanceOf(a) - distanceOf(b));
  const is = (ground: { type: number }) => (vertex: number) => terrainTypeOf(grid.words[vertex]) === ground.type;
  const wild = nearby.filter((vertex) => distanceOf(vertex) > 1.5 * town.plan.levelMeters);
  const found = {
    peak: wild.toSorted((a, b) => grid.heights[b] - grid.heights[a]).find((vertex) => grid.heights[vertex] > 100),
    lake: wild.find((vertex) => neighboursOf(grid, vertex).some(is(GROUNDS.lake))),
    beach: wild.find((vertex) => neighboursOf(grid, vertex).some(is(GROUNDS.shallows))),
  };
  return new Map(Object.entries(found).flatMap(([name, vertex]) => (vertex === undefined ? [] : [[name, vertex]])));
}

export function shapeIsland(layout: Layout, onProgress: (fraction: number) => void): Island {
  const grid = createGrid(layout);
  const { side, heights, words } = grid;
  const inlands = new Float32Array(heights.length);
  const levels = layout.sites.map(({ x, y }) => naturalHeightAt(layout, x, y, inlandAt(layout, x, y)));
  for (let vertex = 0; vertex < heights.length; vertex++) {
    const { x, y } = spotOf(grid, vertex);
    inlands[vertex] = inlandAt(layout, x, y);
    heights[vertex] = heightByteOf(levelledHeightAt(layout, levels, x, y, inlands[vertex]));
    if (vertex % side === 0) onProgress((0.7 * vertex) / heights.length);
  }
  for (let vertex = 0; vertex < heights.length; vertex++) {
    const { x, y } = spotOf(grid, vertex);
    const survey = { x, y, z: HEIGHT_TABLE[heights[vertex]], inland: inlands[vertex], slope: slopeAt(grid, vertex) };
    const [ground, growth] = coverAt(layout, survey);
    words[vertex] = terrainWord(GROUNDS[ground].type, GROWTHS.indexOf(growth), 0);
    if (vertex % side === 0) onProgress(0.7 + (0.3 * vertex) / heights.length);
  }
  const landmarks = findLandmarks(layout, grid);
  layRoads(layout, grid, [...landmarks.values()]);
  return { grid, landmarks };
}

/** Exact at a vertex, and anywhere on a site's level ground. */
export const heightNear = (grid: Grid, x: number, y: number): number =>
  HEIGHT_TABLE[grid.heights[vertexAt(grid, x, y)]];
