import type { BuildingSite } from '@portalspace/plans';
import {
  type Chunk,
  type ChunkKey,
  FIRST_BUILDING_KEY,
  type ModelLibrary,
  type Pacer,
  type Room,
  type WorldSource,
} from '@portalspace/space';
import { BUILDING_MODELS } from './collision.ts';
import { designOf } from './designs.ts';
import { findRoom, roomOf, roomsOf, shellOf, type SiteFinder, standSites } from './placing.ts';

/** On a pacer, for laying out one room and finding what it sees. */
const ROOM_WORK = 100;

export function addBuildings(chunk: Chunk, sites: readonly BuildingSite[], withRooms = true): Chunk {
  if (sites.length === 0) return chunk;
  const all = standSites(chunk.key, sites);
  const rooms = withRooms ? [...chunk.rooms, ...all.flatMap(roomsOf)].toSorted((a, b) => a.id - b.id) : chunk.rooms;
  return { ...chunk, buildings: [...chunk.buildings, ...all.map(shellOf)], rooms };
}

export function roomAmong(chunk: ChunkKey, sites: readonly BuildingSite[], cell: number): Room | undefined {
  const found = findRoom(standSites(chunk, sites), cell);
  return found && roomOf(...found);
}

/** A source with buildings on it, their rooms and their collision. The ground is left to the source. */
export function withBuildings(source: WorldSource, sitesIn: SiteFinder, pace: Pacer): WorldSource {
  const libraryOf = (model: number): ModelLibrary => (model >= FIRST_BUILDING_KEY ? BUILDING_MODELS : source.models);
  return {
    ...source,
    models: {
      loadCollision: (model, pace) => libraryOf(model).loadCollision(model, pace),
      loadBounds: (model) => libraryOf(model).loadBounds(model),
    },
    async loadChunk(key, options) {
      const [chunk, sites] = [await source.loadChunk(key, options), await sitesIn(key)];
      // A town's chunk may have twenty plans that have not been laid out yet, which is too long for one stretch.
      for (const { plan } of sites) await pace(ROOM_WORK * designOf(plan).design.views.length);
      return addBuildings(chunk, sites, options?.rooms);
    },
    loadRoom: async (key, cell, edits) => roomAmong(key, await sitesIn(key), cell) ?? source.loadRoom(key, cell, edits),
  };
}
