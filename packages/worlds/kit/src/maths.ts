import { clamp, cosDegrees, lerp, mixBits, type Quat, sinDegrees, times, type Vec3 } from '@portalspace/space';

export type Random = () => number;

export const between = (random: Random, min: number, max: number): number => lerp(min, max, random());
export const pick = <T>(random: Random, items: readonly T[]): T => items[Math.floor(random() * items.length)];
export function repeat<T>(count: number, make: (index: number) => T): T[] {
  const made: T[] = [];
  for (let index = 0; index + 1 <= count; index++) made.push(make(index));
  return made;
}
export const length2 = (x: number, y: number): number => Math.sqrt(x * x + y * y);
export const fraction = (value: number): number => value - Math.floor(value);

/** Eases from 0 at `from` to 1 at `to`, which may lie on either side of it. */
export function ramp(from: number, to: number, value: number): number {
  const t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

/** Eases through a flat list of times and values, and holds the first and the last. */
export function curve(time: number, ...keys: number[]): number {
  let at = 0;
  while (at + 4 < keys.length && time > keys[at + 2]) at += 2;
  return lerp(keys[at + 1], keys[at + 3], ramp(keys[at], keys[at + 2], time));
}

/** Evenly spaced values from `from` to `to`, both included, at most `stepMax` apart. */
export function steps(from: number, to: number, stepMax: number): number[] {
  const count = Math.max(1, Math.ceil(Math.abs(to - from) / stepMax - 1e-9));
  return repeat(count + 1, (i) => (i === count ? to : lerp(from, to, i / count)));
}

/** The point at a compass heading and a distance from the z axis. */
export const polar = (heading: number, radius: number, z = 0): Vec3 => [
  radius * sinDegrees(heading),
  radius * cosDegrees(heading),
  z,
];

export const X_AXIS: Vec3 = [1, 0, 0];
export const Y_AXIS: Vec3 = [0, 1, 0];
export const Z_AXIS: Vec3 = [0, 0, 1];

/** Counter-clockwise, seen from the tip of the axis. */
export function rotationAbout(axis: Vec3, degrees: number): Quat {
  const [x, y, z] = times(axis, sinDegrees(degrees / 2));
  return { w: cosDegrees(degrees / 2), x, y, z };
}

/** A number in [0, 1) for each lattice point. */
export function hash(seed: number, x: number, y: number): number {
  return mixBits((Math.imul(x, 0x27d4eb2d) + Math.imul(y, 0x165667b1)) ^ Math.imul(seed, 0x9e3779b1)) / 0x100000000;
}

/** Smooth value noise in [0, 1), with features one unit across. */
export function noise(seed: number, x: number, y: number): number {
  const west = Math.floor(x);
  const south = Math.floor(y);
  const s = ramp(0, 1, x - west);
  return lerp(
    lerp(hash(seed, west, south), hash(seed, west + 1, south), s),
    lerp(hash(seed, west, south + 1), hash(seed, west + 1, south + 1), s),
    ramp(0, 1, y - south),
  );
}

/** Octaves of noise, each turned against the last so that the lattice does not show. */
export function fractalNoise(seed: number, x: number, y: number, octaves: number): number {
  if (octaves === 1) return noise(seed, x, y);
  return lerp(noise(seed, x, y), fractalNoise(seed + 101, 1.6 * x - 1.2 * y, 1.2 * x + 1.6 * y, octaves - 1), 0.42);
}
