// Every world lies on one grid of square chunks, whose columns run east and whose rows run north from the origin.

export const CHUNK_METERS = 192;
/** An outdoor cell's side. */
export const CELL_METERS = 24;
export const CELLS_PER_SIDE = 8;
export const FIRST_INDOOR_CELL = 0x100;
/** How far a world may reach each way from the origin. */
export const WORLD_REACH_METERS = 40_000_000;
/** Stands for the outdoors where a room's cell is expected. */
export const OUTDOORS = 0;

/**
 * Names a chunk. It may need 38 bits, so no bitwise operator or 32-bit array can take it. For columns and rows 0 to
 * 255 it is `0xXXYY`, which is what stored edits and imports hold.
 */
export type ChunkKey = number;

/** World metres: x east, y north, z up. */
export interface Point {
  x: number;
  y: number;
  z: number;
}

/**
 * A point and the cell that it is in: a room, or a square of the outdoors. A cell's top half is the low 16 bits of its
 * chunk's key, so chunks 256 apart use the same cells, and it takes x and y to tell them apart. See `chunkOf`.
 */
export interface Position extends Point {
  cell: number;
}

/** The grid is cut into sheets of 256 × 256 chunks. A key is the sheet's number, and then the chunk's within it. */
const SHEET_CHUNKS = 0x10000;
const SHEET_BITS = 11;
/** The keys run out some 50,000 km from the origin. */
const LINE_MAX = (1 << (SHEET_BITS + 7)) - 1;

const KEYS_MIDDLE = (1 << (2 * SHEET_BITS - 1)) * SHEET_CHUNKS;

export const CHUNK_KEY_MAX = 2 * KEYS_MIDDLE - 1;

/** 0, −1, 1, −2 become 0, 1, 2, 3, so that keys stay small integers on every side of the origin. */
const zigzag = (value: number): number => (value << 1) ^ (value >> 31);
const unzigzag = (value: number): number => (value >> 1) ^ -(value & 1);

export const chunkKey = (column: number, row: number): ChunkKey =>
  ((zigzag(column >> 8) << SHEET_BITS) | zigzag(row >> 8)) * SHEET_CHUNKS + (((column & 0xff) << 8) | (row & 0xff));
export const columnOf = (key: ChunkKey): number =>
  (unzigzag((key / SHEET_CHUNKS) >> SHEET_BITS) << 8) | ((key >> 8) & 0xff);
export const rowOf = (key: ChunkKey): number =>
  (unzigzag((key / SHEET_CHUNKS) & ((1 << SHEET_BITS) - 1)) << 8) | (key & 0xff);

/** As `0xA9B4`. */
export const formatChunk = (key: ChunkKey): string => `0x${key.toString(16).toUpperCase().padStart(4, '0')}`;

/** The column that holds an x, or the row that holds a y. Past the last key it is the last, and for NaN it is 0. */
export const chunkAlong = (meters: number): number =>
  Math.max(-LINE_MAX, Math.min(LINE_MAX, Math.floor(meters / CHUNK_METERS))) | 0;

/** The chunk whose square holds the point. */
export const chunkAt = (x: number, y: number): ChunkKey => chunkKey(chunkAlong(x), chunkAlong(y));

/** The chunk that a room belongs to: of those that fit the top half of its cell, the nearest to a point in the room. */
export function chunkOfRoom(cell: number, x: number, y: number): ChunkKey {
  const column = chunkAlong(x);
  const row = chunkAlong(y);
  // Each difference is taken as a signed byte.
  return chunkKey(column + ((((cell >> 24) - column) << 24) >> 24), row + ((((cell >> 16) - row) << 24) >> 24));
}

/** Outdoors, x and y decide. Indoors the cell does, since a dungeon may lie far outside its chunk's square. */
export const chunkOf = ({ x, y, cell = OUTDOORS }: { x: number; y: number; cell?: number }): ChunkKey =>
  isIndoors(cell) ? chunkOfRoom(cell, x, y) : chunkAt(x, y);

/** A chunk's cell: 1 to 64 outdoors, and from `FIRST_INDOOR_CELL` to 0xFFFD for its rooms. */
export const cellOf = (chunk: ChunkKey, lowWord: number): number => (chunk & 0xffff) * 0x10000 + lowWord;
export const isIndoors = (cell: number): boolean => (cell & 0xffff) >= FIRST_INDOOR_CELL;
/** Tells apart the cells of a whole world, which `cell` alone does not. It is signed, so that it fits in 53 bits. */
export const cellKeyOf = (position: Position): number =>
  (chunkOf(position) - KEYS_MIDDLE) * 0x10000 + (position.cell & 0xffff);
/** Whether two cells that lie near each other belong to one chunk. */
export const shareChunk = (cell: number, other: number): boolean => cell >>> 16 === other >>> 16;

/** The south-west corner. */
export function originOf(chunk: ChunkKey): Point {
  return { x: columnOf(chunk) * CHUNK_METERS, y: rowOf(chunk) * CHUNK_METERS, z: 0 };
}

export function outdoorCellAt(x: number, y: number): number {
  const east = Math.floor(x / CELL_METERS);
  const north = Math.floor(y / CELL_METERS);
  return cellOf(((east << 5) & 0xff00) | ((north >> 3) & 0xff), (east & 7) * CELLS_PER_SIDE + (north & 7) + 1);
}

/** The square of chunks within `radius` of the centre, nearest first. */
export function chunksAround(centre: ChunkKey, radius: number): ChunkKey[] {
  const found: { key: ChunkKey; distance: number }[] = [];
  const [column, row] = [columnOf(centre), rowOf(centre)];
  for (let east = -radius; east <= radius; east++) {
    for (let north = -radius; north <= radius; north++) {
      if (Math.abs(column + east) > LINE_MAX || Math.abs(row + north) > LINE_MAX) continue;
      found.push({ key: chunkKey(column + east, row + north), distance: east * east + north * north });
    }
  }
  return found.toSorted((a, b) => a.distance - b.distance).map(({ key }) => key);
}

/** Metres from a point to the nearest part of a chunk's square, along the ground. */
export function distanceToChunk(chunk: ChunkKey, x: number, y: number): number {
  const half = CHUNK_METERS / 2;
  const east = Math.max(0, Math.abs(x - columnOf(chunk) * CHUNK_METERS - half) - half);
  const north = Math.max(0, Math.abs(y - rowOf(chunk) * CHUNK_METERS - half) - half);
  return Math.sqrt(east * east + north * north);
}

/** A rectangle of the world, in metres. It holds its west and south edges, and not its east and north ones. */
export interface Bounds {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export const isWithin = ({ minX, minY, maxX, maxY }: Bounds, x: number, y: number): boolean =>
  x >= minX && x < maxX && y >= minY && y < maxY;

/** Every chunk that touches the bounds. */
export function* chunksWithin({ minX, minY, maxX, maxY }: Bounds): Generator<ChunkKey> {
  for (let column = Math.floor(minX / CHUNK_METERS); column * CHUNK_METERS < maxX; column++)
    for (let row = Math.floor(minY / CHUNK_METERS); row * CHUNK_METERS < maxY; row++) yield chunkKey(column, row);
}

/** Whether any of a chunk's square lies within the bounds. */
export function touchesChunk({ minX, minY, maxX, maxY }: Bounds, chunk: ChunkKey): boolean {
  const { x, y } = originOf(chunk);
  return x + CHUNK_METERS > minX && x < maxX && y + CHUNK_METERS > minY && y < maxY;
}
