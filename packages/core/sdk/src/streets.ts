import type { Door, Pavement, Road } from '@portalspace/space';
import type { Point } from './space.ts';

export type { Door, Pavement, Road, Town } from '@portalspace/space';

/** Where roads meet or end. */
export interface Junction {
  readonly id: string;
  readonly position: Point;
  /** The ids of its roads, of those that reach into the area. */
  readonly roads: readonly string[];
}

/** A way through a junction, from the end of one lane to the start of another. */
export interface Turn {
  /** The id of the lane that it leads to. It goes `back` only where there is no other way. */
  readonly to: string;
  readonly side: 'left' | 'straight' | 'right' | 'back';
  readonly points: readonly Point[];
}

/** One direction of a road. Traffic keeps to the right. */
export interface Lane {
  readonly id: string;
  /** The ids of its road, of the junction that it leaves and of the one that it comes to. */
  readonly road: string;
  readonly from: string;
  readonly to: string;
  /** Along its middle. It ends at the stop line, short of the junction and of its crossing. */
  readonly points: readonly Point[];
  /** Metres. */
  readonly length: number;
  /** In m/s. */
  readonly speedLimit: number;
  /** Whether a greater road has the right of way at its end. */
  readonly givesWay: boolean;
  /** There is always one. */
  readonly turns: readonly Turn[];
}

/** What `ctx.world.streets` gives. It is plain data, and the caller's own. */
export interface Streets {
  roads: Road[];
  junctions: Junction[];
  lanes: Lane[];
  pavements: Pavement[];
  doors: Door[];
}
