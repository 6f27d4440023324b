import { z } from 'zod';
import type { WorldEntry, WorldType } from '../entry.ts';

// A schema's message follows the name of its key.

const SEA_METERS_MAX = 1000;
const SEA_PROBLEM = `must be a height from ${-SEA_METERS_MAX} to ${SEA_METERS_MAX} metres`;

const sea = z.number(SEA_PROBLEM).min(-SEA_METERS_MAX, SEA_PROBLEM).max(SEA_METERS_MAX, SEA_PROBLEM).optional();
const spawn = z.string('must be a place, such as "10,20"').optional();
/** In a settings file, it is relative to the file. */
export const pathSchema = z.string('must be a path').min(1, 'must be a path');

type SchemasOf<Values> = { [Key in keyof Required<Values>]: z.ZodType<Values[Key]> };

/** For each type of world, the keys that its entry in `worlds` takes beside `type`. */
export const WORLD_TYPES = {
  flat: { sea, spawn },
  island: { spawn },
  dats: { folder: pathSchema, spawn },
} satisfies { [Type in WorldType]: SchemasOf<Omit<WorldEntry & { type: Type }, 'type'>> };

/** Checks an entry that comes as plain data. */
export const entrySchema = z.union(
  Object.entries(WORLD_TYPES).map(([type, keys]) => z.strictObject({ type: z.literal(type), ...keys })),
) as z.ZodType as z.ZodType<WorldEntry>;
