// Small sums on poses and rotations, which the files of this folder share.
import {
  combineRotations,
  inverseRotation,
  normalizeRotation,
  POSE_FLOATS,
  type PoseClip,
  type Quat,
} from '@portalspace/space';

export type Pose = Float32Array | Float64Array;

/** The last is applied first. */
export const product = (...rotations: Quat[]): Quat => rotations.reduce(combineRotations);

/** What `from` must be followed by, in its own space, to become `to`. */
export const turnFrom = (from: Quat, to: Quat): Quat => combineRotations(inverseRotation(from), to);

/** The shorter way round. */
export function mixRotations(from: Quat, to: Quat, share: number): Quat {
  const signed = from.w * to.w + from.x * to.x + from.y * to.y + from.z * to.z < 0 ? -share : share;
  const mix = (key: keyof Quat): number => (1 - share) * from[key] + signed * to[key];
  return normalizeRotation({ w: mix('w'), x: mix('x'), y: mix('y'), z: mix('z') });
}

export function setRotation(pose: Pose, part: number, { x, y, z, w }: Quat): void {
  const at = part * POSE_FLOATS;
  pose[at + 3] = x;
  pose[at + 4] = y;
  pose[at + 5] = z;
  pose[at + 6] = w;
}

/** A clip whose poses are made when they are first read, since a file may lend a hundred clips of which three play. */
export function lazyClip(clip: Omit<PoseClip, 'poses'>, make: () => PoseClip['poses']): PoseClip {
  const lazy = {
    ...clip,
    get poses() {
      const value = make();
      Object.defineProperty(lazy, 'poses', { value });
      return value;
    },
  };
  return lazy;
}
