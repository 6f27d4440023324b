import type { Point } from './coordinates.ts';

/** Why there is no ground. The codes are stable; an adapter for another format may add its own. */
export type GroundFailure = 'invalid_position' | 'out_of_bounds' | 'not_loaded' | 'missing' | 'damaged' | (string & {});

export type Ground =
  | {
      ok: true;
      /** Always finite. */
      z: number;
      /** Unit length, pointing up. */
      normal: Point;
      /** How far a walker sinks below `z`; 0 on dry land. */
      waterDepth: number;
    }
  | { ok: false; code: GroundFailure };

/** The ground under a position. Anything that answers this can stand in for the chunks' ground. */
export interface Terrain {
  /** Never waits and never throws. */
  groundAt(x: number, y: number): Ground;
  /** Resolves once `groundAt` has its final answer for that position. A terrain that needs no loading leaves it out. */
  load?(x: number, y: number): Promise<void>;
}
