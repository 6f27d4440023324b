import type { WorldInfo } from '@portalspace/client';
import type { ChunkKey } from '@portalspace/space';
import type { Environment } from '@portalspace/space/scene';
import { type Cache, createCache } from './cache.ts';
import { createStore, repaintStore, reviseStore, type Store } from './store.ts';
import { filesKeyOf, keepWorkers, runJob } from './worker-link.ts';

/** What has been made of one world's files. The instances of a template share it. */
export interface LoadedWorld {
  world: WorldInfo;
  store: Store;
  environments: Cache<0, Environment>;
  /** The revisions that the store has loaded its ground at. */
  revisions: Map<ChunkKey, string>;
  /** And the materials that it has loaded its meshes with. */
  materials: { json: string };
}

export interface LoadedWorlds {
  /** Makes this the world in view. */
  enter(world: WorldInfo): LoadedWorld;
  /** Builders have changed the ground of the world in view. */
  revise(): void;
}

/** The world that was left last is kept for this long, so that going back is quick. */
const KEPT_MS = 120_000;

function load(given: WorldInfo, onChange: () => void): LoadedWorld {
  const revisions = new Map(given.revisions);
  const materials = { ...given.materials };
  const world = { ...given, revisions, materials };
  const environments = createCache<0, Environment>({ load: () => runJob('environment', world), loadsMax: 1, onChange });
  return { world, store: createStore(world, onChange), environments, revisions, materials };
}

function catchUp(
  { store, revisions, materials }: LoadedWorld,
  { revisions: latest, materials: { json } }: WorldInfo,
): void {
  if (json !== materials.json) repaintStore(store);
  materials.json = json;
  for (const id of new Set([...revisions.keys(), ...latest.keys()])) {
    const revision = latest.get(id);
    if (revision === revisions.get(id)) continue;
    if (revision === undefined) revisions.delete(id);
    else revisions.set(id, revision);
    reviseStore(store, id);
  }
}

/** Holds the world in view and the one before it, and frees any other. */
export function createLoadedWorlds(onChange: () => void): LoadedWorlds {
  let [present, left]: (LoadedWorld | undefined)[] = [];
  let latest: WorldInfo;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function keep(loaded: LoadedWorld | undefined): void {
    clearTimeout(timer);
    left = loaded;
    if (left) timer = setTimeout(() => keep(undefined), KEPT_MS);
    keepWorkers([latest, ...(left ? [left.world] : [])].map(filesKeyOf));
  }

  return {
    enter(world) {
      const isRenewal = present !== undefined && latest.id === world.id;
      latest = world;
      const known = [present, left].find((loaded) => loaded && filesKeyOf(loaded.world) === filesKeyOf(world));
      // Nobody goes back to files that have been replaced.
      if (!known || known !== present) keep(isRenewal ? undefined : present);
      present = known ?? load(world, onChange);
      catchUp(present, world);
      return present;
    },
    revise: () => present && catchUp(present, latest),
  };
}
