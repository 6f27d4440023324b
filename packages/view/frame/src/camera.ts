import { cross, dot, magnitude, normalize, subtract, times, type Vec3 } from '@portalspace/space';

export const NEAR_METERS = 0.12;
/** How far one sees over tiles from the ground, and at most. */
export const HORIZON_METERS = { least: 36_000, most: 600_000 };
const TAN_HALF_HEIGHT = Math.tan(Math.PI / 6);

/** 60° from top to bottom. All that the GPU sees is relative to `eye`, which is in world metres. */
export interface Camera {
  eye: Vec3;
  /** Scaled so that a point's dot product with them, over that with `forward`, is ±1 at the edges of the picture. */
  right: Vec3;
  up: Vec3;
  forward: Vec3;
}

/** Part of the picture, from −1 to 1 each way. */
export interface Rect {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** Inward-facing planes, relative to the eye. Each is four numbers: its unit normal, and the eye's distance inside it. */
export type Volume = number[];

export const WHOLE_PICTURE: Rect = { left: -1, right: 1, bottom: -1, top: 1 };

/** Unit axes for looking along a direction, upright unless it is vertical. */
export function axesAlong(direction: Vec3): Omit<Camera, 'eye'> {
  const forward: Vec3 = magnitude(direction) > 0 ? normalize(direction) : [0, 1, 0];
  const level = cross(forward, [0, 0, 1]);
  const right: Vec3 = magnitude(level) > 1e-9 ? normalize(level) : [1, 0, 0];
  return { right, up: cross(right, forward), forward };
}

export function createCamera(eye: Vec3, direction: Vec3, aspect: number): Camera {
  const { right, up, forward } = axesAlong(direction);
  return { eye, forward, right: times(right, 1 / (TAN_HALF_HEIGHT * aspect)), up: times(up, 1 / TAN_HALF_HEIGHT) };
}

/** Column-major, from eye-relative metres to clip space. There is no far plane. */
export function viewProjectionOf({ right, up, forward }: Camera): number[] {
  return [...[0, 1, 2].flatMap((i) => [right[i], up[i], forward[i], forward[i]]), 0, 0, -2 * NEAR_METERS, 0];
}

/** Column-major, from a place in the picture, and 1, to the point that is there at a depth of 1. */
export const pictureToWorldOf = ({ right, up, forward }: Camera): number[] =>
  [right, up, forward].flatMap((axis) => times(axis, 1 / dot(axis, axis)));

/** A world point's x and y in the picture, both times its depth; then that depth. */
export function toClip({ eye, right, up, forward }: Camera, point: Vec3): Vec3 {
  const relative = subtract(point, eye);
  return [dot(relative, right), dot(relative, up), dot(relative, forward)];
}

/** What is seen through part of the picture. */
export function volumeOf({ right, up, forward }: Camera, rect: Rect): Volume {
  const volume: Volume = [];
  function addSide(axis: Vec3, edge: number, sign: number): void {
    const x = axis[0] - forward[0] * edge;
    const y = axis[1] - forward[1] * edge;
    const z = axis[2] - forward[2] * edge;
    const scale = sign / Math.sqrt(x * x + y * y + z * z);
    volume.push(x * scale, y * scale, z * scale, 0);
  }
  addSide(right, rect.left, 1);
  addSide(right, rect.right, -1);
  addSide(up, rect.bottom, 1);
  addSide(up, rect.top, -1);
  return volume;
}

/** Whether a sphere, relative to the eye, may reach into a volume. */
export function touches(volume: Volume, x: number, y: number, z: number, radius: number): boolean {
  for (let i = 0; i < volume.length; i += 4) {
    if (volume[i] * x + volume[i + 1] * y + volume[i + 2] * z + volume[i + 3] < -radius) return false;
  }
  return true;
}
