import type { Frame, Vec3 } from './math/shapes.ts';

/** Something that happens when an animation leaves a frame. Its other fields depend on `type`. */
export interface Hook {
  type: number;
  /** 0 either way, 1 in forward play, −1 in reverse. */
  direction: number;
  [field: string]: number | boolean | Vec3 | Frame;
}
