import { CELL_METERS, headingOf, lerp } from '@portalspace/space';
import { roadOf, terrainTypeOf, terrainWord } from '@portalspace/dats';
import { length2, ramp, steps } from '@portalspace/kit/maths';
import { coverAt } from './cover.ts';
import { createGrid, type Grid, neighboursOf, spotOf, vertexAt } from './grid.ts';
import { GROUNDS, GROWTHS, HEIGHT_TABLE, heightByteOf } from './ground-types.ts';
import type { Layout, Spot } from './layout.ts';
import { distanceTo, inlandAt, lakeDistanceAt, naturalHeightAt, reachTo, SHORE_METERS } from './relief.ts';
import { isOnSite, isWet, layRoads } from './roads.ts';

/** A site's level ground eases back into the hills over this distance. */
const TERRACE_METERS = 130;
/** Landmarks are looked for this far from the town. */
const OUTING_METERS = 1200;
const PEAK_METERS_MIN = 70;
const CROWN_CELLS = 4;
const CROWN_SLOPE = 0.3;
const GLADE_SLOPE_MAX = 0.08;

/** A dry vertex that is worth a walk, and the way to look from it. */
export interface Landmark {
  vertex: number;
  heading: number;
}

export interface Island {
  grid: Grid;
  /** By name. A small island lacks some. */
  landmarks: Map<string, Landmark>;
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

function findLandmarks({ sites }: Layout, grid: Grid): Map<string, Landmark> {
  const [town] = sites;
  const nearby: { vertex: number; meters: number }[] = [];
  for (let vertex = 0; vertex < grid.words.length; vertex++) {
    const { x, y } = spotOf(grid, vertex);
    const meters = distanceTo(town, x, y);
    if (meters > OUTING_METERS || isWet(grid, vertex)) continue;
    if (sites.every((site) => reachTo(site, x, y) > site.plan.levelMeters + CELL_METERS))
      nearby.push({ vertex, meters });
  }
  const nearestFirst = nearby.toSorted((a, b) => a.meters - b.meters).map(({ vertex }) => vertex);
  const facing = (vertex: number, { x, y }: Spot): Landmark => {
    const from = spotOf(grid, vertex);
    return { vertex, heading: headingOf(x - from.x, y - from.y) };
  };
  const shoresOf = ({ type }: { type: number }): Landmark[] =>
    nearestFirst.flatMap((vertex) => {
      const water = [grid.side, -grid.side, 1, -1]
        .map((step) => vertex + step)
        .find((next) => terrainTypeOf(grid.words[next]) === type);
      return water === undefined ? [] : facing(vertex, spotOf(grid, water));
    });
  const summits = nearestFirst.filter((vertex) => HEIGHT_TABLE[grid.heights[vertex]] > PEAK_METERS_MIN);
  const isWooded = (vertex: number): boolean => terrainTypeOf(grid.words[vertex]) === GROUNDS.forest.type;
  const glades = nearestFirst.filter((vertex) => isWooded(vertex) && neighboursOf(grid, vertex).every(isWooded));
  const found = {
    peak: summits.toSorted((a, b) => grid.heights[b] - grid.heights[a]).map((vertex) => facing(vertex, town)),
    lake: shoresOf(GROUNDS.lake),
    beach: shoresOf(GROUNDS.shallows),
    forest: glades.filter((vertex) => slopeAt(grid, vertex) < GLADE_SLOPE_MAX).map((vertex) => facing(vertex, town)),
  };
  return new Map(Object.entries(found).flatMap(([name, [best]]) => (best ? [[name, best]] : [])));
}

/** Grading cuts the summit down. The highest point left on its road takes its place, and the crags around give way. */
function crown({ sites }: Layout, grid: Grid, cut: number): number {
  const { heights, words } = grid;
  const around = (center: number): number[] =>
    steps(-CROWN_CELLS, CROWN_CELLS, 1)
      .flatMap((east) => steps(-CROWN_CELLS, CROWN_CELLS, 1).map((north) => center + east * grid.side + north))
      .filter((vertex) => vertex in words && !isOnSite(sites, spotOf(grid, vertex)));
  const summit = around(cut).reduce((best, it) => (roadOf(words[it]) && heights[it] > heights[best] ? it : best), cut);
  for (const vertex of around(summit).filter((other) => other !== summit)) {
    const { x, y } = spotOf(grid, vertex);
    const meters = HEIGHT_TABLE[heights[summit]] - CROWN_SLOPE * distanceTo(spotOf(grid, summit), x, y);
    heights[vertex] = Math.min(heights[vertex], heightByteOf(meters));
  }
  return summit;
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
  layRoads(
    layout,
    grid,
    Array.from(landmarks.values(), ({ vertex }) => vertex),
  );
  const peak = landmarks.get('peak');
  if (peak) peak.vertex = crown(layout, grid, peak.vertex);
  return { grid, landmarks };
}

/** Exact at a vertex, and anywhere on a site's level ground. */
export const heightNear = (grid: Grid, x: number, y: number): number =>
  HEIGHT_TABLE[grid.heights[vertexAt(grid, x, y)]];
