import type { Transform, Vec3 } from '@portalspace/space';
import type { Face, Shape } from './faces.ts';

export interface Mesh extends Shape {
  /** Where it gives way to the next of `far`, or with none left, vanishes. Absent, it is always drawn. */
  untilMeters?: number;
  far?: { faces: Face[]; untilMeters: number }[];
}

/** Something that stands in the world: a tree, a table, a lamp. */
export interface Model extends Omit<Mesh, 'solid'> {
  solid?: Face[];
  /** An upright cylinder to walk into, in place of `solid` faces. */
  column?: { radius: number; height: number };
  /** Its colour is 0xRRGGBB, and it fades out a little beyond `falloff` metres. */
  light?: { at: Vec3; color: number; intensity: number; falloff: number };
  /** A second part, and its frames in a loop of 30 a second. */
  moving?: { faces: Face[]; frames: Transform[] };
}

export type Prop = () => Model;
