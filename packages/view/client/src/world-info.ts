import { REGION_ID } from '@portalspace/dat';
import { createDatModels, createDatSource, createRecords } from '@portalspace/dats';
import { type ChunkCollision, loadCollision, loadShape, shapeOfTriangles } from '@portalspace/mover';
import { ASSETS_PATH, INVITE_HEADER, type ServerMessage, TOKEN_HEADER } from '@portalspace/protocol';
import { type ChunkKey, resolveModelName } from '@portalspace/space';
import { createHttpSource, reviseRecords } from './assets/http-source.ts';
import { fetchCollision, libraryOfModel } from './assets/models.ts';
import type { AssetLibrary, WorldInfo } from './session-types.ts';
import type { ShapeLoader } from './solids.ts';

export function describeWorld(
  base: URL,
  invite: string | undefined,
  { world, token }: ServerMessage<'welcome'>,
  revisions: WorldInfo['revisions'],
): WorldInfo {
  const library = (revision: string): AssetLibrary => ({
    url: new URL(`${ASSETS_PATH}/${encodeURIComponent(revision)}/`, base).href,
    headers: {
      ...(invite && { [INVITE_HEADER]: encodeURIComponent(invite) }),
      ...(token && { [TOKEN_HEADER]: token }),
    },
  });
  return {
    name: world.name,
    spawn: world.spawn,
    libraries: { world: library(world.revision), bundled: library(world.bundledRevision) },
    bundledModels: new Map(world.bundledModels.map(({ name, id }) => [name, id])),
    revisions,
  };
}

/** The headers are left out: a server that has lost its accounts gives a new token for the same world. */
export const isSameWorld = ({ libraries: a }: WorldInfo, { libraries: b }: WorldInfo): boolean =>
  a.world.url === b.world.url && a.bundled.url === b.bundled.url;

const SHARED_LANDBLOCKS_MAX = 32;
/** A town's takes a second to build and nothing changes it, so the bots of one process share them. Oldest first. */
const shared = new Map<string, Promise<ChunkCollision>>();

/** Builds collision on this thread, from records fetched over HTTP. */
export function createCollisionLoader(world: WorldInfo): (landblock: ChunkKey) => Promise<ChunkCollision> {
  const library = world.libraries.world;
  const records = reviseRecords(createRecords(createHttpSource(library)), library, world.revisions);
  const models = createDatModels(records);
  const keyOf = (id: ChunkKey): string => `${library.url} ${id} ${world.revisions.get(id) ?? ''}`;
  async function build(id: ChunkKey): Promise<ChunkCollision> {
    const region = await records.get('Region', REGION_ID);
    if (!region) throw new Error('The server has no region to give.');
    return loadCollision(models, await createDatSource(records, region).loadChunk(id));
  }
  return (id) => {
    const key = keyOf(id);
    const known = shared.get(key);
    if (known) return known;
    const collision = build(id);
    shared.set(key, collision);
    if (shared.size > SHARED_LANDBLOCKS_MAX) shared.delete(shared.keys().next().value!);
    // If a builder changed the ground meanwhile, there is no telling which revision it holds.
    collision.then(
      () => keyOf(id) === key || shared.delete(key),
      () => shared.delete(key),
    );
    return collision;
  };
}

const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** Builds the shapes of solid entities on this thread, a little at a time. */
export function createShapeLoader({ libraries, bundledModels }: WorldInfo): ShapeLoader {
  const models = {
    world: createDatModels(createRecords(createHttpSource(libraries.world))),
    bundled: createDatModels(createRecords(createHttpSource(libraries.bundled))),
  };
  return async (model) => {
    const library = libraryOfModel(libraries, model);
    if (library) return shapeOfTriangles(await fetchCollision(library, model), pause);
    const address = resolveModelName(model, bundledModels);
    return address && loadShape(models[address.library], address.id, pause);
  };
}
