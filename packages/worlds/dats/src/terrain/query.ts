import type { Result } from '@portalspace/common';
import type { Region } from '@portalspace/dat';
import {
  chunkAt,
  type ChunkKey,
  createGroundSample,
  type GroundFailure,
  type GroundPatch,
  sampleGround,
  type Terrain,
} from '@portalspace/space';
import { isOnMap, terrainRecordId } from '../map.ts';
import type { RecordFailure, Records } from '../records.ts';
import { groundOfPatch, loadTerrainPatch } from './patch.ts';

/** A point this close to a border is on it, so the landblock on either side can answer. */
const BORDER_METERS = 1e-6;

/** The landblock that holds the point, then any whose north or east border the point lies on. */
function landblocksTouching(x: number, y: number): ChunkKey[] {
  const candidates = [0, BORDER_METERS].flatMap((west) =>
    [0, BORDER_METERS].map((south) => chunkAt(x - west, y - south)),
  );
  return [...new Set(candidates)].filter(isOnMap);
}

/** The dats' terrain. Each landblock is loaded once and kept, failures too: at most 65,025 of about 1 kB each. */
export function createDatTerrain(records: Records, region: Region): Required<Terrain> {
  const patches = new Map<ChunkKey, Result<GroundPatch, RecordFailure>>();
  const sample = createGroundSample();

  return {
    async load(x, y) {
      const touching = landblocksTouching(x, y);
      for (const landblock of touching) {
        if (!patches.has(landblock)) {
          const patch = await loadTerrainPatch(records, region, landblock);
          patches.set(landblock, patch.ok ? { ok: true, value: groundOfPatch(patch.value) } : patch);
        }
        if (patches.get(landblock)!.ok) return;
      }
      // If it is damaged instead, that has been said, and a record is reported only once.
      if (touching.length > 0) records.report('LandBlock', terrainRecordId(touching[0]), 'is missing');
    },

    groundAt(x, y) {
      if (!Number.isFinite(x) || !Number.isFinite(y)) return { ok: false, code: 'invalid_position' };
      let code: GroundFailure | undefined;
      for (const landblock of landblocksTouching(x, y)) {
        const patch = patches.get(landblock);
        if (patch?.ok) {
          const { z, normalX, normalY, normalZ, waterDepth } = sampleGround(patch.value, x, y, sample);
          return { ok: true, z, normal: { x: normalX, y: normalY, z: normalZ }, waterDepth };
        }
        code ??= patch?.code ?? 'not_loaded';
      }
      return { ok: false, code: code ?? 'out_of_bounds' };
    },
  };
}
