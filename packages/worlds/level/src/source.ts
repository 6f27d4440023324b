import {
  type Bounds,
  type Chunk,
  CHUNK_METERS,
  chunkAt,
  type ChunkKey,
  DEFAULT_CALENDAR,
  emptyChunk,
  METRE_NOTATION,
  NO_ROTATION,
  originOf,
  OUTDOORS,
  type RemoteFiles,
  type WorldSource,
} from '@portalspace/space';
import type { Lamp } from '@portalspace/space/scene';
import { fetchLayout, type Layout } from './layout.ts';
import { createTopFloors, Solids } from './solids.ts';

/** Beyond any number by which an entity can name its model. */
export const FIRST_MODEL = 0x1_0000_0000;

export const lampsIn = ({ lamps }: Layout, chunk: ChunkKey): Lamp[] =>
  lamps.filter(({ position: [x, y] }) => chunkAt(x, y) === chunk);

/** Every chunk is open air, and its scenery is the solids that reach into it. */
export function createLevelSource(layout: Layout, files: RemoteFiles): WorldSource {
  const solids = new Solids(layout, files);
  const [[minX, minY], [maxX, maxY]] = [layout.least, layout.greatest];
  const bounds: Bounds = { minX, minY, maxX, maxY };

  async function loadChunk(key: ChunkKey): Promise<Chunk> {
    const { x, y } = originOf(key);
    const present = solids.within(x, y, CHUNK_METERS);
    // The mover asks for one after another, which would take a round trip each.
    await Promise.all(present.map((solid) => solids.fetch(solid)));
    return {
      ...emptyChunk(key),
      isBottomless: true,
      scenery: present.map((solid) => ({
        modelId: FIRST_MODEL + solid,
        origin: layout.solids[solid].origin,
        rotation: NO_ROTATION,
        scale: 1,
      })),
      lights: lampsIn(layout, key).map(({ position, color, intensity, reachMeters }) => ({
        position,
        cell: OUTDOORS,
        color,
        intensity,
        rangeMeters: reachMeters,
      })),
    };
  }

  return {
    description: { type: 'level' },
    name: '',
    bounds,
    calendar: DEFAULT_CALENDAR,
    notation: METRE_NOTATION,
    models: {
      loadCollision: async (model) =>
        layout.solids[model - FIRST_MODEL] && { triangles: await solids.trianglesOf(model - FIRST_MODEL), rounds: [] },
      loadBounds: () => Promise.resolve(undefined),
    },
    topFloors: createTopFloors(layout, solids),
    loadChunk,
    loadGround: () => Promise.resolve(undefined),
    loadRoom: () => Promise.resolve(undefined),
  };
}

export const openRemoteLevel = async (files: RemoteFiles): Promise<WorldSource> =>
  createLevelSource(await fetchLayout(files), files);
