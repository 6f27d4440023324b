import type { Region } from '@portalspace/dat';
import {
  type Calendar,
  CELL_NOTATION,
  type Chunk,
  type ChunkKey,
  chunksAround,
  columnOf,
  DEFAULT_CALENDAR,
  rowOf,
  type WorldSource,
} from '@portalspace/space';
import { loadCell } from './cells.ts';
import { createDatModels } from './collision.ts';
import { type Landblock, loadLandblock } from './landblock.ts';
import { isOnMap, MAP_BOUNDS, terrainRecordId } from './map.ts';
import type { Records } from './records.ts';
import { layGroundEdits } from './terrain/edits.ts';
import { groundOfPatch, loadTerrainPatch, type WorldRegion } from './terrain/patch.ts';

/** Whoever opens it is told separately where the records are. The island is described so too, since it is dats. */
export interface DatsDescription {
  type: 'dats';
  /** Its lakes and seas have a bed, and are swum in. */
  deepWater?: boolean;
}

export function calendarOf({ time }: Pick<Region, 'time'>): Calendar {
  return {
    daySeconds: time.dayLength > 0 ? time.dayLength : DEFAULT_CALENDAR.daySeconds,
    offsetSeconds: time.zeroTimeOfYear,
    firstDay: time.zeroYear * time.daysPerYear,
  };
}

export function chunkOfLandblock({ id, terrain, objects, buildings, scenery, cells }: Landblock): Chunk {
  return { key: id, ground: terrain && groundOfPatch(terrain), objects, buildings, scenery, rooms: cells, lights: [] };
}

/** Just past the edge of a world, there is land on one side at most. */
async function isWithinWorld(records: Records, landblock: ChunkKey): Promise<boolean> {
  const beside = chunksAround(landblock, 1).filter(
    (other) => isOnMap(other) && (columnOf(other) === columnOf(landblock)) !== (rowOf(other) === rowOf(landblock)),
  );
  const found = await Promise.all(beside.map((other) => records.find('LandBlock', terrainRecordId(other))));
  return found.filter(({ ok }) => ok).length > 1;
}

/** A landblock that is missing or damaged is a chunk with no ground, and is reported unless the world ends there. */
export function createDatSource(records: Records, region: WorldRegion): WorldSource {
  const description: DatsDescription = { type: 'dats', ...(region.deepWater && { deepWater: true }) };
  return {
    description,
    name: region.name,
    bounds: MAP_BOUNDS,
    calendar: calendarOf(region),
    notation: CELL_NOTATION,
    models: createDatModels(records),

    async loadChunk(key, { rooms = true, groundEdits = [] } = {}) {
      const edited = layGroundEdits(records, () => groundEdits);
      const landblock = await loadLandblock(edited, region, key, {
        cells: rooms,
      });
      if (!landblock.terrain && isOnMap(key) && (await isWithinWorld(records, key)))
        records.report('LandBlock', terrainRecordId(key), 'is missing');
      return chunkOfLandblock(landblock);
    },

    async loadGround(key, groundEdits = []) {
      const edited = layGroundEdits(records, () => groundEdits);
      const patch = await loadTerrainPatch(edited, region, key);
      return patch.ok ? groundOfPatch(patch.value) : undefined;
    },

    async loadRoom(key, cell) {
      return isOnMap(key) && (await records.find('EnvCell', cell)).ok ? loadCell(records, cell) : undefined;
    },
  };
}
