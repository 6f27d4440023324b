import type { Area, Box, Square } from '@portalspace/mover';
import type { Point } from '@portalspace/space';

export interface PathQuery {
  /** See `layerOf`. */
  layer: number;
  from: Point;
  to: Point;
  /** How many metres short of `to` the path may end, because something solid stands there. */
  slack: number;
  /** Where there is no other way, it may lead over narrow ledges and across cracks, as a level has them. */
  mayDare?: boolean;
  /** With `mayDare`: if there is no way to `to` itself, one that ends this near to it will do, on whatever storey. */
  nearMeters?: number;
  /** Asks for no way, but for the corners of the navmesh's triangles, in the tiles that are this near to `from`. */
  outlineMeters?: number;
}

/** Loads a part of the world and describes it. It resolves with nothing if that fails, and never rejects. */
export type Surveyor = (square: Square) => Promise<Area | undefined>;

/** Finds ways on foot. It learns of the world only from its surveyor, and answers in the order that it was asked. */
export interface Pathfinder {
  /** x, y and z of each corner from the start to the end, or nothing if there is no way. */
  find(query: PathQuery): Promise<number[] | undefined>;
  /** What was surveyed in this box, at any height, has changed. */
  forget(box: Box): void;
  close(): Promise<void>;
}
