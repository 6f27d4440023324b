// Between entries and sheets, which is how a chunk's edits are saved and exported.
import type { MapVertex } from '@portalspace/protocol';
import { CELLS_PER_SIDE, type ChunkKey, chunkKey, columnOf, rowOf } from '@portalspace/space';
import { byText, type Entry, GROUND_FIELDS } from './entries.ts';
import type { Sheet } from './schemas.ts';

/** A vertex's `east` or `north`, counted from the corner of its owner. */
export const withinChunk = (along: number): number => along & (CELLS_PER_SIDE - 1);

/** The chunk on whose sheet a vertex is kept. */
export const ownerOf = ({ east, north }: MapVertex): ChunkKey =>
  chunkKey(Math.floor(east / CELLS_PER_SIDE), Math.floor(north / CELLS_PER_SIDE));

/** Every chunk that has this vertex: up to four, and its owner first. */
export function sharersOf({ east, north }: MapVertex): ChunkKey[] {
  const along = (at: number): number[] => (at % CELLS_PER_SIDE === 0 ? [at, at - 1] : [at]);
  return along(east).flatMap((x) => along(north).map((y) => ownerOf({ east: x, north: y })));
}

/** The chunk on whose sheet an entry is kept, if it is on one. */
export function chunkOfEntry(entry: Entry): ChunkKey | undefined {
  return entry.kind === 'ground' ? ownerOf(entry) : entry.kind === 'placement' ? entry.value?.landblock : undefined;
}

/** Each entry comes with where on the sheet it is. */
export function entriesOfSheet({ landblock, ground, placements, removed }: Sheet): [Entry, (string | number)[]][] {
  const [west, south] = [columnOf(landblock) * CELLS_PER_SIDE, rowOf(landblock) * CELLS_PER_SIDE];
  const found: [Entry, (string | number)[]][] = [];
  ground?.forEach(({ vertex: [x, y], ...values }, index) => {
    for (const field of GROUND_FIELDS) {
      const entry: Entry = { kind: 'ground', east: west + x, north: south + y, field, value: values[field] };
      if (entry.value !== undefined) found.push([entry, ['ground', index]]);
    }
  });
  placements?.forEach((placement, index) =>
    found.push([{ kind: 'placement', key: placement.key, value: { landblock, placement } }, ['placements', index]]),
  );
  removed?.forEach((key, index) => found.push([{ kind: 'placement', key, value: { landblock } }, ['removed', index]]));
  return found;
}

/** The same entries give the same sheet, in whatever order they came. */
export function sheetOfEntries(chunk: ChunkKey, entries: Iterable<Entry>): Sheet {
  const vertices = new Map<number, NonNullable<Sheet['ground']>[number]>();
  const placements: NonNullable<Sheet['placements']> = [];
  const removed: string[] = [];
  for (const entry of entries) {
    if (entry.kind === 'ground') {
      const vertex: [number, number] = [withinChunk(entry.east), withinChunk(entry.north)];
      const order = vertex[0] * CELLS_PER_SIDE + vertex[1];
      vertices.set(order, { vertex, ...vertices.get(order), [entry.field]: entry.value });
    } else if (entry.kind === 'placement') {
      if (entry.value?.placement) placements.push(entry.value.placement);
      else removed.push(entry.key);
    }
  }
  return {
    landblock: chunk,
    ground: [...vertices].toSorted(([a], [b]) => a - b).map(([, vertex]) => vertex),
    placements: placements.toSorted((a, b) => byText(a.key, b.key)),
    removed: removed.toSorted(byText),
  };
}
