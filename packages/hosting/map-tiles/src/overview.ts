import type { MapOverview, MapSpot } from '@portalspace/protocol';
import {
  CHUNK_METERS,
  chunkAlong,
  chunkKey,
  chunkOf,
  isIndoors,
  type Place,
  type WorldSource,
} from '@portalspace/space';

/** The first and the last column, or row. */
type Span = [first: number, last: number];

const spanOf = (min: number, max: number): Span => [chunkAlong(min), Math.ceil(max / CHUNK_METERS) - 1];

/** The lines of `along` from the first to the last that have ground. It looks inwards from each end. */
async function narrow(
  along: Span,
  across: Span,
  hasGround: (line: number, other: number) => Promise<unknown>,
): Promise<Span> {
  async function isEmpty(line: number): Promise<boolean> {
    for (let other = across[0]; other <= across[1]; other++) if (await hasGround(line, other)) return false;
    return true;
  }
  let [first, last] = along;
  while (first < last && (await isEmpty(first))) first++;
  while (first < last && (await isEmpty(last))) last--;
  return [first, last];
}

/** A world that fills its source's bounds is measured in four reads. */
async function boundsOf(source: WorldSource): Promise<MapOverview['bounds']> {
  const { minX, minY, maxX, maxY } = source.bounds;
  const allRows = spanOf(minY, maxY);
  const columns = await narrow(spanOf(minX, maxX), allRows, (column, row) => source.loadGround(chunkKey(column, row)));
  const rows = await narrow(allRows, columns, (row, column) => source.loadGround(chunkKey(column, row)));
  return {
    west: Math.max(minX, columns[0] * CHUNK_METERS),
    south: Math.max(minY, rows[0] * CHUNK_METERS),
    east: Math.min(maxX, (columns[1] + 1) * CHUNK_METERS),
    north: Math.min(maxY, (rows[1] + 1) * CHUNK_METERS),
  };
}

export async function describeWorld(source: WorldSource, named: [string, Place][]): Promise<MapOverview> {
  const places: MapSpot[] = [];
  for (const [name, place] of named) {
    const room = isIndoors(place.cell ?? 0) && (await source.loadRoom(chunkOf(place), place.cell!));
    const layer = room === false ? 'outdoors' : room?.seenOutside ? 'indoors' : 'dungeon';
    places.push({ name, x: Math.round(place.x), y: Math.round(place.y), layer });
  }
  return { bounds: await boundsOf(source), places };
}
