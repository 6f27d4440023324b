// The kinds of value that several of the API's services take.
import { cut } from '@portalspace/plugin-host';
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
export const metres = between(-4.1e7, 4.1e7);
export const point = z.object({ x: metres, y: metres, z: metres });

const PUSH_SPEED_MAX = 100;
const speed = z.number().default(0);
/** In metres a second. */
export const velocity = z
  .object({ x: speed, y: speed, z: speed })
  .refine((v) => Math.hypot(v.x, v.y, v.z) <= PUSH_SPEED_MAX, `expected a speed of at most ${PUSH_SPEED_MAX} m/s`);
