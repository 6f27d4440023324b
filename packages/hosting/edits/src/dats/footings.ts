// The dats' buildings and objects cannot move with the ground, so brushes leave the height of the ground under them.
import type { Stab } from '@portalspace/dat';
import { infoRecordId, landblockAt, loadModel, type Records, restingPoint } from '@portalspace/dats';
import type { MapVertex } from '@portalspace/protocol';
import { applyTransform, CELL_METERS, type ChunkKey, originOf } from '@portalspace/space';

/** The first and last vertex, each way, of the cells that something stands on. */
interface Footing {
  west: number;
  east: number;
  south: number;
  north: number;
}

const FOOTING_BYTES = 64;

async function footingOf(
  records: Records,
  landblock: ChunkKey,
  { modelId, frame }: Pick<Stab, 'modelId' | 'frame'>,
): Promise<Footing> {
  const corner = originOf(landblock);
  const footing = { west: Infinity, east: -Infinity, south: Infinity, north: -Infinity };
  for (const part of (await loadModel(records, modelId))?.parts ?? []) {
    for (const { position } of part.gfxObj?.vertices.values() ?? []) {
      const [x, y] = applyTransform(frame, restingPoint(part, position));
      const [east, north] = [(corner.x + x) / CELL_METERS, (corner.y + y) / CELL_METERS];
      footing.west = Math.min(footing.west, Math.floor(east));
      footing.east = Math.max(footing.east, Math.ceil(east));
      footing.south = Math.min(footing.south, Math.floor(north));
      footing.north = Math.max(footing.north, Math.ceil(north));
    }
  }
  return footing;
}

function footingsIn(records: Records, landblock: ChunkKey): Promise<Footing[]> {
  async function survey(): Promise<Footing[]> {
    const info = await records.find('LandBlockInfo', infoRecordId(landblock));
    const footings: Footing[] = [];
    for (const standing of info.ok ? [...info.value.buildings, ...info.value.objects] : [])
      footings.push(await footingOf(records, landblock, standing));
    return footings;
  }
  return records.digest(`footings ${landblock}`, survey, ({ length }) => FOOTING_BYTES * (length + 1));
}

/** Whether a building or an object of the dats stands on a cell of which this vertex is a corner. */
export async function carriesLoad(records: Records, { east, north }: MapVertex): Promise<boolean> {
  // One that belongs to the next landblock may reach over the border.
  const near = [-2, 2].flatMap((across) =>
    [-2, 2].flatMap((along) => landblockAt((east + across) * CELL_METERS, (north + along) * CELL_METERS) ?? []),
  );
  for (const landblock of new Set(near)) {
    for (const footing of await footingsIn(records, landblock))
      if (east >= footing.west && east <= footing.east && north >= footing.south && north <= footing.north) return true;
  }
  return false;
}
