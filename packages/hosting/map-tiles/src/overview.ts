import { DatError } from '@portalspace/dat';
import type { MapOverview, MapSpot } from '@portalspace/protocol';
import {
  isIndoors,
  CHUNK_METERS,
  landblockOf,
  LANDBLOCKS_PER_SIDE,
  type Place,
  terrainRecordId,
} from '@portalspace/space';
import { loadCell } from '@portalspace/dats';
import type { OpenWorld } from '@portalspace/dats/node';

const LINES = Array.from({ length: LANDBLOCKS_PER_SIDE }, (_, index) => index);

/** Looks inwards from each side, so a world that fills the map is measured in four reads. */
async function boundsOf({ dats }: OpenWorld): Promise<MapOverview['bounds']> {
  const exists = (column: number, row: number): Promise<unknown> =>
    dats.files.cell.find(terrainRecordId(landblockOf(column, row))).catch((error: unknown) => {
      if (!(error instanceof DatError)) throw error;
    });
  async function firstOf(lines: number[], across: number[], has: typeof exists): Promise<number> {
    for (const line of lines) for (const other of across) if (await has(line, other)) return line;
    return 0;
  }
  const west = await firstOf(LINES, LINES, exists);
  const east = (await firstOf(LINES.toReversed(), LINES, exists)) + 1;
  const inRow: typeof exists = (row, column) => exists(column, row);
  const south = await firstOf(LINES, LINES.slice(west, east), inRow);
  const north = (await firstOf(LINES.toReversed(), LINES.slice(west, east), inRow)) + 1;
  const meters = CHUNK_METERS;
  return { west: west * meters, south: south * meters, east: east * meters, north: north * meters };
}

async function layerOf({ records }: OpenWorld, { cell = 0 }: Place): Promise<MapSpot['layer']> {
  if (!isIndoors(cell)) return 'outdoors';
  return (await loadCell(records, cell))?.seenOutside ? 'indoors' : 'dungeon';
}

export async function describeWorld(world: OpenWorld, named: [string, Place][]): Promise<MapOverview> {
  const places: MapSpot[] = [];
  for (const [name, place] of named)
    places.push({ name, x: Math.round(place.x), y: Math.round(place.y), layer: await layerOf(world, place) });
  return { bounds: await boundsOf(world), places };
}
