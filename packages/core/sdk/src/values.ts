// The kinds of value that traits are made of. A value is plain data: its TypeScript types, the check of what a plugin
// gives, its form on the wire and its line in the reference are all derived from it.
import type { Point, Rotation } from './space.ts';

/** `#rgb` or `#rrggbb`. */
export type Color = string;

export type ValueKind =
  | { kind: 'number' | 'integer'; min: number; max: number }
  /** Any number, which is clamped to between 0 and 1. */
  | { kind: 'fraction' }
  | { kind: 'boolean' | 'color' | 'point' | 'rotation' | 'entity' | 'model' }
  /** A `label` is cut to its length, a `name` is refused beyond it, and any other text has no limit of its own. */
  | { kind: 'label' | 'name' | 'text' }
  | { kind: 'oneOf'; options: readonly (string | boolean)[] }
  | { kind: 'list'; of: Value; lengthMax: number }
  /** Its keys are names, or those of `keys`, which an error calls `what`. */
  | { kind: 'record'; of: Value; keys?: { what: string; options: readonly string[] } }
  | { kind: 'object'; of: ValueFields; typeName?: string }
  | { kind: 'either'; of: readonly Value[]; expected: string };

declare const types: unique symbol;

/** A plugin writes a `Given`, and checking turns it into a `Checked`. */
export type Value<Given = unknown, Checked = Given> = ValueKind & {
  isOptional?: boolean;
  /** As a plugin would write it. */
  default?: unknown;
  readonly [types]?: { given: Given; checked: Checked };
};
export type ValueFields = Readonly<Record<string, Value>>;

export type GivenOf<V extends Value> = NonNullable<V[typeof types]>['given'];
export type CheckedOf<V extends Value> = NonNullable<V[typeof types]>['checked'];

type OptionalKeys<T> = { [Key in keyof T]: undefined extends T[Key] ? Key : never }[keyof T];
type Flat<T> = { [Key in keyof T]: T[Key] } & {};
type WithOptionalKeys<T> = Flat<Omit<T, OptionalKeys<T>> & Partial<Pick<T, OptionalKeys<T>>>>;
export type GivenFields<F extends ValueFields> = WithOptionalKeys<{ -readonly [Key in keyof F]: GivenOf<F[Key]> }>;
export type CheckedFields<F extends ValueFields> = WithOptionalKeys<{ -readonly [Key in keyof F]: CheckedOf<F[Key]> }>;

export const number = (min: number, max: number): Value<number> => ({ kind: 'number', min, max });
export const integer = (min: number, max: number): Value<number> => ({ kind: 'integer', min, max });
export const fraction: Value<number> = { kind: 'fraction' };
export const boolean: Value<boolean> = { kind: 'boolean' };
/** Checking makes it 0xRRGGBB. */
export const color: Value<Color, number> = { kind: 'color' };
export const point: Value<Point> = { kind: 'point' };
export const rotation: Value<Rotation> = { kind: 'rotation' };
export const model: Value<string> = { kind: 'model' };
export const label: Value<string> = { kind: 'label' };
export const name: Value<string> = { kind: 'name' };
export const text: Value<string> = { kind: 'text' };

/** Stands for a player or a spawned entity, whose types are made from these tables. `WithEntities` puts them in. */
export interface SomeEntity {
  readonly [types]: 'entity';
}
export const entity: Value<SomeEntity, { id: number }> = { kind: 'entity' };

/** `T`, or each of its properties, with `Entity` in place of `SomeEntity`. */
export type WithEntities<T, Entity> = T extends SomeEntity
  ? Entity
  : SomeEntity extends T[keyof T]
    ? { [Key in keyof T]: WithEntities<T[Key], Entity> }
    : T;

export const oneOf = <const Option extends string | boolean>(...options: Option[]): Value<Option> => ({
  kind: 'oneOf',
  options,
});

export const list = <G, C>(of: Value<G, C>, lengthMax: number): Value<readonly G[], C[]> => ({
  kind: 'list',
  of,
  lengthMax,
});

export const record = <G, C>(of: Value<G, C>): Value<Readonly<Record<string, G>>, Record<string, C>> => ({
  kind: 'record',
  of,
});

/** A record with any of these keys. `what` names them in an error: `the motions`. */
export const someOf = <const Key extends string, G, C>(
  what: string,
  options: readonly Key[],
  of: Value<G, C>,
): Value<Readonly<Partial<Record<Key, G>>>, Partial<Record<Key, C>>> => ({
  kind: 'record',
  of,
  keys: { what, options },
});

/** It refuses other keys. `typeName` is that of its public interface, if it has one. */
export const object = <F extends ValueFields>(of: F, typeName?: string): Value<GivenFields<F>, CheckedFields<F>> => ({
  kind: 'object',
  of,
  typeName,
});

/** `expected` ends the error for what is neither. */
export const either = <G1, C1, G2, C2>(
  first: Value<G1, C1>,
  second: Value<G2, C2>,
  expected: string,
): Value<G1 | G2, C1 | C2> => ({ kind: 'either', of: [first, second], expected });

export const optional = <G, C>(value: Value<G, C>): Value<G | undefined, C | undefined> => ({
  ...value,
  isOptional: true,
});

export const withDefault = <G, C>(value: Value<G, C>, given: NoInfer<G>): Value<G | undefined, C> => ({
  ...value,
  default: given,
});
