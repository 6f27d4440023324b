import { type ChunkCollision, loadCollision, loadShape, shapeOfTriangles } from '@portalspace/mover';
import { ASSETS_PATH, INVITE_HEADER, type ServerMessage, TOKEN_HEADER, WORLD_HEADER } from '@portalspace/protocol';
import { type ChunkKey, resolveModelName, type SourceDescription, type WorldSource } from '@portalspace/space';
import type { AssetLibrary } from './assets/library.ts';
import { fetchCollision, libraryOfModel } from './assets/models.ts';
import { openAssets } from './assets/records.ts';
import type { SessionOptions, WorldInfo } from './session-types.ts';
import type { ShapeLoader } from './solids.ts';
import type { Sources } from './sources.ts';
import type { Transport } from './transport.ts';

export function describeWorld(
  base: URL,
  { invite, transport }: Pick<SessionOptions, 'invite' | 'transport'>,
  { world, token }: Pick<ServerMessage<'welcome'>, 'world' | 'token'>,
  { revisions, materials }: Pick<WorldInfo, 'revisions' | 'materials'>,
): WorldInfo {
  const library = (revision: string): AssetLibrary => ({
    url: new URL(`${ASSETS_PATH}/${encodeURIComponent(revision)}/`, base).href,
    ...(transport?.isStatic && { isStatic: true }),
    headers: {
      ...(invite && { [INVITE_HEADER]: encodeURIComponent(invite) }),
      ...(token && { [TOKEN_HEADER]: token }),
      ...(world.id && { [WORLD_HEADER]: world.id }),
    },
  });
  return {
    id: world.id ?? '',
    home: world.home ?? '',
    name: world.name,
    spawn: world.spawn,
    source: world.source as SourceDescription,
    bounds: world.bounds!,
    libraries: { world: library(world.revision), bundled: library(world.bundledRevision) },
    bundledModels: new Map(world.bundledModels.map(({ name, id }) => [name, id])),
    revisions,
    materials,
  };
}

const rulesOf = ({ source }: Pick<WorldInfo, 'source'>): readonly unknown[] | undefined =>
  (source as { rules?: unknown[] }).rules;

/** The world itself, if those are the rules that it has. */
export function withRules(world: WorldInfo, rules: readonly unknown[]): WorldInfo {
  const own = rulesOf(world);
  if (own ? own === rules || JSON.stringify(own) === JSON.stringify(rules) : rules.length === 0) return world;
  return { ...world, source: { ...world.source, rules } as SourceDescription };
}

/** The same for worlds whose chunks are, before any edits. The instances of a template have the same. */
export const chunksKeyOf = (world: Pick<WorldInfo, 'source' | 'libraries'>): string =>
  world.libraries.world.url + JSON.stringify(rulesOf(world) ?? []);

/** The headers are left out: a server that has lost its accounts gives a new token for the same world. */
export const isSameWorld = ({ libraries: a }: WorldInfo, { libraries: b }: WorldInfo): boolean =>
  a.world.url === b.world.url && a.bundled.url === b.bundled.url;

/** Whether the two are different worlds of one game, on a server that has not been upgraded in between. */
export const isElsewhere = (a: WorldInfo, b: WorldInfo): boolean =>
  a.id !== b.id && a.home === b.home && a.libraries.bundled.url === b.libraries.bundled.url;

/** For the session's own downloads. The `world` that it shows stays plain data. */
export function fetchedBy({ fetch }: Pick<Transport, 'fetch'>, { libraries, ...world }: WorldInfo): WorldInfo {
  return { ...world, libraries: { world: { ...libraries.world, fetch }, bundled: { ...libraries.bundled, fetch } } };
}

/** Each world's source, opened once for all who ask on this thread. One that fails to open is tried again. */
const opened = new WeakMap<WorldInfo, Promise<WorldSource>>();

/** The source that the server runs, on records that are fetched over HTTP if it needs any. */
export function openSource(world: WorldInfo, sources: Sources): Promise<WorldSource> {
  let source = opened.get(world);
  if (!source) {
    source = sources.openSource(world.source, openAssets(world.libraries.world, world.revisions));
    opened.set(world, source);
    source.catch(() => opened.delete(world));
  }
  return source;
}

const SHARED_CHUNKS_MAX = 32;
/** A town's takes a second to build and nothing changes it, so the bots of one process share them. Oldest first. */
const shared = new Map<string, Promise<ChunkCollision>>();

/** Builds collision on this thread. */
export function createCollisionLoader(
  world: WorldInfo,
  sources: Sources,
): (chunk: ChunkKey) => Promise<ChunkCollision> {
  const keyOf = (id: ChunkKey): string => `${chunksKeyOf(world)} ${id} ${world.revisions.get(id) ?? ''}`;
  async function build(id: ChunkKey): Promise<ChunkCollision> {
    const source = await openSource(world, sources);
    return loadCollision(source.models, await source.loadChunk(id));
  }
  return (id) => {
    const key = keyOf(id);
    const known = shared.get(key);
    if (known) return known;
    const collision = build(id);
    shared.set(key, collision);
    if (shared.size > SHARED_CHUNKS_MAX) shared.delete(shared.keys().next().value!);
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
export function createShapeLoader(world: WorldInfo, sources: Sources): ShapeLoader {
  const { libraries, bundledModels } = world;
  const bundled = sources.openBundledModels(openAssets(libraries.bundled));
  return async (model) => {
    const library = libraryOfModel(libraries, model);
    if (library) return shapeOfTriangles(await fetchCollision(library, model), pause);
    const address = resolveModelName(model, bundledModels);
    if (!address) return undefined;
    const models = address.library === 'bundled' ? bundled : (await openSource(world, sources)).models;
    return loadShape(models, address.id, pause);
  };
}
