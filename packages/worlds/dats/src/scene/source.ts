import { REGION_ID } from '@portalspace/dat';
import { type ChunkKey, chunksAround } from '@portalspace/space';
import { FIRST_MASK_LAYER, type SceneHost, type Interior, type SceneSource } from '@portalspace/space/scene';
import { LRUCache } from 'lru-cache';
import type { Cell } from '../cells.ts';
import { loadLandblock } from '../landblock.ts';
import { createDatMeshes, imageOf, meshSourceOf } from '../meshes/library.ts';
import { createRecords } from '../records.ts';
import { type RemoteDats, remoteSource, reviseRecords } from '../remote.ts';
import { createDatSource, type DatsDescription } from '../source.ts';
import { groundOfPatch, loadTerrainPatch } from '../terrain/patch.ts';
import { loadAmbience } from './ambience.ts';
import { addEffects } from './effects.ts';
import { describeInterior } from './interior.ts';
import { loadProps } from './props.ts';
import { worldEdgesOf } from './sea.ts';
import { skyOf } from './sky.ts';
import { meshLandblock, terrainLayersOf } from './terrain.ts';
import { fileOfWave } from './waves.ts';
import { meshWing } from './wing.ts';

/** A dungeon's wings are asked for one by one, and each needs all its cells. Four landblocks meet at a corner. */
const INTERIORS_KEPT = 6;

/** Rejects if there is no region. */
export async function openDatScene(
  remote: RemoteDats,
  host: SceneHost,
  { deepWater }: Partial<DatsDescription> = {},
): Promise<SceneSource> {
  const records = createRecords(remoteSource(remote), { onProblem: host.onProblem });
  // Revised ground is fetched at every read, so only what shows or collides with it reads it.
  const revised = reviseRecords(records, remote);
  const stored = await records.get('Region', REGION_ID);
  if (!stored) throw new Error('The world has no region.');
  const region = { ...stored, deepWater };
  const world = createDatSource(revised, region);
  const { texMerge } = region;
  const source = meshSourceOf(records, host);
  const meshes = createDatMeshes(records, host);
  const textureIds = terrainLayersOf(texMerge);
  const interiors = new LRUCache<ChunkKey, { cells: Cell[]; interior: Interior }>({ max: INTERIORS_KEPT });

  const loadCells = async (chunk: ChunkKey): Promise<{ cells: Cell[]; interior: Interior }> => {
    let loaded = interiors.get(chunk);
    if (!loaded) {
      const { cells } = await loadLandblock(records, region, chunk);
      loaded = { cells, interior: await describeInterior(records, cells) };
      interiors.set(chunk, loaded);
    }
    return loaded;
  };

  return {
    world,
    environment: {
      calendar: world.calendar,
      sky: skyOf(region),
      terrainLayers: textureIds.length,
      hasAmbience: Boolean(region.sounds?.length),
    },
    models: {
      ...meshes,
      async loadModel(address, role) {
        const model = await meshes.loadModel(address, role);
        return model && addEffects(source, model, address);
      },
    },
    async loadGround(chunk) {
      const found = await Promise.all(chunksAround(chunk, 1).map((near) => loadTerrainPatch(revised, region, near)));
      if (!found[0].ok) return undefined;
      const [patch, ...neighbours] = found.flatMap((result) => (result.ok ? result.value : []));
      return {
        patch: groundOfPatch(patch),
        mesh: meshLandblock(texMerge, patch, neighbours),
        edges: worldEdgesOf(texMerge, patch, neighbours),
      };
    },
    loadProps: async (chunk) => loadProps(revised, await loadLandblock(revised, region, chunk, { cells: false })),
    loadInterior: async (chunk) => (await loadCells(chunk)).interior,
    async loadWing(chunk, wing) {
      const { cells, interior } = await loadCells(chunk);
      return meshWing(source, wing, cells, interior);
    },
    terrainImage(layer) {
      const repeats = layer < FIRST_MASK_LAYER;
      return imageOf(records, host, {
        textureId: textureIds[layer],
        paletteId: 0,
        clipMap: false,
        alpha: 'ignore',
        repeats,
      });
    },
    async loadSound(id) {
      const wave = await records.get('Wave', id);
      return wave && fileOfWave(wave);
    },
    loadAmbience: (x, y) => loadAmbience(records, region, x, y),
  };
}
