// What passes between a running world and the thread that draws a picture of it. None of it goes over a socket.
import type { Point, Position } from '@portalspace/space';

/** As many as the rasteriser can draw. */
export const PICTURE_SIDE_MAX = 4096;
export const PICTURE_SIZE = { width: 640, height: 480 };

/** One moment of a world, and how to look at it. */
export interface Sight {
  /** The first frame that a spectator at the `eye` would be sent, after its welcome. */
  frame: Uint8Array;
  worldSeconds: number;
  eye: Position;
  target: Point;
  width: number;
  height: number;
  /** Replaces the clock's: 0 is midnight and 0.5 noon. */
  timeOfDay: number | undefined;
  flat: boolean;
}
