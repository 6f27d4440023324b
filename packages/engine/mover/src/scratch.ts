import { createGroundSample, type GroundSample, OUTDOORS, type Point } from '@portalspace/space';
import type { PlacedCollider } from './colliders.ts';
import type { Doorway, Zone } from './load/rooms.ts';
import type { Solid } from './load/solid.ts';
import { createObstacles, type Obstacles } from './near/obstacles.ts';
import { createPoint } from './points.ts';
import { createShortlist, type Shortlist } from './shortlist.ts';

/** What lies in a box. */
export interface Near {
  readonly zones: Shortlist<Zone>;
  readonly doorways: Shortlist<Doorway>;
  readonly solids: Shortlist<Solid>;
  readonly colliders: Shortlist<PlacedCollider>;
}

export interface Support {
  /** The height of the feet, or −Infinity if nothing is beneath. */
  z: number;
  /** The highest that a body may be touched. The caller of `findSupport` sets it. */
  touchZMax: number;
  normalZMin: number;
}

/** An overlap, and how to undo it without changing height. */
export interface Contact {
  depth: number;
  /** Level and of unit length; not a number under a flat ceiling, which no such push escapes. */
  awayX: number;
  awayY: number;
  pushMeters: number;
  normalZ: number;
}

export interface Arrival {
  zone: Zone;
  supported: boolean;
  pushed: boolean;
}

/**
 * Where the parts of a step or a query leave their results, so that none allocates. Each space has one. A function takes
 * the part that it reads or fills, or the whole if it needs several. Nothing in it carries over from one step to the next.
 */
export interface Scratch {
  /** Filled by `findGround` and `findWalkersGround`. */
  readonly ground: GroundSample;
  /** Filled by `survey`. */
  readonly near: Near;
  /** Filled by `gatherSolid`. */
  readonly obstacles: Obstacles;
  /** Filled by `findSupport`. */
  readonly support: Support;
  /** The deepest that `findContact` found. */
  readonly contact: Contact;
  /** Where the feet are after an `attemptMove` that `moved`, and how they came to be there. */
  readonly spot: Point;
  readonly arrival: Arrival;
  /** Colliders that a body is caught in, as `yieldToColliders` found. It passes through them. */
  readonly ghosts: Shortlist<PlacedCollider>;
}

/** Numbers start as fractions, so that V8 stores them as doubles from the start. */
export function createScratch(): Scratch {
  return {
    ground: createGroundSample(),
    near: {
      zones: createShortlist(),
      doorways: createShortlist(),
      solids: createShortlist(),
      colliders: createShortlist(),
    },
    obstacles: createObstacles(),
    support: { z: 0.5, touchZMax: 0.5, normalZMin: 0.5 },
    contact: { depth: 0.5, awayX: 0.5, awayY: 0.5, pushMeters: 0.5, normalZ: 0.5 },
    spot: createPoint(),
    arrival: { zone: OUTDOORS, supported: false, pushed: false },
    ghosts: createShortlist(),
  };
}
