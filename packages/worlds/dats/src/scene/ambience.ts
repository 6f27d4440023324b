// The region gives each kind of ground its sounds, and one hears those of the ground nearby.
import type { Region } from '@portalspace/dat';
import {
  CELL_METERS,
  CELLS_PER_SIDE,
  chunkAt,
  chunksAround,
  distanceToChunk,
  magnitude,
  originOf,
} from '@portalspace/space';
import type { AmbientSound } from '@portalspace/space/scene';
import type { Records } from '../records.ts';
import { loadTerrainPatch, sceneSlotOf, terrainTypeOf, vertexIndex } from '../terrain/patch.ts';
import { loadSoundSets } from './effects.ts';

/** Ground counts in full this near, then by the inverse square, and not at all beyond the limit. */
const NEAR_METERS = 20;
const FAR_METERS = 120;

/** By the index of an ambient table. They add up to 1, with silent ground under `undefined` or a missing index. */
async function loadShares(
  records: Records,
  region: Region,
  x: number,
  y: number,
): Promise<Map<number | undefined, number>> {
  const weights = new Map<number | undefined, number>();
  const near = chunksAround(chunkAt(x, y), 1).filter((id) => distanceToChunk(id, x, y) < FAR_METERS);
  for (const patch of await Promise.all(near.map((id) => loadTerrainPatch(records, region, id)))) {
    if (!patch.ok) continue;
    const corner = originOf(patch.value.landblock);
    // The last row and column of vertices are the next landblock's first.
    for (let column = 0; column < CELLS_PER_SIDE; column++) {
      for (let row = 0; row < CELLS_PER_SIDE; row++) {
        const meters = magnitude([corner.x + column * CELL_METERS - x, corner.y + row * CELL_METERS - y, 0]);
        if (meters > FAR_METERS) continue;
        const word = patch.value.words[vertexIndex(column, row)];
        const sceneType = region.terrainTypes[terrainTypeOf(word)]?.sceneTypes[sceneSlotOf(word)];
        const index = region.sceneTypes?.[sceneType]?.soundIndex;
        weights.set(index, (weights.get(index) ?? 0) + Math.min(1, (NEAR_METERS * NEAR_METERS) / (meters * meters)));
      }
    }
  }
  const total = [...weights.values()].reduce((a, b) => a + b, 0);
  return new Map(Array.from(weights, ([index, weight]) => [index, weight / total]));
}

/** What is to be heard outdoors at a point. */
export async function loadAmbience(records: Records, region: Region, x: number, y: number): Promise<AmbientSound[]> {
  const heard = Array.from(await loadShares(records, region, x, y), async ([index, share]) => {
    const table = region.sounds?.[index ?? -1];
    if (!table) return [];
    const sounds = await loadSoundSets(records, table.soundTableId);
    return table.sounds.map(({ soundType, volume, chance, minRate, maxRate }, i): AmbientSound => {
      const choices = sounds.get(soundType) ?? [];
      return { key: `${index} ${i}`, choices, volume, chance, seconds: [minRate, maxRate], share };
    });
  });
  return (await Promise.all(heard)).flat().filter(({ choices }) => choices.length > 0);
}
