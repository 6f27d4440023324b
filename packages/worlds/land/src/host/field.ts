import {
  type Bounds,
  CHUNK_METERS,
  type ChunkKey,
  Diagonal,
  type GroundGrid,
  isWithin,
  type Place,
  type Terrain,
  touchesChunk,
} from '@portalspace/space';
import {
  columnAt,
  divide,
  extentOf,
  fillGrid,
  heightInSquare,
  type Lattice,
  normalOf,
  rowAt,
  squareOf,
  type Surface,
  windowOf,
} from '../grid.ts';

/** The vertices and squares of a part of a field. */
export interface Readings {
  heightAt(column: number, row: number): number;
  /** A `Diagonal`. */
  diagonalAt(column: number, row: number): number;
}

/** The whole of a world's ground, as a type of world reads it from its files. */
export interface Field {
  lattice: Lattice;
  /** The part of the lattice that may have ground. */
  bounds: Bounds;
  /** Good within the area, and for one square around it. */
  read(area: Bounds): Promise<Readings>;
}

/** A part of a field, to be asked about points. */
export interface Survey {
  surface: Surface;
  diagonalAt: Surface;
  /** The z of the ground's normal, over a few metres. */
  levelnessAt: Surface;
}

/** Enough for the slope at a chunk's border. */
const MARGIN = { squares: 1, meters: 2 };

export async function survey({ lattice, read }: Field, { minX, minY, maxX, maxY }: Bounds): Promise<Survey> {
  const { west, south, squareWidth, squareDepth } = lattice;
  const { meters } = MARGIN;
  const { heightAt, diagonalAt } = await read({
    minX: minX - meters,
    minY: minY - meters,
    maxX: maxX + meters,
    maxY: maxY + meters,
  });
  const extent = extentOf(lattice);
  function surface(x: number, y: number): number {
    const column = columnAt(lattice, x);
    const row = rowAt(lattice, y);
    return heightInSquare(
      diagonalAt(column, row),
      (x - west) / squareWidth - column,
      (y - south) / squareDepth - row,
      heightAt(column, row),
      heightAt(column + 1, row),
      heightAt(column, row + 1),
      heightAt(column + 1, row + 1),
    );
  }
  return {
    surface,
    diagonalAt: (x, y) =>
      isWithin(extent, x, y) ? diagonalAt(columnAt(lattice, x), rowAt(lattice, y)) : Diagonal.hole,
    levelnessAt: (x, y) => normalOf(surface, x, y, meters, extent)[2],
  };
}

async function copyGrid({ lattice, read }: Field, window: Lattice): Promise<GroundGrid> {
  const { heightAt, diagonalAt } = await read(extentOf(window));
  const columnOf = (x: number): number => (x - lattice.west) / lattice.squareWidth;
  const rowOf = (y: number): number => (y - lattice.south) / lattice.squareDepth;
  return fillGrid(
    window,
    (x, y) => heightAt(Math.round(columnOf(x)), Math.round(rowOf(y))),
    (x, y) => diagonalAt(Math.floor(columnOf(x)), Math.floor(rowOf(y))),
  );
}

async function sampleGrid(field: Field, window: Lattice): Promise<GroundGrid> {
  const { surface, diagonalAt } = await survey(field, extentOf(window));
  const reach = window.squareWidth / 3;
  // A hole that is smaller than a square does not show from afar.
  const isHole = (x: number, y: number): boolean =>
    [-reach, reach].every((step) => diagonalAt(x + step, y + step) === Diagonal.hole);
  return fillGrid(window, surface, (x, y) => (isHole(x, y) ? Diagonal.hole : Diagonal.southEastToNorthWest));
}

/** See `Relief.loadGrid`. */
export async function cutGrid(field: Field, chunk: ChunkKey, stride: number): Promise<GroundGrid | undefined> {
  if (!touchesChunk(field.bounds, chunk)) return undefined;
  const lattice = divide(field.lattice, 1 / stride);
  const margin = MARGIN.squares + Math.floor(MARGIN.meters / Math.min(lattice.squareWidth, lattice.squareDepth));
  const grid = await (stride === 1 ? copyGrid : sampleGrid)(field, windowOf(lattice, squareOf(chunk), margin));
  return grid.diagonals.some((diagonal) => diagonal !== Diagonal.hole) ? grid : undefined;
}

/** The most squares along a chunk's side at each level of detail, nearest first. */
const DRAWN_SQUARES_MAX = [200, 52, 26];

export function stridesOf({ lattice, bounds }: Field): number[] {
  const across = Math.min(CHUNK_METERS, bounds.maxX - bounds.minX) / lattice.squareWidth;
  const along = Math.min(CHUNK_METERS, bounds.maxY - bounds.minY) / lattice.squareDepth;
  return DRAWN_SQUARES_MAX.map((most) => {
    let stride = 1;
    while (Math.sqrt(across * along) / stride > most) stride *= 2;
    return stride;
  });
}

/** For single points of a field that has no holes. Its north and east edges count as on it. */
export async function terrainOfField(field: Field): Promise<Terrain> {
  const { minX, minY, maxX, maxY } = field.bounds;
  const { surface } = await survey(field, field.bounds);
  return {
    groundAt(x, y) {
      if (!Number.isFinite(x) || !Number.isFinite(y)) return { ok: false, code: 'invalid_position' };
      if (x < minX || x > maxX || y < minY || y > maxY) return { ok: false, code: 'out_of_bounds' };
      const [east, north, up] = normalOf(surface, x, y, 0.001, field.bounds);
      return { ok: true, z: surface(x, y), normal: { x: east, y: north, z: up }, waterDepth: 0 };
    },
  };
}

/** So many places each way from the middle are tried. */
const START_STEPS = 24;
const GENTLE_NORMAL_Z = 0.94;
const WALKABLE_NORMAL_Z = 0.72;

/** Dry, gentle ground as near to the middle of an area as there is any, or else the best that there is. */
export async function findStart(field: Field, area: Bounds, sea = -Infinity): Promise<Place | undefined> {
  const { surface, diagonalAt, levelnessAt } = await survey(field, area);
  const steps = Array.from({ length: 2 * START_STEPS + 1 }, (_, step) => (step - START_STEPS) / (2 * START_STEPS + 2));
  const places = steps
    .flatMap((east) => steps.map((north) => ({ east, north })))
    .toSorted((a, b) => a.east * a.east + a.north * a.north - (b.east * b.east + b.north * b.north))
    .map(({ east, north }) => ({
      x: area.minX + (0.5 + east) * (area.maxX - area.minX),
      y: area.minY + (0.5 + north) * (area.maxY - area.minY),
    }))
    .filter(({ x, y }) => [-0.1, 0.1].every((step) => diagonalAt(x + step, y + step) !== Diagonal.hole));
  const find = (lowest: number, up: number): Place | undefined =>
    places.find(({ x, y }) => surface(x, y) > lowest && levelnessAt(x, y) >= up);
  return (
    find(sea + 1, GENTLE_NORMAL_Z) ?? find(sea, WALKABLE_NORMAL_Z) ?? find(-Infinity, WALKABLE_NORMAL_Z) ?? places[0]
  );
}
