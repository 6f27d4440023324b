import { lerp, mixBits } from '@portalspace/space';

/** From 0 to 1, and always the same for the same three whole numbers. */
export const dice = (x: number, y: number, salt: number): number =>
  mixBits(mixBits(Math.imul(x, 0x9e3779b1) ^ Math.imul(salt + 1, 0x85ebca6b)) + (y | 0)) / 0x100000000;

const ease = (t: number): number => t * t * (3 - 2 * t);

/** Smooth, from −0.5 to 0.5, with a bump for each unit. With a `period`, it ends there as it began at 0. */
export function noise(x: number, y: number, salt: number, period = 0): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const east = column + 1 === period ? 0 : column + 1;
  const north = row + 1 === period ? 0 : row + 1;
  const across = ease(x - column);
  const lower = lerp(dice(column, row, salt), dice(east, row, salt), across);
  const upper = lerp(dice(column, north, salt), dice(east, north, salt), across);
  return lerp(lower, upper, ease(y - row)) - 0.5;
}
