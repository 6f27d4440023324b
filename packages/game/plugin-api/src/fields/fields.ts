import { messageOf } from '@portalspace/plugin-host';
import type { Field, Fields } from '@portalspace/sdk';
import type { Place } from '@portalspace/space';
import { z } from 'zod';

export type FullField = Exclude<Field, string>;
type ReadPlace = (where: unknown) => Place;

export const expandField = (field: Field): FullField => (typeof field === 'string' ? { type: field } : field);
export const isRequired = (field: FullField): boolean => field.default === undefined && !field.optional;

function bareSchema(field: FullField, readPlace: ReadPlace): z.ZodType {
  switch (field?.type) {
    case 'text':
      // YAML reads a token of digits as a number.
      return z.preprocess((value) => (Number.isSafeInteger(value) ? String(value) : value), z.string());
    case 'number':
      return (field.integer ? z.int() : z.number()).min(field.min ?? -Infinity).max(field.max ?? Infinity);
    case 'boolean':
      return z.union([z.boolean(), z.stringbool()], 'expected true or false');
    case 'choice':
      return z.enum(field.of);
    case 'place':
      return z.unknown().transform((where, context) => {
        try {
          return readPlace(where);
        } catch (error) {
          context.addIssue(where === undefined ? 'it is missing' : messageOf(error));
          return z.NEVER;
        }
      });
    case 'player':
      return z.custom((value) => (value as { kind?: string } | undefined)?.kind === 'player', 'expected a player');
    case 'list':
      return z.array(schemaOfField(field.of, readPlace));
    case 'group':
      return schemaOfGroup(field.of, readPlace);
    default:
      throw new TypeError(
        `${JSON.stringify((field as Partial<FullField> | undefined)?.type ?? field)} is not a type of field. The types are text, number, boolean, choice, place, player, list and group.`,
      );
  }
}

export function schemaOfField(given: Field, readPlace: ReadPlace): z.ZodType {
  const field = expandField(given);
  const schema = bareSchema(field, readPlace);
  if (isRequired(field)) return schema;
  return z.preprocess((value) => value ?? field.default, schema.optional());
}

/** A place in another world, whose names only that world knows. */
function foreignPlaceSchema(readPlace: ReadPlace): z.ZodType {
  const place = bareSchema({ type: 'place' }, readPlace);
  return z.preprocess((value) => value || undefined, z.union([z.string(), z.undefined(), place]));
}

function schemaOfGroup(fields: Fields, readPlace: ReadPlace): z.ZodType<Record<string, unknown>> {
  const local = schemaOfKeys(fields, (key) => schemaOfField(fields[key], readPlace));
  const worldKeyOf = (key: string): string => (fields[key] as { inWorld?: string } | undefined)?.inWorld ?? '';
  if (!Object.keys(fields).some(worldKeyOf)) return local;
  return z.unknown().transform((value, context) => {
    const isForeign = (key: string): boolean => Boolean((Object(value) as Record<string, unknown>)[worldKeyOf(key)]);
    const schema = Object.keys(fields).some(isForeign)
      ? schemaOfKeys(fields, (key) =>
          isForeign(key) ? foreignPlaceSchema(readPlace) : schemaOfField(fields[key], readPlace),
        )
      : local;
    const { data, error } = schema.safeParse(value);
    for (const { message, path } of error?.issues ?? []) context.addIssue({ code: 'custom', message, path });
    return data ?? z.NEVER;
  });
}

/** A schema is slow to make and large, and every instance of a world declares the same fields. Past this many, all are forgotten. */
const SHARED_MAX = 1000;
const shared = new Map<string, z.ZodType<Record<string, unknown>>>();
/** That of the world for which a shared schema is parsing. */
let currentReadPlace: ReadPlace | undefined;

export type FieldsSchema = Pick<z.ZodType<Record<string, unknown>>, 'safeParse'>;

export function schemaOfFields(fields: Fields, readPlace: ReadPlace): FieldsSchema {
  const key = JSON.stringify(fields, (_key, value: unknown) => (typeof value === 'number' ? [String(value)] : value));
  if (shared.size >= SHARED_MAX) shared.clear();
  const schema = shared.get(key) ?? schemaOfGroup(fields, readCurrentPlace);
  shared.set(key, schema);
  return {
    safeParse(value, options) {
      currentReadPlace = readPlace;
      const parsed = schema.safeParse(value, options);
      currentReadPlace = undefined;
      return parsed;
    },
  };
}

const readCurrentPlace: ReadPlace = (where) => currentReadPlace!(where);

function schemaOfKeys(fields: Fields, schemaOf: (key: string) => z.ZodType): z.ZodType<Record<string, unknown>> {
  const names = Object.keys(fields);
  const known = names.length > 0 ? `The keys are ${names.join(', ')}` : 'It takes none';
  const shape = z.strictObject(Object.fromEntries(names.map((key) => [key, schemaOf(key)])), {
    error: (issue) => (issue.code === 'unrecognized_keys' ? `there is no "${issue.keys[0]}". ${known}` : undefined),
  });
  // Every key is made present, so that one that was left out gets its default.
  const blanks = Object.fromEntries(names.map((key) => [key, undefined]));
  return z.preprocess((value) => (typeof value === 'object' ? { ...blanks, ...value } : value), shape);
}

/** The values of the fields that are marked `secret`. */
export function secretsIn(given: Field, value: unknown): string[] {
  const field = expandField(given);
  if (field.type === 'text') return field.secret && typeof value === 'string' ? [value] : [];
  if (field.type === 'list') return Array.isArray(value) ? value.flatMap((item) => secretsIn(field.of, item)) : [];
  if (field.type !== 'group' || !value) return [];
  return Object.entries(value).flatMap(([key, item]) => secretsIn(field.of[key], item));
}
