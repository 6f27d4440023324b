// What builders and plugins lay over a chunk, beside changes to its vertices.
import { type ChunkKey, chunksWithin } from './coordinates.ts';
import type { GroundEdit } from './ground.ts';
import { cosDegrees, lerp, sinDegrees } from './math/portable.ts';

/** Plain data, such as a building. Every chunk that it reaches lists it, and a source skips kinds that it does not know. */
export interface Work {
  kind: string;
}

export type ChunkEdit = GroundEdit | Work;

export const vertexEditsIn = (edits: readonly ChunkEdit[]): GroundEdit[] =>
  edits.filter((edit): edit is GroundEdit => !('kind' in edit));

export const worksIn = <Kind extends Work>(edits: readonly ChunkEdit[], kind: Kind['kind']): Kind[] =>
  edits.filter((edit): edit is Kind => 'kind' in edit && edit.kind === kind);

/** A rectangle of level ground. `depth` runs along its heading. */
export interface Pad extends Work {
  kind: 'pad';
  x: number;
  y: number;
  z: number;
  heading: number;
  width: number;
  depth: number;
}

export const padsIn = (edits: readonly ChunkEdit[]): Pad[] => worksIn<Pad>(edits, 'pad');

/** Nothing grows this near to a pad. */
const CLEARED_METERS = 2.5;

/** A work of the kind `clearing` has the shape of a pad, and only keeps the scenery off. */
export const isCleared = (edits: readonly ChunkEdit[], x: number, y: number): boolean =>
  edits.some(
    (edit) =>
      'kind' in edit && ['pad', 'clearing'].includes(edit.kind) && metersFromPad(edit as Pad, x, y) < CLEARED_METERS,
  );

/** The ground is level this far around a pad, which is more than the diagonal of its finest squares. */
const PAD_MARGIN_METERS = 3;
/** Beyond that, it returns to its own height over this distance. */
const PAD_BANK_METERS = 8;

/** From a point to the nearest part of a pad, along the ground. */
export function metersFromPad(pad: Pad, x: number, y: number): number {
  const [sin, cos] = [sinDegrees(pad.heading), cosDegrees(pad.heading)];
  const across = Math.max(0, Math.abs((x - pad.x) * cos - (y - pad.y) * sin) - pad.width / 2);
  const along = Math.max(0, Math.abs((x - pad.x) * sin + (y - pad.y) * cos) - pad.depth / 2);
  return Math.sqrt(across * across + along * along);
}

const reachOf = ({ width, depth }: Pad): number =>
  Math.sqrt(width * width + depth * depth) / 2 + PAD_MARGIN_METERS + PAD_BANK_METERS;

/** The height of ground that would be at `z` without the pads. Where they meet, the nearest has the last word. */
export function levelOnPads(pads: readonly Pad[], x: number, y: number, z: number): number {
  if (pads.length === 0) return z;
  return pads
    .filter((pad) => Math.max(Math.abs(x - pad.x), Math.abs(y - pad.y)) < reachOf(pad))
    .map((pad) => ({ level: pad.z, bank: (metersFromPad(pad, x, y) - PAD_MARGIN_METERS) / PAD_BANK_METERS }))
    .filter(({ bank }) => bank < 1)
    .toSorted((a, b) => b.bank - a.bank)
    .reduce((below, { level, bank }) => (bank <= 0 ? level : lerp(level, below, bank * bank * (3 - 2 * bank))), z);
}

/** Those whose ground a pad may change. */
export function chunksUnderPad(pad: Pad): ChunkKey[] {
  const [{ x, y }, reach] = [pad, reachOf(pad)];
  return [...chunksWithin({ minX: x - reach, minY: y - reach, maxX: x + reach, maxY: y + reach })];
}

/** Model keys from this one up are those of buildings from plans, in every type of world. */
export const FIRST_BUILDING_KEY = 0x10_0000_0000_0000;

/** In each chunk, the cells from this one up are the rooms of builders' and plugins' buildings. */
export const FIRST_SLOT_CELL = 0x8000;

/**
 * On a client, a chunk's revision names the file of its builders' edits. No file holds what plugins have put there, so
 * that follows the name, as JSON.
 */
export const revisionWith = (saved: string, works: readonly Work[]): string =>
  works.length > 0 ? saved + JSON.stringify(works) : saved;

export function splitRevision(revision: string): { saved: string; works: Work[] } {
  const at = revision.indexOf('[');
  return at < 0
    ? { saved: revision, works: [] }
    : { saved: revision.slice(0, at), works: JSON.parse(revision.slice(at)) as Work[] };
}
