import { isWaterType, roadOf, terrainTypeOf } from '@portalspace/dats';
import { noise } from '@portalspace/kit/maths';
import { type Grid, neighboursOf, spotOf, vertexAt } from './grid.ts';
import { HEIGHT_TABLE } from './ground-types.ts';
import type { Layout, Site, Spot } from './layout.ts';
import { distanceTo, reachTo } from './relief.ts';

/** Over a cell's 24 m both ways at once this is 47 degrees, and a body walks up 48. */
const RISE_METERS_MAX = 18;

export const isOnSite = (sites: Site[], { x, y }: Spot): boolean =>
  sites.some((site) => reachTo(site, x, y) <= site.plan.levelMeters);

export const isWet = (grid: Grid, vertex: number): boolean => isWaterType(terrainTypeOf(grid.words[vertex]));

/** Metres, made dearer by climbing and by rough going. Water and gardens are crossed only if nothing else will do. */
function stepCost({ seed, sites }: Layout, grid: Grid, from: number, to: number): number {
  const { x, y } = spotOf(grid, to);
  const run = distanceTo(spotOf(grid, from), x, y);
  if (roadOf(grid.words[to])) return run;
  const isBarred = isWet(grid, to) || isOnSite(sites, { x, y });
  const slope = (HEIGHT_TABLE[grid.heights[to]] - HEIGHT_TABLE[grid.heights[from]]) / run;
  return run * (1 + 1.5 * noise(seed + 11, x / 80, y / 80) + 25 * slope * slope + (isBarred ? 100 : 0));
}

/** A*, over a few thousand vertices at most. */
function findRoute(layout: Layout, grid: Grid, start: number, goal: number): number[] {
  const { x, y } = spotOf(grid, goal);
  const reached = new Map([[start, { cost: 0, from: start }]]);
  const open = new Map([[start, 0]]);
  for (;;) {
    let [vertex, least] = [start, Infinity];
    for (const [candidate, estimate] of open) if (estimate < least) [vertex, least] = [candidate, estimate];
    if (vertex === goal) break;
    open.delete(vertex);
    for (const next of neighboursOf(grid, vertex)) {
      const cost = (reached.get(vertex)?.cost ?? 0) + stepCost(layout, grid, vertex, next);
      if (cost >= (reached.get(next)?.cost ?? Infinity)) continue;
      reached.set(next, { cost, from: vertex });
      open.set(next, cost + distanceTo(spotOf(grid, next), x, y));
    }
  }
  const route = [goal];
  while (route[0] !== start) route.unshift(reached.get(route[0])?.from ?? start);
  return route;
}

/** Cuts down the ground along a route until none of it is too steep to walk. Sites stay as they are. */
function grade({ sites }: Layout, grid: Grid, route: number[]): void {
  const { heights, side } = grid;
  const verge = new Set(route.flatMap((vertex) => neighboursOf(grid, vertex)));
  const movable = [...verge].filter((vertex) => !isOnSite(sites, spotOf(grid, vertex)));
  const isTooHigh = (vertex: number): boolean =>
    [vertex - side, vertex + side, vertex - 1, vertex + 1].some(
      (other) => verge.has(other) && HEIGHT_TABLE[heights[vertex]] - HEIGHT_TABLE[heights[other]] > RISE_METERS_MAX,
    );
  for (let high = movable.filter(isTooHigh); high.length > 0; high = movable.filter(isTooHigh)) {
    for (const vertex of high) heights[vertex]--;
  }
}

const streetsOf = (grid: Grid, { x, y, plan }: Site): number[][] =>
  plan.streets.map((street) => street.map(([east, north]) => vertexAt(grid, x + east, y + north)));

function gateTowards(grid: Grid, site: Site, { x, y }: Spot): number {
  const gates = streetsOf(grid, site).map((street) => street[street.length - 1]);
  return gates.toSorted((a, b) => distanceTo(spotOf(grid, a), x, y) - distanceTo(spotOf(grid, b), x, y))[0];
}

/** Paves every site's streets, and a road from the town to each other site and to each of the given vertices. */
export function layRoads(layout: Layout, grid: Grid, landmarks: number[]): void {
  const pave = (route: number[]): void => {
    for (const vertex of route) if (!isWet(grid, vertex)) grid.words[vertex] |= 1;
  };
  const [town, ...others] = layout.sites;
  for (const site of layout.sites) streetsOf(grid, site).forEach(pave);
  for (const goal of [...others.map((site) => gateTowards(grid, site, town)), ...landmarks]) {
    const route = findRoute(layout, grid, gateTowards(grid, town, spotOf(grid, goal)), goal);
    grade(layout, grid, route);
    pave(route);
  }
}
