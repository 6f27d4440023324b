// The kinds of value that several of the API's services take.
import { check, cut } from '@portalspace/plugin-host';
import { z } from 'zod';

export const between = (min: number, max: number): z.ZodNumber => z.number().min(min).max(max);

export const textOf = (lengthMax: number): z.ZodType<string> => z.string().transform((text) => cut(text, lengthMax));
export const label = textOf(256);
export const prose = textOf(4096);
export const name = z.string().min(1).max(128);

export const color = z
  .string()
  .regex(/^#(?:[\da-f]{3}){1,2}$/i, 'expected a colour such as #f80 or #ff8800')
  .transform((text) => Number.parseInt(text.length === 4 ? text.slice(1).replace(/./g, '$&$&') : text.slice(1), 16));

/** A little further than any world reaches, so that what stands at its edge can be named. */
const METRES_MAX = 4.1e7;
export const metres = between(-METRES_MAX, METRES_MAX);
export const point = z.object({ x: metres, y: metres, z: metres });

// Creatures make thousands of calls a second. For those, these accept what is plainly right, and a schema words the rest.

export const isBetween = (value: unknown, min: number, max: number): value is number =>
  typeof value === 'number' && value >= min && value <= max;
export const isMetres = (value: unknown): value is number => isBetween(value, -METRES_MAX, METRES_MAX);

/** The members of an object, and none for anything else. */
export const membersOf = (value: unknown): Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Record<string, unknown>) : {};

export function readPoint(value: unknown, what: string): z.output<typeof point> {
  const { x, y, z: height } = membersOf(value);
  return isMetres(x) && isMetres(y) && isMetres(height) ? { x, y, z: height } : check(point, value, what);
}

const PUSH_SPEED_MAX = 100;
const speed = z.number().default(0);
/** In metres a second. */
export const velocity = z
  .object({ x: speed, y: speed, z: speed })
  .refine((v) => Math.hypot(v.x, v.y, v.z) <= PUSH_SPEED_MAX, `expected a speed of at most ${PUSH_SPEED_MAX} m/s`);
