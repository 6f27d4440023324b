import { libraryOfModel, type WorldInfo } from '@portalspace/client';
import {
  cellOf,
  type ChunkKey,
  chunksAround,
  FIRST_SLOT_CELL,
  resolveModelName,
  touchesChunk,
} from '@portalspace/space';
import {
  type Interior,
  type LandTile,
  LAST_BUILT_LEVEL,
  type MeshedGround,
  type MeshedModel,
  type Props,
  reachOfTile,
  type TileAddress,
  type Wing,
} from '@portalspace/space/scene';
import { type Cache, createCache, sumTallies, type Tally } from './cache.ts';
import { runJob } from './worker-link.ts';

/** What the worker has made. `null` is a thing that the world lacks. None of it is on the GPU. */
export interface Store {
  ground: Cache<ChunkKey, MeshedGround | null>;
  /** Levels 1 and 0 of ground that `hasFiner`. */
  fineGround: Store['ground'];
  finestGround: Store['ground'];
  /** By `tileKeyOf`. */
  tiles: Cache<string, LandTile>;
  props: Cache<ChunkKey, Props>;
  interiors: Cache<ChunkKey, Interior>;
  /** By `wingKeyOf`. */
  wings: Cache<number, Wing | null>;
  models: Cache<number, MeshedModel | null>;
  shells: Cache<number, MeshedModel | null>;
  /** By model name. */
  figures: Cache<string, MeshedModel | null>;
  /** The bundled figure's meshes, by the number of its image and then a `garb`, with commas. */
  garbs: Cache<string, Pick<MeshedModel, 'levels' | 'center' | 'radius'>>;
  /** Code, under the key 0. */
  figureKit: Cache<0, typeof import('./figure-kit.ts')>;
}

/** How many of each are kept after they were last wanted, so that turning back costs nothing. */
const IDLE_MAX: Record<keyof Store, number> = {
  ground: 64,
  fineGround: 16,
  finestGround: 4,
  tiles: 64,
  props: 24,
  interiors: 4,
  wings: 16,
  models: 96,
  shells: 24,
  figures: 48,
  garbs: 32,
  figureKit: 1,
};

export const tileKeyOf = ({ side, level, column, row }: TileAddress): string => [side, level, column, row].join();

function tileOfKey(key: string): TileAddress {
  const [side, level, column, row] = key.split(',').map(Number);
  return { side, level, column, row };
}

/** All that a job for one chunk needs to know of the world's revisions. */
export function revisionsAround({ revisions }: WorldInfo, id: ChunkKey): WorldInfo['revisions'] {
  return new Map(chunksAround(id, 1).flatMap((near) => (revisions.has(near) ? [[near, revisions.get(near)!]] : [])));
}

const CELLS_PER_CHUNK = 0x10000;

/** Far-apart chunks use the same cells, so a wing is kept under its chunk too. A wing's low bits are 0, so this is exact. */
export const wingKeyOf = (chunk: ChunkKey, wing: number): number => chunk * CELLS_PER_CHUNK + (wing % CELLS_PER_CHUNK);

function loadWing(world: WorldInfo, key: number): Promise<Wing | undefined> {
  const chunk = Math.floor(key / CELLS_PER_CHUNK);
  return runJob('wing', world, chunk, cellOf(chunk, key % CELLS_PER_CHUNK), revisionsAround(world, chunk));
}

function loadTile(world: WorldInfo, address: TileAddress): Promise<LandTile> {
  const reach = reachOfTile(address);
  return runJob('tile', world, address, reach, new Map([...world.revisions].filter(([id]) => touchesChunk(reach, id))));
}

export function createStore(world: WorldInfo, onChange: () => void): Store {
  const { libraries, bundledModels } = world;
  const cacheOf = <Key, Value>(loadsMax: number, load: (key: Key) => Promise<Value>): Cache<Key, Value> =>
    createCache({ load, loadsMax, onChange });
  const modelsAs = (role: 'prop' | 'shell'): Store['models'] =>
    cacheOf(64, async (id: number) => (await runJob('model', world, { library: 'world', id }, role)) ?? null);
  const groundAt = (loadsMax: number, level?: number): Store['ground'] =>
    cacheOf(
      loadsMax,
      async (id: ChunkKey) => (await runJob('ground', world, id, revisionsAround(world, id), level)) ?? null,
    );
  return {
    ground: groundAt(96),
    fineGround: groundAt(8, 1),
    finestGround: groundAt(2, 0),
    tiles: cacheOf(6, (key: string) => loadTile(world, tileOfKey(key))),
    props: cacheOf(16, (id: ChunkKey) => runJob('props', world, id, revisionsAround(world, id))),
    interiors: cacheOf(4, (id: ChunkKey) => runJob('interior', world, id, revisionsAround(world, id))),
    wings: cacheOf(6, async (key: number) => (await loadWing(world, key)) ?? null),
    models: modelsAs('prop'),
    shells: modelsAs('shell'),
    garbs: cacheOf(4, (key: string) => runJob('garb', world, key.split(',').map(Number))),
    figureKit: cacheOf(1, () => import('./figure-kit.ts')),
    figures: cacheOf(16, async (name: string) => {
      const library = libraryOfModel(libraries, name);
      if (library) return runJob('pluginModel', world, library);
      const address = resolveModelName(name, bundledModels);
      if (!address) console.warn(`There is no model named ${name}.`);
      return (address && (await runJob('model', world, address, 'entity'))) ?? null;
    }),
  };
}

/** The ground of a chunk has changed, and with it its scenery, what has been built on it and the shading of its neighbours' edges. */
export function reviseStore(store: Store, id: ChunkKey): void {
  store.props.refresh(id);
  store.tiles.refreshAll((key) => {
    const address = tileOfKey(key);
    return address.level <= LAST_BUILT_LEVEL && touchesChunk(reachOfTile(address), id);
  });
  store.interiors.refresh(id);
  store.wings.refreshAll((key) => key >= wingKeyOf(id, FIRST_SLOT_CELL) && key < wingKeyOf(id + 1, 0));
  for (const ground of [store.ground, store.fineGround, store.finestGround])
    for (const near of chunksAround(id, 1)) ground.refresh(near);
}

/** The world's materials have changed. */
export function repaintStore({ models, shells, wings }: Store): void {
  for (const cache of [models, shells, wings]) cache.refreshAll();
}

export function settleStore(store: Store): Tally {
  return sumTallies((Object.keys(store) as (keyof Store)[]).map((kind) => store[kind].settle(IDLE_MAX[kind])));
}
