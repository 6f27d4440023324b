import { LRUCache } from 'lru-cache';
import { chunkAt, type ChunkKey, touchesChunk } from './coordinates.ts';
import { createGroundSample, type GroundPatch, sampleGround } from './ground.ts';
import type { WorldSource } from './source.ts';
import type { Terrain } from './terrain.ts';

/** Some 150 km² of ground. Beyond it the chunk that was asked about longest ago has to be loaded again. */
const PATCHES_MAX = 4096;

/** A source's ground, for those who ask about single points and need no collision. */
export function createSourceTerrain(source: WorldSource): Required<Terrain> {
  if (source.terrain) return { load: () => Promise.resolve(), ...source.terrain };
  if (source.topFloors) return source.topFloors;
  const patches = new LRUCache<ChunkKey, { patch: GroundPatch | undefined }>({ max: PATCHES_MAX });
  const sample = createGroundSample();
  return {
    async load(x, y) {
      const key = chunkAt(x, y);
      if (!patches.get(key)) patches.set(key, { patch: await source.loadGround(key) });
    },
    groundAt(x, y) {
      if (!Number.isFinite(x) || !Number.isFinite(y)) return { ok: false, code: 'invalid_position' };
      const key = chunkAt(x, y);
      if (!touchesChunk(source.bounds, key)) return { ok: false, code: 'out_of_bounds' };
      const loaded = patches.get(key);
      if (!loaded?.patch) return { ok: false, code: loaded ? 'missing' : 'not_loaded' };
      const { z, normalX, normalY, normalZ, waterDepth } = sampleGround(loaded.patch, x, y, sample);
      if (Number.isNaN(z)) return { ok: false, code: 'hole' };
      return { ok: true, z, normal: { x: normalX, y: normalY, z: normalZ }, waterDepth };
    },
  };
}
