import { fits } from './characters.ts';

/** What a field may hold, as data: validation, types, the tests' generators and the written spec all follow from it. */
export type Shape =
  | { kind: 'int'; min: number; max: number }
  | { kind: 'float'; min: number; max: number }
  | { kind: 'bool' }
  | { kind: 'text'; lengthMax: number }
  | { kind: 'bytes' }
  | { kind: 'optional'; of: Shape }
  | { kind: 'list'; of: Shape; lengthMin: number; lengthMax: number }
  | { kind: 'object'; of: Record<string, Shape> }
  | { kind: 'any' };

declare const valueType: unique symbol;
export type Field<T> = Shape & { readonly [valueType]?: { value: T } };
export type Fields = Record<string, Field<unknown>>;
export type Values<F extends Fields> = { -readonly [K in keyof F]: NonNullable<F[K][typeof valueType]>['value'] };

export const int = (min: number, max: number): Field<number> => ({ kind: 'int', min, max });
export const uint32 = int(0, 0xffffffff);
/** NaN and the infinities are outside every range. */
export const float = (min: number, max: number): Field<number> => ({ kind: 'float', min, max });
export const bool: Field<boolean> = { kind: 'bool' };
/** The length counts code points. */
export const text = (lengthMax: number): Field<string> => ({ kind: 'text', lengthMax });
export const bytes: Field<Uint8Array> = { kind: 'bytes' };
export const anything: Field<unknown> = { kind: 'any' };
/** Nil, or left off the end of the message. */
export const optional = <T>(of: Field<T>): Field<T | undefined> => ({ kind: 'optional', of });
export const list = <T>(of: Field<T>, lengthMax: number, lengthMin = 0): Field<T[]> => ({
  kind: 'list',
  of,
  lengthMin,
  lengthMax,
});
type OptionalKeys<T> = { [K in keyof T]: undefined extends T[K] ? K : never }[keyof T];
export type MapOf<T> = Omit<T, OptionalKeys<T>> & Partial<Pick<T, OptionalKeys<T>>>;
/** A map with these keys. Others are allowed, so that it can grow. */
export const object = <F extends Fields>(of: F): Field<MapOf<Values<F>>> => ({ kind: 'object', of });

export function accepts<T>(field: Field<T>, value: unknown): value is T {
  switch (field.kind) {
    case 'int':
      return Number.isInteger(value) && (value as number) >= field.min && (value as number) <= field.max;
    case 'float':
      return typeof value === 'number' && value >= field.min && value <= field.max;
    case 'bool':
      return typeof value === 'boolean';
    case 'text':
      return typeof value === 'string' && fits(value, field.lengthMax);
    case 'bytes':
      return value instanceof Uint8Array;
    case 'optional':
      return value === undefined || value === null || accepts(field.of, value);
    case 'list':
      return (
        Array.isArray(value) &&
        value.length >= field.lengthMin &&
        value.length <= field.lengthMax &&
        value.every((item) => accepts(field.of, item))
      );
    case 'object':
      return (
        typeof value === 'object' &&
        value !== null &&
        Object.entries(field.of).every(([key, of]) => accepts(of, (value as Record<string, unknown>)[key]))
      );
    case 'any':
      return true;
  }
}
