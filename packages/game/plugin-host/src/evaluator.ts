// Running text in a sandboxed language, on a context that the caller has: for a console, or a script that is no plugin.
import type { PluginContext } from '@portalspace/sdk';

/** A whole script, which errors call `file`. */
export interface SandboxedText extends Pick<EvaluatorOptions, 'language' | 'pluginsFolder'> {
  code: string;
  file: string;
}

/** Evaluators that are given the same one share its fuel, and one script's rates of messages to players. */
export interface PoolLimits {
  /** For all of them in a tick. */
  fuel: number;
  /** What each still gets once that is spent. */
  leastFuel: number;
  /** How many timers, handlers, scopes and the like each may have the server hold. */
  holdings: number;
  /** Lower limits for each on what a call has made, by the call's name. */
  most: Readonly<Record<string, number>>;
}

export interface EvaluatorOptions {
  language: 'lua' | 'fennel';
  /** A plugin's context or scope, which becomes the global `ctx`. The evaluator works in a child of it, and ends with it. */
  ctx: PluginContext;
  /** The plugins folder, where `fennel.lua` is looked for before the system's. */
  pluginsFolder?: string;
  /** Further globals, such as `{ me: player }`. */
  globals?: Readonly<Record<string, unknown>>;
  /** As under `sandbox` in a script's settings. Default: no grants, and a plugin's limits. */
  rights?: { grants?: readonly string[] | 'all'; limits?: Readonly<Record<string, number>> };
  pool?: PoolLimits;
  /** Is asked before each call of the API, such as `player.teleport`, and each write, such as `event:use.cancelled=`. It refuses by throwing. */
  permit?(name: string, self: unknown, args: readonly unknown[]): void;
  /** Is given what `print` writes, also later from a handler. Default: `ctx.log.info`. */
  print?(line: string): void;
  /** It has run away, and its globals and all that it made are gone. The next text starts afresh. */
  onStop?(why: string): void;
}

/** Keeps its globals from one text to the next. Await each text before giving it another. */
export interface Evaluator {
  /**
   * Runs an expression or statements, and resolves with the results as text, which is empty if there are none. It waits
   * where the code does. Rejects with an error for the author, whose `name` is `IncompleteInput` if more lines could mend it.
   */
  evaluate(line: string): Promise<string>;
  /** Runs a whole script, whose errors are given as `file:line`. */
  run(code: string, file: string): Promise<void>;
  /** What the name at the end of `text` could become, each in full: `x = ctx.pl` gives `ctx.placements` and `ctx.players`. */
  complete(text: string): string[];
  /** Removes all that it has made. */
  close(): void;
}
