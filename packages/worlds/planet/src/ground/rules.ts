// Where plugins' rules put things. Each rule has a lattice of its own, with at most one site in each square.
import type { LandSite } from '@portalspace/sdk';
import { type Bounds, cosDegrees, lerp, mixBits, type Pacer } from '@portalspace/space';
import type { NamedRule } from '../description.ts';
import { createSpot, type Land } from '../land/land.ts';
import { dice, saltOf } from '../land/noise.ts';
import { metersToEdge } from '../land/shape.ts';
import type { GroundWorks } from '../works.ts';
import { createCover } from './cover.ts';

/** Level ground returns to its own height over this share of its radius, and these metres more. */
const BANK = { share: 0.5, meters: 4 };
const SLOPE_METERS = 4;
const SITE_WORK = 2;

/** How far from a site its rule may change the ground. */
export const reachOf = ({ flatten = 0 }: NamedRule): number => flatten && flatten * (1 + BANK.share) + BANK.meters;

export const widened = ({ minX, minY, maxX, maxY }: Bounds, meters: number): Bounds => ({
  minX: minX - meters,
  minY: minY - meters,
  maxX: maxX + meters,
  maxY: maxY + meters,
});

export type SiteFinder = (rule: NamedRule, bounds: Bounds, pace: Pacer) => Promise<LandSite[]>;

const isIn = ([low, high]: readonly number[], value: number): boolean => value >= low && value <= high;

/** Sites follow from the natural land and from what `worksIn` builds on it, so no brush or other rule moves one. */
export function createSiteFinder(
  land: Land,
  worksIn: (bounds: Bounds, pace: Pacer) => Promise<GroundWorks | undefined>,
): SiteFinder {
  const [spot, coverAt] = [createSpot(), createCover(land)];

  /** The ground's height there, if the land suits the rule. */
  function heightFor(rule: NamedRule, x: number, y: number): number | undefined {
    const { climates, heights = [0, Infinity], slopes = [0, 35], water, woods, flatten = 0 } = rule;
    const { z, bank } = land.sample(x, y, 0, spot);
    if (!isIn(heights, z - land.shape.sea) || (water && !isIn(water, bank))) return undefined;
    // Levelling must not dam a river.
    if (bank < (flatten > 0 ? reachOf(rule) : Math.min(0, water?.[0] ?? 0))) return undefined;
    if (climates && !climates.includes(land.climateAt(x, y, z))) return undefined;
    const run = Math.max(SLOPE_METERS, flatten);
    const [east, north] = [land.heightAt(x + run, y) - z, land.heightAt(x, y + run) - z];
    const normalZ = run / Math.sqrt(run * run + east * east + north * north);
    if (!isIn([cosDegrees(slopes[1]) - 1e-9, cosDegrees(slopes[0]) + 1e-9], normalZ)) return undefined;
    return woods === undefined || woods === coverAt(x, y, spot, normalZ, 0).woods > 0.5 ? z : undefined;
  }

  async function isBuiltOn(rule: NamedRule, x: number, y: number, pace: Pacer): Promise<boolean> {
    const reach = reachOf(rule);
    const works = await worksIn(widened({ minX: x, minY: y, maxX: x, maxY: y }, reach + 1), pace);
    // A road is wider than these steps.
    const steps = Math.ceil(reach / 6);
    for (let east = -steps; works && east <= steps; east++) {
      for (let north = -steps; north <= steps; north++)
        if (works.isClear(x + (reach * east) / (steps || 1), y + (reach * north) / (steps || 1))) return true;
    }
    return false;
  }

  return async (rule, { minX, minY, maxX, maxY }, pace) => {
    const { name, every, scale: [least, most] = [1, 1] } = rule;
    let salt = saltOf(land.shape.seed, 50);
    for (let at = 0; at < name.length; at++) salt = mixBits(salt ^ name.charCodeAt(at)) | 0;
    // Sites keep far enough from their squares' sides that level grounds never meet.
    const inset = Math.min(0.5, Math.max(0.1, reachOf(rule) / every));
    const sites: LandSite[] = [];
    for (let column = Math.floor(minX / every); column * every < maxX; column++) {
      for (let row = Math.floor(minY / every); row * every < maxY; row++) {
        const roll = (use: number): number => dice(column, row, salt + use);
        const [x, y] = [column, row].map((line, axis) => (line + lerp(inset, 1 - inset, roll(axis))) * every);
        if (x < minX || x >= maxX || y < minY || y >= maxY || metersToEdge(x, y) < 0) continue;
        const z = heightFor(rule, x, y);
        if (z !== undefined && !(await isBuiltOn(rule, x, y, pace)))
          sites.push({ x, y, z, heading: 360 * roll(2), scale: lerp(least, most, roll(3)) });
        await pace(SITE_WORK);
      }
    }
    return sites;
  };
}
