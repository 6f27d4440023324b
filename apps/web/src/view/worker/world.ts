import { type AssetLibrary, openAssets, type WorldInfo } from '@portalspace/client';
import { createDatSource, createRecords, type Records, remoteSource, reviseRecords } from '@portalspace/dats';
import { createDatMeshes } from '@portalspace/dats/meshes';
import { openDatScene } from '@portalspace/dats/scene';
import { REGION_ID } from '@portalspace/dat';
import type { ChunkKey, WorldSource } from '@portalspace/space';
import type { MeshLibrary, SceneSource } from '@portalspace/space/scene';
import { createImageHost } from './images.ts';

/** What the worker needs to open a world. */
export type WorldAddress = Pick<WorldInfo, 'libraries'>;

/** A world as the worker reads it. */
export interface OpenWorld {
  source: WorldSource;
  scene: SceneSource;
  bundled: MeshLibrary;
  /** The source and the scene read each chunk's ground at the revision that it has here. */
  revisions: Map<ChunkKey, string>;
}

const libraries = new Map<string, Records>();
const worlds = new Map<string, Promise<OpenWorld>>();

function recordsOf(library: AssetLibrary): Records {
  const records =
    libraries.get(library.url) ??
    createRecords(remoteSource(openAssets(library)), { onProblem: (message) => console.warn(message) });
  libraries.set(library.url, records);
  return records;
}

async function open({ libraries: { world, bundled } }: WorldAddress): Promise<OpenWorld> {
  const revisions = new Map<ChunkKey, string>();
  const records = recordsOf(world);
  const revised = reviseRecords(records, openAssets(world, revisions));
  const scene = await openDatScene(records, revised, createImageHost(world));
  return {
    source: createDatSource(revised, (await records.get('Region', REGION_ID))!),
    scene,
    bundled: createDatMeshes(recordsOf(bundled), createImageHost(bundled)),
    revisions,
  };
}

/** Each is opened once, unless that fails. */
export function openWorld(address: WorldAddress): Promise<OpenWorld> {
  const key = `${address.libraries.world.url} ${address.libraries.bundled.url}`;
  const known = worlds.get(key);
  if (known) return known;
  const opening = open(address);
  worlds.set(key, opening);
  opening.catch(() => worlds.delete(key));
  return opening;
}
