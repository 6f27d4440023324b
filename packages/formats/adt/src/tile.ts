/** Why a file is no usable tile. The codes are stable. */
export type TileFailure =
  | 'not_terrain'
  | 'wrong_version'
  | 'truncated'
  | 'too_few_chunks'
  | 'bad_offset'
  | 'short_heights'
  | 'bad_height';

export class TileError extends Error {
  override readonly name = 'TileError';
  readonly code: TileFailure;

  constructor(code: TileFailure, message: string) {
    super(message);
    this.code = code;
  }
}

export const CHUNKS_PER_SIDE = 16;
export const SQUARES_PER_CHUNK = 8;
/** Rows of 9 corners, with a row of 8 centres between each two. */
export const HEIGHTS_PER_CHUNK = 145;

/** The ground of one root ADT file. Chunks are in row order, from the north-west. */
export interface Tile {
  /** One for each chunk, in yards. */
  bases: Float32Array;
  /** Above the chunk's base. */
  heights: Float32Array;
  /** A byte for each row of each chunk, with a bit for each square. */
  holes: Uint8Array;
}

const VERSION = 18;
const CHUNKS = CHUNKS_PER_SIDE * CHUNKS_PER_SIDE;
const FRAME_BYTES = 8;
const MCNK = { flags: 0x00, heightsOffset: 0x14, fineHoles: 0x14, coarseHoles: 0x3c, base: 0x70, headerBytes: 128 };
const FINE_HOLES_FLAG = 0x10000;

interface Chunk {
  tag: string;
  /** Of its payload. */
  start: number;
  end: number;
}

/** Tags are stored backwards. */
const tagAt = (view: DataView, at: number): string =>
  String.fromCharCode(...[3, 2, 1, 0].map((index) => view.getUint8(at + index)));

function chunkAt(view: DataView, at: number): Chunk {
  return { tag: tagAt(view, at), start: at + FRAME_BYTES, end: at + FRAME_BYTES + view.getUint32(at + 4, true) };
}

function topLevelChunks(view: DataView): Chunk[] {
  const size = view.byteLength;
  if (size >= 4 && !/^\w{4}$/.test(tagAt(view, 0))) throw new TileError('not_terrain', 'is not an ADT file');
  const chunks: Chunk[] = [];
  for (let at = 0; at < size || at === 0;) {
    const chunk = at + FRAME_BYTES <= size ? chunkAt(view, at) : undefined;
    if (!chunk || chunk.end > size) throw new TileError('truncated', `ends within the chunk that starts at byte ${at}`);
    if (/^M(VER|HDR|CNK|DDF|TEX)$/.test(chunk.tag)) chunks.push(chunk);
    at = chunk.end;
  }
  return chunks;
}

/** An `_obj` or `_tex` file has no MHDR, and its MCNKs have no header: they are empty, or begin with a sub-chunk. */
function isCompanion(view: DataView, chunks: Chunk[]): boolean {
  const first = chunks.find(({ tag }) => tag === 'MCNK');
  const lacksHeader = !chunks.some(({ tag }) => tag === 'MHDR');
  if (!first) return lacksHeader && chunks.some(({ tag }) => tag === 'MDDF' || tag === 'MTEX');
  const length = first.end - first.start;
  if (length >= 4 && /^MC[A-Z]{2}$/.test(tagAt(view, first.start))) return true;
  return length === 0 || (lacksHeader && length < MCNK.headerBytes);
}

/** Older sub-chunks misstate their lengths, so they are walked only where the header has no room for an offset. */
function findHeights(view: DataView, { start, end }: Chunk, hasOffset: boolean): Chunk | undefined {
  const first = start + MCNK.headerBytes;
  let at = hasOffset ? start - FRAME_BYTES + view.getUint32(start + MCNK.heightsOffset, true) : first;
  while (at >= first && at + FRAME_BYTES <= end) {
    const chunk = chunkAt(view, at);
    if (chunk.tag === 'MCVT') return chunk;
    if (hasOffset) break;
    at = chunk.end;
  }
  return undefined;
}

/** The 16-bit mask has a bit for each 2 × 2 squares. */
function coarseHolesOfRow(mask: number, row: number): number {
  let holes = 0;
  for (let pair = 0; pair < 4; pair++) if (mask & (1 << (4 * (row >> 1) + pair))) holes |= 0b11 << (2 * pair);
  return holes;
}

function readMapChunk(view: DataView, chunk: Chunk, index: number, tile: Tile): void {
  const fail = (code: TileFailure, problem: string): TileError =>
    new TileError(code, `has ${problem} in MCNK ${index}`);
  const { start, end } = chunk;
  if (end - start < MCNK.headerBytes) throw fail('truncated', 'too short a header');
  const hasFineHoles = (view.getUint32(start + MCNK.flags, true) & FINE_HOLES_FLAG) !== 0;
  const stored = findHeights(view, chunk, !hasFineHoles);
  if (!stored) throw fail('bad_offset', 'no MCVT where one should be');
  if (Math.min(stored.end, end) - stored.start < 4 * HEIGHTS_PER_CHUNK) throw fail('short_heights', 'too few heights');

  const heights = tile.heights.subarray(index * HEIGHTS_PER_CHUNK, (index + 1) * HEIGHTS_PER_CHUNK);
  for (let i = 0; i < HEIGHTS_PER_CHUNK; i++) heights[i] = view.getFloat32(stored.start + 4 * i, true);
  tile.bases[index] = view.getFloat32(start + MCNK.base, true);
  if (!Number.isFinite(tile.bases[index]) || !heights.every(Number.isFinite))
    throw fail('bad_height', 'a height that is not a finite number');

  for (let row = 0; row < SQUARES_PER_CHUNK; row++) {
    tile.holes[index * SQUARES_PER_CHUNK + row] = hasFineHoles
      ? view.getUint8(start + MCNK.fineHoles + row)
      : coarseHolesOfRow(view.getUint16(start + MCNK.coarseHoles, true), row);
  }
}

/** Throws a `TileError`, whose message completes a sentence that begins with the file's name. */
export function parseTile(bytes: Uint8Array): Tile {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const chunks = topLevelChunks(view);
  const stated = chunks.find(({ tag, start, end }) => tag === 'MVER' && end - start >= 4);
  const version = stated && view.getUint32(stated.start, true);
  if (version !== VERSION) throw new TileError('wrong_version', `has version ${version ?? 'none'}, not ${VERSION}`);
  if (isCompanion(view, chunks)) throw new TileError('not_terrain', 'is an _obj or _tex file, which has no heights');
  const mapChunks = chunks.filter(({ tag }) => tag === 'MCNK');
  if (mapChunks.length < CHUNKS)
    throw new TileError('too_few_chunks', `has ${mapChunks.length} of its ${CHUNKS} MCNK chunks`);

  const tile: Tile = {
    bases: new Float32Array(CHUNKS),
    heights: new Float32Array(CHUNKS * HEIGHTS_PER_CHUNK),
    holes: new Uint8Array(CHUNKS * SQUARES_PER_CHUNK),
  };
  for (let index = 0; index < CHUNKS; index++) readMapChunk(view, mapChunks[index], index, tile);
  return tile;
}
