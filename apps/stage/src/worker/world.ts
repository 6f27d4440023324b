import { importScene, openBundledMeshes } from '@portalspace/catalog/scenes';
import { openAssets, type WorldInfo } from '@portalspace/client';
import type { ChunkKey } from '@portalspace/space';
import type { MeshLibrary, SceneSource } from '@portalspace/space/scene';
import { createSceneHost } from './images.ts';

/** What the worker needs to open a world. */
export type WorldAddress = Pick<WorldInfo, 'source' | 'libraries' | 'materials'>;

/** A world as the worker reads it. */
export interface OpenWorld {
  scene: SceneSource;
  bundled: MeshLibrary;
  /** The scene reads each chunk's ground at the revision that it has here. */
  revisions: Map<ChunkKey, string>;
}

const worlds = new Map<string, Promise<OpenWorld>>();

/** As the latest job gave them. A worker has one world. */
let materials = { json: '{}', recipes: new Map<string, object>() };

async function open({ source, libraries: { world, bundled } }: WorldAddress): Promise<OpenWorld> {
  const openScene = await importScene(source).catch((error: unknown) => {
    reportError(error); // Chromium never fetches a module again once it has failed to, so the page must start another worker
    throw error;
  });
  const revisions = new Map<ChunkKey, string>();
  return {
    scene: await openScene(openAssets(world, revisions), {
      ...createSceneHost(world),
      materialNamed: (name) => materials.recipes.get(name),
    }),
    bundled: openBundledMeshes(openAssets(bundled), createSceneHost(bundled)),
    revisions,
  };
}

/** Each is opened once, unless that fails. */
export function openWorld(address: WorldAddress): Promise<OpenWorld> {
  const { json } = address.materials;
  if (json !== materials.json)
    materials = { json, recipes: new Map(Object.entries(JSON.parse(json) as Record<string, object>)) };
  const key = `${address.libraries.world.url} ${address.libraries.bundled.url}`;
  const known = worlds.get(key);
  if (known) return known;
  const opening = open(address);
  worlds.set(key, opening);
  opening.catch(() => worlds.delete(key));
  return opening;
}
