import type { Player } from './entities.ts';
import type { Place } from './space.ts';

/** What every field may say. One with neither `default` nor `optional` is required. */
export interface FieldOptions<Value> {
  readonly help?: string;
  readonly default?: Value;
  readonly optional?: boolean;
}

/** One argument of a command, one setting of a plugin, or one property of an archetype. A bare type is a required field. */
export type Field =
  | 'text'
  | 'number'
  | 'boolean'
  | 'place'
  | 'player'
  /** A `secret` setting is blanked out of the log. */
  | ({ readonly type: 'text'; readonly secret?: boolean } & FieldOptions<string>)
  | ({
      readonly type: 'number';
      readonly min?: number;
      readonly max?: number;
      readonly integer?: boolean;
    } & FieldOptions<number>)
  | ({ readonly type: 'boolean' } & FieldOptions<boolean>)
  | ({ readonly type: 'choice'; readonly of: readonly string[] } & FieldOptions<string>)
  | ({ readonly type: 'place' } & FieldOptions<Place | string>)
  /** For commands only. */
  | ({ readonly type: 'player' } & FieldOptions<never>)
  /** In a command it takes the remaining words. */
  | ({ readonly type: 'list'; readonly of: Field } & FieldOptions<readonly unknown[]>)
  /** Not for commands. */
  | ({ readonly type: 'group'; readonly of: Fields } & FieldOptions<object>);

/** Fields by name. For a command, their order is that of its arguments. */
export type Fields = { readonly [name: string]: Field };

type Plain = { text: string; number: number; boolean: boolean; place: Place; player: Player };

type ValueOf<F> = F extends keyof Plain
  ? Plain[F]
  : F extends { type: 'choice'; of: readonly (infer Choice)[] }
    ? Choice
    : F extends { type: 'list'; of: infer Item }
      ? ValueOf<Item>[]
      : F extends { type: 'group'; of: infer Inner }
        ? FieldValues<Inner>
        : F extends { type: infer Type extends keyof Plain }
          ? Plain[Type]
          : never;

/** The checked values of some fields. */
export type FieldValues<F> = {
  readonly [Name in keyof F]: ValueOf<F[Name]> | (F[Name] extends { optional: true } ? undefined : never);
};
