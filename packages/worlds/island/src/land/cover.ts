import { fractalNoise, hash, noise } from '@portalspace/kit/maths';
import type { GroundName, Growth } from './ground-types.ts';
import type { Layout } from './layout.ts';
import { lakeDistanceAt, reachTo, SHORE_METERS } from './relief.ts';

export type Cover = [GroundName, Growth];

/** One terrain vertex. */
export interface Survey {
  x: number;
  y: number;
  z: number;
  inland: number;
  /** Rise over run. */
  slope: number;
}

const SNOW_LINE_METERS = 135;
const TREE_LINE_METERS = 100;
const HIGHLAND_METERS = 58;

function settledCover({ seed, sites }: Layout, { x, y }: Survey): Cover | undefined {
  for (const site of sites) {
    const beyond = reachTo(site, x, y) - site.plan.levelMeters;
    if (beyond <= 0) return [hash(seed, x, y) < 0.35 ? 'meadow' : 'grass', 'nothing'];
    if (beyond > 72 || !site.plan.farmed) continue;
    const field = hash(seed, Math.floor(x / 48), Math.floor(y / 48));
    if (field < 0.3 && beyond <= 48) return ['crops', 'farm'];
    return field < 0.6 ? ['meadow', 'flowers'] : ['grass', 'pasture'];
  }
  return undefined;
}

function wildCover({ seed }: Layout, { x, y, z, slope }: Survey): Cover {
  const altitude = z + 36 * (noise(seed + 8, x / 90, y / 90) - 0.5);
  if (altitude > SNOW_LINE_METERS)
    return slope > 0.95 ? ['rock', 'nothing'] : ['snow', altitude < 165 ? 'snowPines' : 'nothing'];
  if (altitude > TREE_LINE_METERS || slope > 0.68) return ['rock', 'rocks'];
  const woods = fractalNoise(seed + 9, x / 210, y / 210, 2);
  if (altitude > HIGHLAND_METERS)
    return woods > 0.42 ? ['forest', 'pines'] : [woods > 0.3 ? 'heath' : 'earth', 'rocks'];
  const kind = noise(seed + 10, x / 150, y / 150);
  if (woods > 0.53) return ['forest', kind < 0.28 ? 'autumn' : kind > 0.78 ? 'pines' : 'broadleaf'];
  return kind > 0.55 ? ['meadow', 'flowers'] : ['grass', 'pasture'];
}

export function coverAt(layout: Layout, survey: Survey): Cover {
  const { x, y, inland } = survey;
  const settled = settledCover(layout, survey);
  if (settled?.[1] === 'nothing') return settled;
  if (inland < 0) return [inland < -60 ? 'sea' : 'shallows', 'nothing'];
  const lake = lakeDistanceAt(layout, x, y);
  if (lake < 0) return ['lake', 'nothing'];
  if (inland < 1.5 * SHORE_METERS) return ['sand', 'shore'];
  if (lake < 0.5 * SHORE_METERS) return ['sand', 'shore'];
  if (lake < 1.6 * SHORE_METERS) return ['meadow', 'flowers'];
  return settled ?? wildCover(layout, survey);
}
