// The seam through which what is built, such as roads and towns, joins the natural land.
import type { Bounds, Chunk, ChunkEdit, ChunkKey, ChunkOptions, ModelLibrary, Pacer, Place } from '@portalspace/space';

/** What is built within some bounds. Its answer for a point must not depend on the bounds that it was made for. */
export interface GroundWorks {
  /** The ground's height, given the natural one. `drawnSquareMeters` is 0 for the ground that bodies stand on. */
  shape(x: number, y: number, naturalZ: number, drawnSquareMeters: number): number;
  /** Nothing grows here. */
  isClear(x: number, y: number): boolean;
  /** From 0 to 1: how grey the ground is painted. */
  paved(x: number, y: number): number;
}

export type Furnishing = Partial<Pick<Chunk, 'scenery' | 'objects' | 'buildings' | 'rooms' | 'lights'>>;

export interface Works {
  /** Nothing where nothing is built. It is asked for ground up to a few kilometres from a viewer. */
  worksIn(bounds: Bounds, pace: Pacer, edits?: readonly ChunkEdit[]): Promise<GroundWorks | undefined>;
  furnish(chunk: ChunkKey, options: ChunkOptions, pace: Pacer): Promise<Furnishing>;
  /** Their keys are from `FIRST_WORKS_MODEL` up. */
  models: ModelLibrary;
  /** Where players start, unless that is `given`, and the places near it by name. */
  start(given?: Place): { spawn: Place; places: ReadonlyMap<string, Place> };
}

export const FIRST_WORKS_MODEL = 0x1000_0000_0000;
