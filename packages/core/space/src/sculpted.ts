import type { Work } from './works.ts';

/** Vertices along a sculpted cell's side, 2 m apart. Those on its east and north borders are its neighbours'. */
export const SCULPTED_SIDE = 12;

/**
 * What brushes have done to one outdoor cell of a world whose ground is that fine. Each list has a whole number for
 * each vertex, column by column, and is left out if all are 0.
 */
export interface SculptedCell extends Work {
  kind: 'terrain';
  /** Counted in cells from the origin. */
  east: number;
  north: number;
  /** Centimetres. */
  lifts?: number[];
  /** The terrain types and the mixes of scenery that the world's brushes offer. */
  covers?: number[];
  growths?: number[];
  roads?: number[];
}
