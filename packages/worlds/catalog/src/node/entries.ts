import { z } from 'zod';

// A schema's message follows the name of its key.

const SEA_METERS_MAX = 1000;
const SEA_PROBLEM = `must be a height from ${-SEA_METERS_MAX} to ${SEA_METERS_MAX} metres`;

const sea = z.number(SEA_PROBLEM).min(-SEA_METERS_MAX, SEA_PROBLEM).max(SEA_METERS_MAX, SEA_PROBLEM).optional();
const spawn = z.string('must be a place, such as "10,20"').optional();
/** In a settings file, it is relative to the file. */
export const pathSchema = z.string('must be a path').min(1, 'must be a path');

/** For each type of world, the keys that its entry in `worlds` takes beside `type`. */
export const WORLD_TYPES = {
  flat: { sea, spawn },
  island: { spawn },
  dats: { folder: pathSchema, spawn },
} satisfies Record<string, Record<string, z.ZodType>>;

export type WorldType = keyof typeof WORLD_TYPES;

/** One entry of `worlds`. */
export type WorldEntry = {
  [Type in WorldType]: { type: Type } & z.infer<z.ZodObject<(typeof WORLD_TYPES)[Type]>>;
}[WorldType];

/** Checks an entry that comes as plain data. */
export const entrySchema = z.union(
  Object.entries(WORLD_TYPES).map(([type, keys]) => z.strictObject({ type: z.literal(type), ...keys })),
) as z.ZodType as z.ZodType<WorldEntry>;
