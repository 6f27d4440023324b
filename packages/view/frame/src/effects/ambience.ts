// The region gives each kind of ground its sounds, and one hears those of the ground nearby.
import {
  CELL_METERS,
  CELLS_PER_SIDE,
  distanceToChunk,
  landblockOfCell,
  chunksAround,
  originOf,
  outdoorCellAt,
} from '@portalspace/space';
import {
  loadTerrainPatch,
  type Records,
  type Region,
  sceneSlotOf,
  terrainTypeOf,
  vertexIndex,
} from '@portalspace/dats';
import { loadSounds, type Sounds } from '../mesh/effects.ts';

export interface AmbientSound {
  /** The same wherever it is heard. */
  key: string;
  choices: NonNullable<ReturnType<Sounds['get']>>;
  volume: number;
  /** That it plays each time that it is due. At 0 it never stops. */
  chance: number;
  /** The bounds of the wait until it is due again. */
  seconds: [number, number];
  /** How much of the ground nearby has it, from 0 to 1. */
  share: number;
}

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
  const near = chunksAround(landblockOfCell(outdoorCellAt(x, y)), 1).filter(
    (id) => distanceToChunk(id, x, y) < FAR_METERS,
  );
  for (const patch of await Promise.all(near.map((id) => loadTerrainPatch(records, region, id)))) {
    if (!patch.ok) continue;
    const corner = originOf(patch.value.landblock);
    // The last row and column of vertices are the next landblock's first.
    for (let column = 0; column < CELLS_PER_SIDE; column++) {
      for (let row = 0; row < CELLS_PER_SIDE; row++) {
        const meters = Math.hypot(corner.x + column * CELL_METERS - x, corner.y + row * CELL_METERS - y);
        if (meters > FAR_METERS) continue;
        const word = patch.value.words[vertexIndex(column, row)];
        const sceneType = region.terrainTypes[terrainTypeOf(word)]?.sceneTypes[sceneSlotOf(word)];
        const index = region.sceneTypes?.[sceneType]?.soundIndex;
        weights.set(index, (weights.get(index) ?? 0) + Math.min(1, (NEAR_METERS / meters) ** 2));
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
    const sounds = await loadSounds(records, table.soundTableId);
    return table.sounds.map(({ soundType, volume, chance, minRate, maxRate }, i): AmbientSound => {
      const choices = sounds.get(soundType) ?? [];
      return { key: `${index} ${i}`, choices, volume, chance, seconds: [minRate, maxRate], share };
    });
  });
  return (await Promise.all(heard)).flat().filter(({ choices }) => choices.length > 0);
}
