// The wire form of the values that the SDK's traits are made of.
import type { CheckedOf, Value, ValueFields } from '@portalspace/sdk/values';
import { bool, type Field, float, int, list, object, optional, type Shape, text } from './fields.ts';

export function shapeOf(value: Value): Shape {
  if (value.isOptional) return optional(shapeOf({ ...value, isOptional: false }));
  switch (value.kind) {
    case 'number':
      return float(value.min, value.max);
    case 'integer':
      return int(value.min, value.max);
    case 'fraction':
      return float(0, 1);
    case 'boolean':
      return bool;
    case 'color':
      return int(0, 0xffffff);
    case 'point':
      return object({ x: float(-1e9, 1e9), y: float(-1e9, 1e9), z: float(-1e9, 1e9) });
    case 'label':
    case 'name':
    case 'oneOf':
      return text(256);
    case 'text':
      return text(1024);
    case 'list':
      return list(shapeOf(value.of), value.lengthMax);
    case 'object':
      return object(fieldsOf(value.of));
    default:
      throw new TypeError(`A value of the kind "${value.kind}" cannot be sent. Convert it in its trait's row.`);
  }
}

export function fieldsOf<F extends ValueFields>(fields: F): { [Key in keyof F]: Field<CheckedOf<F[Key]>> } {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, shapeOf(value)])) as never;
}
