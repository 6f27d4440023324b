// What the host needs of a language. It knows none itself.
import type { Plugin } from '@portalspace/sdk';
import type { Evaluator, EvaluatorOptions, SandboxedText } from './evaluator.ts';
import type { Quota, Rights } from './rights.ts';

/** How long a plugin's code may hold up the world before it is stopped. */
export interface Budget {
  readonly handlerMs: number;
  /** For a setup, and for a script's top level. */
  readonly setupMs: number;
}

/** Generous, since an innocent plugin that reached it would be disabled. */
export const DEFAULT_BUDGET: Budget = { handlerMs: 1000, setupMs: 2000 };

export const tooLong = (limitMs: number): string =>
  `it ran for over ${limitMs < 1000 ? limitMs / 1000 : Math.floor(limitMs / 1000)} s, as an endless loop does`;

/** A plugin's code as plain data, ready for the engine of its language. */
export interface Script {
  language: string;
  code: string;
  /** Its entry file. */
  path: string;
  /** Where its own files are. */
  folder: string;
  /** What it was built from. */
  files: readonly string[];
}

/** Reads the stacks of errors, whose form only an engine knows. */
export interface StackReader {
  /** Rewrites each place in the compiled code that a text names as the place in the source. */
  toSource(text: string): string;
  /** The innermost place in the plugin's own files, such as `guide.ts:12`. */
  placeIn(stack: string): string | undefined;
  /** The lower it is, the further in the plugin's code is. Negative if it is not in the stack. */
  depthIn(stack: string): number;
}

/** How an engine tells the host of code that runs without the host having called it. */
export interface ScriptHooks {
  /** From the engine's budget, for the state that the plugin is in. */
  limitMs(): number;
  /** Runs the callback of one of the language's own timers as a handler is run. */
  runTimer(code: () => unknown): void;
  /** Its code has begun to run where no time limit covers it. `isFresh` if that is known not to carry on other code. */
  entered(isFresh: boolean): void;
  /** On every lap of a loop that a time limit covers. */
  lapped(): void;
  /** Time that its code has taken outside any call of the host's. */
  spent(ms: number): void;
  /** It has passed its budget. The host undoes its changes, and returns the error that the engine must throw at it. */
  ranAway(why: string): Error;
}

/** One run of a script's top level, with variables of its own. */
export interface Evaluation {
  plugin: Plugin;
  attach(hooks: ScriptHooks): void;
  /** Only a sandbox has this. It is called before the setup. */
  confine?(rights: Rights): Quota;
  /** Ends whatever the engine still has running for it. */
  stop(): void;
}

/** A plugin as an engine has loaded it. */
export interface Program {
  plugin: Plugin;
  /** Where its own files are. */
  folder?: string;
  stacks?: StackReader;
  /** Set if it is not trusted. */
  sandboxed?: {
    /** Its file's name without the ending, or its folder's. */
    label: string;
    /** False if it is one file among other plugins. It may then use the art beside it, and read nothing. */
    ownsFolder: boolean;
    /** What is left of the fuel of the tick in which it last ran, and the memory that it uses. */
    gauges(): { fuel: number; bytes: number };
  };
  /** Without it, every run shares `plugin`. */
  evaluate?(): Evaluation;
}

/** Runs the plugins of one language. */
export interface ScriptEngine {
  readonly language: string;
  readonly budget: Budget;
  /** Is awaited before each `load`, for an engine that is fetched when it is first needed. */
  prepare?(): Promise<unknown>;
  /** Runs the script's top level, within the budget. Throws what its author should read. */
  load(script: Script): Program;
  /** Takes a plugin that the embedding program has imported. Only the engine of that program's language has this. */
  adopt?(plugin: Plugin): Program;
  /** Only the sandbox has this. Rejects if Fennel is asked for and its compiler is missing. */
  openEvaluator?(options: EvaluatorOptions): Promise<Evaluator>;
  /** Only the sandbox has this. Resolves with Lua that has the same lines, or rejects with the line at fault. */
  compile?(text: SandboxedText): Promise<string>;
  /** The arguments of `ctx.log`, as one line. */
  format(parts: readonly unknown[]): string;
}
