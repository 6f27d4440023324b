import type { Player } from './entities.ts';
import type { Place } from './space.ts';

/** What every field may say. One with neither `default` nor `optional` is required. */
export interface FieldOptions<Value> {
  readonly help?: string;
  readonly default?: Value;
  readonly optional?: boolean;
}

/** Makes a text field of an archetype or a command name something that exists. */
export interface NameOptions {
  /**
   * The kind of thing: `archetype`, `model`, or any that plugins fill through `ctx.names`, such as `item` and `story`.
   * People get suggestions, may write `Healing Potions` for `healing-potion`, and are refused what does not exist.
   * A placement is never refused for an unknown name: its property keeps the text as written until something
   * declares that name.
   */
  readonly names?: string;
  /** It names any number of them, with amounts: `potion, 5 coin`. `parseAmounts` reads that. */
  readonly counted?: boolean;
  /** The names are only suggestions, and any text is taken as it is. */
  readonly open?: boolean;
}

/** `ctx.names` */
export interface Names {
  /** Lets fields with `names: kind` name it, until this context ends. `label` is what people see. Returns a function that undoes this. */
  add(kind: string, name: string, label?: string): () => void;
}

/** Reads the text of a `counted` field. It takes `5 coin`, `5x coin` and `coin ×5`, and leaves out an amount of 0. */
export function parseAmounts(text: string): { name: string; count: number }[] {
  return text.split(',').flatMap((given) => {
    const part = given.trim();
    const found =
      /^(?<count>\d{1,9})(?:\s*×\s*|\s*x\s+|\s+)(?<name>.+)$/is.exec(part) ??
      /^(?<name>.*\S)(?:\s*×|\s+x)\s*(?<count>\d{1,9})$/is.exec(part);
    const { name = part, count = '1' } = found?.groups ?? {};
    return name && Number(count) > 0 ? { name, count: Number(count) } : [];
  });
}

/** One argument of a command, one setting of a plugin, or one property of an archetype. A bare type is a required field. */
export type Field =
  | 'text'
  | 'number'
  | 'boolean'
  | 'place'
  | 'player'
  /** A `secret` setting is blanked out of the log. */
  | ({ readonly type: 'text'; readonly secret?: boolean } & NameOptions & FieldOptions<string>)
  | ({
      readonly type: 'number';
      readonly min?: number;
      readonly max?: number;
      readonly integer?: boolean;
    } & FieldOptions<number>)
  | ({ readonly type: 'boolean' } & FieldOptions<boolean>)
  | ({ readonly type: 'choice'; readonly of: readonly string[] } & FieldOptions<string>)
  /** `inWorld` names a sibling field with a world's id. While that is set, the place may be left out, and text stays text for `travel` to read. */
  | ({ readonly type: 'place'; readonly inWorld?: string } & FieldOptions<Place | string>)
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
  : F extends { inWorld: string }
    ? Place | string | undefined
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
