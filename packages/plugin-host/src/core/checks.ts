import { z } from 'zod';

const wording: z.core.$ZodErrorMap = (issue) =>
  issue.code === 'invalid_type' && issue.input === undefined ? 'it is missing' : undefined;

/** Throws an error that names the part at fault. It never repeats a value, which could be a secret. */
export function check<Output>(schema: z.ZodType<Output>, value: unknown, what: string): Output {
  const parsed = schema.safeParse(value, { error: wording });
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new TypeError(`${[what, ...path.map(String)].join('.')}: ${message.replace(/^Invalid input: /, '')}`);
}

/** Plugins in plain JavaScript may pass anything. */
export function checkFunction<Code>(code: Code, what: string): Code {
  if (typeof code === 'function') return code;
  throw new TypeError(`${what} must be a function.`);
}

export function checkKey(key: { kind: string; name: string }, kind: string, maker: string): string {
  if (key?.kind === kind && typeof key.name === 'string') return key.name;
  throw new TypeError(`That is not a key from ${maker}.`);
}

export const between = (min: number, max: number): z.ZodNumber => z.number().min(min).max(max);

/** Too long a text is cut, since it may come from a player and must not make a handler fail. */
export const textOf = (lengthMax: number): z.ZodType<string> =>
  z.string().transform((text) => text.slice(0, lengthMax).toWellFormed());
export const label = textOf(256);
export const prose = textOf(4096);
export const name = z.string().min(1).max(128);
export const handler = z.custom<(...parts: never[]) => unknown>(
  (value) => typeof value === 'function',
  'expected a function',
);

export const color = z
  .string()
  .regex(/^#(?:[\da-f]{3}){1,2}$/i, 'expected a colour such as #f80 or #ff8800')
  .transform((text) => Number.parseInt(text.length === 4 ? text.slice(1).replace(/./g, '$&$&') : text.slice(1), 16));

/** A snapshot holds no position further out than this. */
export const metres = between(-3e7, 3e7);
export const point = z.object({ x: metres, y: metres, z: metres });
export const seconds = z.number().min(0);
