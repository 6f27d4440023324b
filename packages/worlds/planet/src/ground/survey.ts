// The ground within some bounds, with all that has been done to it: by roads, by plugins' rules, and by builders.
import { Growth } from '@portalspace/land/brush-codes';
import type { LandSite } from '@portalspace/sdk';
import {
  type Bounds,
  type ChunkEdit,
  isCleared,
  lerp,
  levelOnPads,
  type Pacer,
  padsIn,
  rgbOf,
} from '@portalspace/space';
import { FINEST_SQUARE_METERS, LAST_BUILT_LEVEL, squareMetersOf } from '@portalspace/space/scene';
import type { NamedRule } from '../description.ts';
import type { Land, Spot } from '../land/land.ts';
import { smooth } from '../land/noise.ts';
import type { Works } from '../works.ts';
import { type CoverAt, createCover, type GroundCover } from './cover.ts';
import { reachOf, type SiteFinder, widened } from './rules.ts';
import { Sculpting } from './sculpting.ts';

/** Its answer for a point does not depend on the bounds that it was made for. */
export interface Survey {
  sample(x: number, y: number, out: Spot): Spot;
  /** It holds only until the next call. */
  coverAt(x: number, y: number, spot: Spot, normalZ: number): GroundCover;
  /** A `Growth`. */
  growthAt(x: number, y: number): number;
}

export interface SurveyOrder {
  bounds: Bounds;
  /** The width of the squares that are drawn, or 0 for the ground that bodies stand on. */
  drawnMeters: number;
  /** Those of every chunk that the bounds touch. */
  edits: readonly ChunkEdit[];
}

export type Surveyor = (order: SurveyOrder, pace: Pacer) => Promise<Survey>;

const PAVING = rgbOf(0x8a8880);

/** The level ground of one rule. A square of its lattice holds all of a site's. */
interface Terraces {
  rule: NamedRule;
  sites: Map<number, LandSite>;
}

const squareKeyOf = ({ every }: NamedRule, x: number, y: number): number =>
  Math.floor(x / every) * 0x1000000 + Math.floor(y / every);

const metersFrom = (site: LandSite, x: number, y: number): number =>
  Math.sqrt((x - site.x) * (x - site.x) + (y - site.y) * (y - site.y));

function levelOnTerraces(terraces: Terraces[], x: number, y: number, z: number): number {
  for (const { rule, sites } of terraces) {
    const site = sites.get(squareKeyOf(rule, x, y));
    const level = rule.flatten! + 1.5 * FINEST_SQUARE_METERS;
    if (site) z = lerp(site.z, z, smooth(level, reachOf(rule), metersFrom(site, x, y)));
  }
  return z;
}

export function createSurveyor(
  land: Land,
  works: Works,
  rulesIn: (edits: readonly ChunkEdit[]) => readonly NamedRule[],
  findSites: SiteFinder,
): Surveyor {
  const naturalCoverAt: CoverAt = createCover(land);

  return async ({ bounds, drawnMeters, edits: given }, pace) => {
    const isBuilt = drawnMeters <= squareMetersOf(LAST_BUILT_LEVEL);
    const built = isBuilt ? await works.worksIn(bounds, pace, given) : undefined;
    const edits = isBuilt ? given : [];
    const [sculpting, pads] = [new Sculpting(edits), padsIn(edits)];
    const terraces: Terraces[] = [];
    for (const rule of rulesIn(edits).filter((each) => isBuilt && reachOf(each) > drawnMeters)) {
      const sites = await findSites(rule, widened(bounds, reachOf(rule)), pace);
      terraces.push({ rule, sites: new Map(sites.map((site) => [squareKeyOf(rule, site.x, site.y), site])) });
    }
    const isTerraced = (x: number, y: number): boolean =>
      terraces.some(({ rule, sites }) => {
        const site = sites.get(squareKeyOf(rule, x, y));
        return site !== undefined && metersFrom(site, x, y) < rule.flatten!;
      });

    return {
      sample(x, y, out) {
        // The finest squares that are drawn are those that bodies stand on.
        land.sample(x, y, drawnMeters > FINEST_SQUARE_METERS ? drawnMeters : 0, out);
        if (built) out.z = built.shape(x, y, out.z, drawnMeters);
        out.z = levelOnPads(pads, x, y, levelOnTerraces(terraces, x, y, out.z) + sculpting.liftAt(x, y));
        return out;
      },
      coverAt(x, y, spot, normalZ) {
        const cover = naturalCoverAt(x, y, spot, normalZ, drawnMeters);
        const paved = built?.paved(x, y) ?? 0;
        if (paved > 0) {
          for (let at = 0; at < 3; at++) cover.color[at] = lerp(cover.color[at], PAVING[at], paved);
          for (let at = 0; at < 4; at++) cover.shares[at] *= 1 - paved;
        }
        if (cover.woods > 0 && built?.isClear(x, y)) cover.woods = 0;
        sculpting.paint(x, y, cover);
        return cover;
      },
      growthAt: (x, y) =>
        built?.isClear(x, y) || isTerraced(x, y) || isCleared(edits, x, y) ? Growth.none : sculpting.growthAt(x, y),
    };
  };
}
