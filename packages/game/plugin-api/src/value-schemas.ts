// The checks of the values that the SDK's traits are made of.
import type { CheckedOf, Value } from '@portalspace/sdk/values';
import { clamp, MODEL_NAME_LENGTH_MAX, normalizeRotation, resolveModelName } from '@portalspace/space';
import { z } from 'zod';
import { between, color, label, name, point } from './schemas.ts';

const MODEL = /^(?:0x0[12][\da-f]{6}(?: .+)?|bundled:.+|plugin:[^/]+\/.+|upload:.+)$/i;

const SCHEMAS = {
  boolean: z.boolean(),
  color,
  label,
  name,
  point,
  text: z.string(),
  fraction: z.number().transform((share) => clamp(share, 0, 1)),
  rotation: z.object({ w: z.number(), x: z.number(), y: z.number(), z: z.number() }).transform(normalizeRotation),
  entity: z.object({ id: z.number(), kind: z.enum(['player', 'spawned']) }),
  model: z
    .string()
    .max(MODEL_NAME_LENGTH_MAX)
    .regex(MODEL, 'expected 0x02000001, bundled:NAME or plugin:NAME/FILE.glb')
    .refine(
      (model) => !/^0x/i.test(model) || resolveModelName(model, new Map()),
      'after the id, expected changes such as wear=0x10000001,4,0.5',
    ),
};

function schemaOfKind(value: Value): z.ZodType {
  switch (value.kind) {
    case 'number':
      return between(value.min, value.max);
    case 'integer':
      return z.int().min(value.min).max(value.max);
    case 'oneOf':
      return z.literal(value.options);
    case 'list':
      return z.array(schemaOf(value.of)).max(value.lengthMax);
    case 'record': {
      if (!value.keys) return z.record(name, schemaOf(value.of));
      const { what, options } = value.keys;
      return z.partialRecord(z.enum(options), schemaOf(value.of), {
        error: (issue) => (issue.code === 'invalid_type' ? undefined : `${what} are ${options.join(', ')}`),
      });
    }
    case 'object':
      return z.strictObject(Object.fromEntries(Object.entries(value.of).map(([key, of]) => [key, schemaOf(of)])));
    case 'either':
      return z.union(value.of.map(schemaOf), `expected ${value.expected}`);
    default:
      return SCHEMAS[value.kind];
  }
}

export function schemaOf<V extends Value>(value: V): z.ZodType<CheckedOf<V>> {
  const schema = schemaOfKind(value);
  if (value.default !== undefined) return schema.prefault(value.default);
  return value.isOptional ? schema.optional() : schema;
}
