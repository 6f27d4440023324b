// Each chunk has a fixed set of sites, at each of which one tree, bush or rock may stand.
import { Growth } from '@portalspace/land/brush-codes';
import {
  CHUNK_METERS,
  type ChunkKey,
  columnOf,
  type Pacer,
  type Placement,
  rotationOfHeading,
  rowOf,
} from '@portalspace/space';
import type { PlanetDescription } from '../description.ts';
import { SAMPLE_WORK, standOn } from '../ground/patch.ts';
import type { Survey } from '../ground/survey.ts';
import { createSpot } from '../land/land.ts';
import { dice, saltOf } from '../land/noise.ts';
import { choose, standAt } from './mixes.ts';
import { keyOfPlant } from './plants.ts';

const SITES_PER_SIDE = 22;
const SITE_METERS = CHUNK_METERS / SITES_PER_SIDE;
const CLEARING_METERS = 24;
/** Nothing stands on steeper ground. */
const NORMAL_Z_MIN = 0.7;
/** No mix has a greater chance in all. */
const CHANCE_MAX = 0.75;

const Use = { east: 0, north: 1, plant: 2, edge: 3, heading: 4, scale: 5 } as const;

/** Sites keep a little apart, so that there is always a way between two trees. */
export async function plantChunk(
  { seed = 0, scenery = 1, clearing: [clearX, clearY] = [Infinity, Infinity] }: PlanetDescription,
  survey: Survey,
  chunk: ChunkKey,
  pace: Pacer,
): Promise<Placement[]> {
  const [salt, spot] = [saltOf(seed, 60), createSpot()];
  const placements: Placement[] = [];
  for (let index = 0; index < SITES_PER_SIDE * SITES_PER_SIDE; index++) {
    if (index % SITES_PER_SIDE === 0) await pace(5 * SAMPLE_WORK * SITES_PER_SIDE);
    const column = columnOf(chunk) * SITES_PER_SIDE + Math.floor(index / SITES_PER_SIDE);
    const row = rowOf(chunk) * SITES_PER_SIDE + (index % SITES_PER_SIDE);
    const roll = (use: number): number => dice(column, row, salt + use);
    const x = (column + 0.15 + 0.7 * roll(Use.east)) * SITE_METERS;
    const y = (row + 0.15 + 0.7 * roll(Use.north)) * SITE_METERS;
    const growth = survey.growthAt(x, y);
    const isNatural = growth === Growth.natural;
    const luck = roll(Use.plant) / (isNatural ? scenery : 1);
    const isCleared = (x - clearX) * (x - clearX) + (y - clearY) * (y - clearY) < CLEARING_METERS * CLEARING_METERS;
    if (growth === Growth.none || !(luck < CHANCE_MAX) || (isNatural && isCleared)) continue;
    const {
      z,
      normal: { z: normalZ },
    } = standOn(survey, x, y, spot);
    if (z < spot.water + 0.5 || normalZ < NORMAL_Z_MIN) continue;
    const plant = choose(standAt(survey.coverAt(x, y, spot, normalZ), growth, roll(Use.edge)), luck);
    if (!plant) continue;
    const size = roll(Use.scale);
    const isRock = plant === 'boulder' || plant === 'crag';
    const scale = isRock ? 0.5 + 1.4 * size * size : 0.8 + 0.55 * size;
    // A rock on a slope is sunk, so that its lower side does not hang in the air.
    const sunk = isRock ? scale * Math.sqrt(1 - normalZ * normalZ) : 0;
    const rotation = rotationOfHeading(360 * roll(Use.heading));
    placements.push({ modelId: keyOfPlant(plant), origin: [x, y, z - sunk], rotation, scale });
  }
  return placements;
}
