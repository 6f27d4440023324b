import type { Place, Point } from '@portalspace/space';
import type { WalkOutcome } from './commands.ts';

export interface WalkEnded {
  type: 'walked';
  id: number;
  walk: number;
  outcome: WalkOutcome;
}

export interface Walk {
  readonly id: number;
  readonly slot: number;
  /** Until this tick it keeps the move that it has. */
  steerTick: number;
  readonly number: number;
  readonly to: Place | number;
  readonly within: number;
  /** Set here, and answered from outside by a `path` or an `endWalk`. Meanwhile the walker keeps to the path that it has. */
  wantsPath: boolean;
  /** Empty until the first path comes. */
  corners: number[];
  goal: Point;
  pathTick: number;
  /** Where in `corners` the one that it is heading for starts. */
  next: number;
  /** From that corner to the end. */
  metersBeyond: number;
  /** How others pushed it when it last looked, as shares of its pace: ahead, and to the right. */
  pushAhead: number;
  pushRight: number;
  /** How many times it has looked around and found its end taken. */
  takenLooks: number;
  /** Where and when its progress was last checked. */
  checkX: number;
  checkY: number;
  checkTick: number;
  /** The least that has been left of this path at a check, and how many checks in a row have not bettered it. */
  leastMeters: number;
  idleChecks: number;
  /** What was left at the stall from which `stalls` counts. */
  stallMeters: number;
  stalls: number;
  stallTick: number;
  dodgeTicks: number;
}

/** One that has walked and now stands, which walkers go around. */
export interface Rest {
  readonly slot: number;
  /** The end of its path, if it stopped because it had arrived. */
  readonly arrivedAt: Point | undefined;
}

/** By id, in the order of their commands, which a replay repeats. */
export interface Walkers {
  readonly walking: Map<number, Walk>;
  readonly resting: Map<number, Rest>;
}
