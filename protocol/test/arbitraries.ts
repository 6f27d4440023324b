import fc from 'fast-check';
import type { Shape } from '../src/fields.ts';
import type { MessageRow } from '../src/messages.ts';
import { PROTOCOL_VERSION } from '../src/messages.ts';

const recordOf = (fields: Record<string, Shape>) =>
  fc.record(Object.fromEntries(Object.entries(fields).map(([name, shape]) => [name, valuesOf(shape)])), {
    noNullPrototype: true,
  });

/** Any value that a field accepts. */
export function valuesOf(shape: Shape): fc.Arbitrary<unknown> {
  switch (shape.kind) {
    case 'int':
      return fc.integer({ min: shape.min, max: shape.max });
    case 'float':
      return fc.double({ min: shape.min, max: shape.max, noNaN: true }).map((value) => value + 0);
    case 'bool':
      return fc.boolean();
    case 'text':
      return fc.string({ unit: 'binary', maxLength: Math.min(20, shape.lengthMax >> 1) });
    case 'bytes':
      return fc.uint8Array();
    case 'optional':
      return fc.option(valuesOf(shape.of), { nil: undefined });
    case 'list':
      return fc.array(valuesOf(shape.of), {
        minLength: shape.lengthMin,
        maxLength: Math.min(shape.lengthMax, shape.lengthMin + 3),
      });
    case 'object':
      return recordOf(shape.of);
    case 'any':
      return fc.oneof(fc.integer(), fc.string(), fc.array(fc.boolean()));
  }
}

export function messagesOf(type: string, { fields }: MessageRow) {
  return recordOf(fields).map((values) => ({
    type,
    ...values,
    ...('version' in fields ? { version: PROTOCOL_VERSION } : {}),
  }));
}
