import type { Player } from './entities.ts';
import type { Fields, FieldValues } from './fields.ts';
import type { Point } from './space.ts';

export interface CommandCall<Args = object> {
  player: Player;
  args: Args;
  /** Everything after the command's name. */
  text: string;
}

export interface CommandDefinition<Args extends Fields = Fields> {
  /** One line, shown by `/help` and while typing. */
  help: string;
  /** The last takes the rest of the line; an earlier one that has spaces needs quotes. A player who gives a bad one is shown the usage. */
  args?: Args;
  /** Without it, anyone may run the command. See `player.can`. */
  permission?: string;
  /** What to offer for the last argument while it is typed, in place of what its type offers. */
  suggest?(player: Player): Iterable<string>;
  run(call: CommandCall<FieldValues<Args>>): unknown;
}

/** `ctx.commands` */
export interface Commands {
  /** Adds `/name`, in any letter case. Returns a function that removes it. Throws if the name is taken, unless by a built-in plugin. */
  add<const Args extends Fields>(name: string, definition: CommandDefinition<Args>): () => void;
}

export interface ActionCall {
  player: Player;
  /** The direction in which they aim from their eyes, one metre long. */
  aim: Point;
}

export interface ActionDefinition {
  /** A physical key as in `KeyboardEvent.code`, such as `KeyQ` or `Digit1`, or `Mouse0` to `Mouse2`. */
  key: string;
  /** Shown beside the key. */
  label: string;
  /** Without it, anyone has the key. See `player.can`. */
  permission?: string;
  run(call: ActionCall): unknown;
}

/** `ctx.actions` */
export interface Actions {
  /** Gives players a key. Returns a function that removes it. Throws if the name is taken. */
  add(name: string, definition: ActionDefinition): () => void;
}
