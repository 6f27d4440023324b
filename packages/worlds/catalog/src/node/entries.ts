import { parseHour } from '@portalspace/space';
import { z } from 'zod';
import type { EntryOf, WorldEntry, WorldType } from '../entry.ts';

// A schema's message follows the name of its key.

const HEIGHT_METERS_MAX = 10_000;
const SKIES = ['clear', 'overcast', 'desert', 'alien'];

const between = (low: number, high: number, problem: string): z.ZodNumber =>
  z.number(problem).min(low, problem).max(high, problem);
const offOr = (schema: z.ZodNumber, problem: string): z.ZodType<number | boolean> =>
  z.custom<number | boolean>((value) => typeof value === 'boolean' || schema.safeParse(value).success, problem);

const HEIGHT_RANGE = `from ${-HEIGHT_METERS_MAX} to ${HEIGHT_METERS_MAX} metres`;
const HEIGHTS_PROBLEM = `must be the heights of black and of white, such as [0, 120], each ${HEIGHT_RANGE}`;
const SKY_PROBLEM = `must be ${SKIES.join(', ')} or a colour in quotes, such as "#88aaff"`;
const PLUGINS_PROBLEM = "must be a list of plugins' names, such as [flags, chat]";
const GENERATOR_PROBLEM = 'must be a version, such as 1';
const SEED_PROBLEM = 'must be a whole number, such as 7';
const MATERIALS_PROBLEM =
  'must name a material for any of grass, rock, sand, snow and earth, such as { sand: red-sand }';

const height = (problem: string): z.ZodNumber => between(-HEIGHT_METERS_MAX, HEIGHT_METERS_MAX, problem);
const path = z.string('must be a path').min(1, 'must be a path');
const scenery = offOr(z.number().min(0).max(4), 'must be a density from 0 to 4, or false').optional();
const factor = between(0, 2, 'must be a number from 0 to 2').optional();
const material = z.string(MATERIALS_PROBLEM).min(1, MATERIALS_PROBLEM).optional();

/** In a settings file, their values are relative to the file. */
export const PATH_KEYS = ['file', 'folder', 'texture'] as const;

const SHARED = {
  spawn: z.string('must be a place, such as "10,20"').optional(),
  sea: height(`must be a height ${HEIGHT_RANGE}`).optional(),
  sky: z
    .string(SKY_PROBLEM)
    .toLowerCase()
    .refine((sky) => SKIES.includes(sky) || /^#([\da-f]{3}){1,2}$/.test(sky), SKY_PROBLEM)
    .optional(),
  time: z
    .custom<number | string>(
      (time) => (typeof time === 'number' || typeof time === 'string') && parseHour(time) !== undefined,
      'must be a time such as 18:30, or dawn, noon, dusk or midnight',
    )
    .optional(),
  fog: offOr(z.number().min(5).max(100_000), 'must be how far one sees, from 5 to 100000 metres, or false').optional(),
  instanced: z.boolean('must be true or false').optional(),
  plugins: z.array(z.string(PLUGINS_PROBLEM).min(1, PLUGINS_PROBLEM), PLUGINS_PROBLEM).optional(),
};

type SchemasOf<Values> = { [Key in keyof Required<Values>]: z.ZodType<Values[Key]> };

/** For each type of world, the keys that its entry in `worlds` takes beside `type`. */
export const WORLD_TYPES = {
  flat: SHARED,
  level: { file: path, scale: between(0.001, 1000, 'must be a number from 0.001 to 1000').optional(), ...SHARED },
  heightmap: {
    file: path,
    size: between(1, 100_000, 'must be one width from 1 to 100000 metres').optional(),
    heights: z.tuple([height(HEIGHTS_PROBLEM), height(HEIGHTS_PROBLEM)], HEIGHTS_PROBLEM).optional(),
    texture: path.optional(),
    scenery,
    ...SHARED,
  },
  adt: { folder: path, map: z.string("must be a map's name").min(1, "must be a map's name").optional(), ...SHARED },
  planet: {
    seed: z.int(SEED_PROBLEM).optional(),
    generator: z.int(GENERATOR_PROBLEM).min(1, GENERATOR_PROBLEM).optional(),
    land: between(0.1, 0.9, 'must be a share from 0.1 to 0.9').optional(),
    continents: between(20, 2000, 'must be a width from 20 to 2000 kilometres').optional(),
    mountains: factor,
    hills: factor,
    rivers: factor,
    warmth: between(-40, 40, 'must be from -40 to 40 degrees').optional(),
    rain: between(-1, 1, 'must be a number from -1 to 1').optional(),
    scenery,
    materials: z
      .strictObject(
        { grass: material, rock: material, sand: material, snow: material, earth: material },
        MATERIALS_PROBLEM,
      )
      .optional(),
    ...SHARED,
  },
  island: SHARED,
  dats: { folder: path, ...SHARED },
} satisfies { [Type in WorldType]: SchemasOf<Omit<EntryOf<Type>, 'type'>> };

/** Checks an entry that comes as plain data. */
export const entrySchema = z.union(
  Object.entries(WORLD_TYPES).map(([type, keys]) => z.strictObject({ type: z.literal(type), ...keys })),
) as z.ZodType as z.ZodType<WorldEntry>;

/** Whether it is made of an operator's own files, which only those who are invited may have unless `--public` is given. */
export const isPrivateEntry = ({ type }: WorldEntry): boolean => type === 'dats' || type === 'adt';
