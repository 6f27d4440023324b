import type { Row } from '@portalspace/ace';
import { landblockOfCell } from '@portalspace/dats';
import {
  cellOf,
  CHUNK_METERS,
  clamp,
  headingOfRotation,
  isIndoors,
  normalizeRotation,
  originOf,
  outdoorCellAt,
  type Position,
  type Quat,
} from '@portalspace/space';

/** A place as ACE writes it. The metres count from the corner of the cell's landblock, also indoors. */
export interface Spot {
  cell: number;
  x: number;
  y: number;
  z: number;
  rotation: Quat;
}

/** The largest dungeon reaches 1.6 km from its corner. */
const METERS_MAX = 100_000;

/** With `isOffset`, any part may be NULL, as in a generator's rows. */
export function readSpot(row: Row, isOffset = false): Spot {
  const [x, y, z] = ['origin_x', 'origin_y', 'origin_z'].map((column) => {
    const meters = isOffset ? (row.optional(column) ?? 0) : row.number(column);
    return Math.abs(meters) <= METERS_MAX ? meters : row.fail(`${column} is ${meters}, far beyond any landblock`);
  });
  const [w, i, j, k] = ['angles_w', 'angles_x', 'angles_y', 'angles_z'].map((column) => row.optional(column) ?? 0);
  const cell = isOffset && !row.optional('obj_cell_id') ? 0 : row.id('obj_cell_id');
  return { cell, x, y, z, rotation: normalizeRotation({ w, x: i, y: j, z: k }) };
}

export const rounded = (value: number, digits: number): number => Math.round(value * 10 ** digits) / 10 ** digits;

export const headingOf = ({ rotation }: Spot): number => rounded(headingOfRotation(rotation), 3);

/** Outdoors the cell is always worked out, since many rows have none or a wrong one. It stays in the row's landblock. */
export function placeOf(spot: Spot): Position & { heading: number } {
  const { cell, x, y, z } = spot;
  const landblock = landblockOfCell(cell);
  const corner = originOf(landblock);
  const [east, north] = [x, y].map((meters) => clamp(meters, 0, CHUNK_METERS - 1));
  return {
    x: rounded(corner.x + x, 4),
    y: rounded(corner.y + y, 4),
    z: rounded(z, 4),
    cell: isIndoors(cell) ? cell : cellOf(landblock, outdoorCellAt(east, north)),
    heading: headingOf(spot),
  };
}
