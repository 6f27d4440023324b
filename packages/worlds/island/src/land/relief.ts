import { clamp, lerp } from '@portalspace/space';
import { fractalNoise, length2, noise, ramp } from '@portalspace/kit/maths';
import type { Disc, Layout, Spot } from './layout.ts';

/** Water is paint on the ground, so the ground stays level for one vertex beyond it, lest it climb the bank. */
export const SHORE_METERS = 34;
const LAKE_LEVEL_METERS = 9;
const MOUNTAIN_METERS = 290;
/** Within this of the town the land is as the layout says. Beyond it, a large island grows ranges and seas of its own. */
const HOMELAND_METERS = 1500;

export const distanceTo = (spot: Spot, x: number, y: number): number => length2(x - spot.x, y - spot.y);
/** The distance that makes squares of circles. */
export const reachTo = (spot: Spot, x: number, y: number): number =>
  Math.max(Math.abs(x - spot.x), Math.abs(y - spot.y));

function distanceToSegment(from: Spot, to: Spot, x: number, y: number): number {
  const east = to.x - from.x;
  const north = to.y - from.y;
  const t = clamp(((x - from.x) * east + (y - from.y) * north) / (east * east + north * north || 1), 0, 1);
  return length2(x - from.x - t * east, y - from.y - t * north);
}

/** Metres outside a disc whose rim wanders; negative inside. */
function outside(seed: number, disc: Disc, x: number, y: number): number {
  const distance = distanceTo(disc, x, y) - disc.radius;
  if (distance > HOMELAND_METERS) return distance;
  return distance + 0.9 * disc.radius * (fractalNoise(seed, x / disc.radius, y / disc.radius, 3) - 0.5);
}

const wildness = ({ sites }: Layout, x: number, y: number): number =>
  ramp(HOMELAND_METERS, 2 * HOMELAND_METERS, distanceTo(sites[0], x, y));

/** Roughly the metres to the sea; negative in it. Every site, and the way to it from the town, is on land. */
export function inlandAt(layout: Layout, x: number, y: number): number {
  const { seed, land, sites, bay, mountain } = layout;
  const edge = land.radius - reachTo(land, x, y);
  if (edge < -100) return edge;
  const bays = fractalNoise(seed + 1, (2.6 * x) / land.radius, (2.6 * y) / land.radius, land.radius > 3000 ? 6 : 4);
  let inland = land.radius * (0.5 + 0.56 * bays) - lerp(distanceTo(land, x, y), reachTo(land, x, y), 0.3);
  inland = Math.min(inland, outside(seed + 2, bay, x, y));
  const wild = wildness(layout, x, y);
  if (wild > 0) inland = Math.min(inland, 2500 * (fractalNoise(seed + 3, x / 1700, y / 1700, 3) - 0.23 * wild));
  else for (const to of [...sites, mountain]) inland = Math.max(inland, 135 - distanceToSegment(sites[0], to, x, y));
  return Math.min(inland, edge - 1);
}

/** Metres from the nearest lake; negative in it. */
export const lakeDistanceAt = ({ seed, lakes }: Layout, x: number, y: number): number =>
  lakes.reduce((nearest, lake) => Math.min(nearest, outside(seed + 4, lake, x, y)), Infinity);

/** From 0 in the lowlands to about 1 on a summit. */
function ruggednessAt(layout: Layout, x: number, y: number): number {
  const { seed, mountain } = layout;
  const across = length2((x - mountain.x) / 1.7, y - mountain.y) / mountain.radius;
  const wild = wildness(layout, x, y);
  const ranges = wild > 0 ? wild * ramp(0.55, 0.85, fractalNoise(seed + 5, x / 2100, y / 2100, 2)) : 0;
  const mass = Math.max(ranges, Math.max(0, 1 - across) * lerp(ramp(1.3, 0, across), 1, 0.35));
  if (mass === 0) return 0;
  const ridge = 1 - Math.abs(2 * fractalNoise(seed + 6, x / 260, y / 260, 3) - 1);
  return mass * (0.42 + 0.65 * ridge * ridge);
}

/** The height in metres before any site is levelled. */
export function naturalHeightAt(layout: Layout, x: number, y: number, inland: number): number {
  if (inland <= SHORE_METERS) return 0;
  const { seed, scale } = layout;
  const hills = fractalNoise(seed + 7, x / 230, y / 230, 3);
  const lowland =
    ramp(SHORE_METERS, 330, inland) * (6 + 58 * hills * hills) +
    ramp(SHORE_METERS, 110, inland) * (2 + 3 * noise(seed, x / 70, y / 70));
  const height =
    lowland + scale * MOUNTAIN_METERS * ruggednessAt(layout, x, y) * ramp(SHORE_METERS, 300 * scale + 60, inland);
  const lakeLevel = scale === 1 ? LAKE_LEVEL_METERS : 0;
  return lerp(lakeLevel, height, ramp(SHORE_METERS, SHORE_METERS + 170 * scale, lakeDistanceAt(layout, x, y)));
}
