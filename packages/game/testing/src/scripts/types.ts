// The test kit as Lua and Fennel have it. Their editors' annotations are made from this.
import type { TestWorld, TestWorldOptions } from '../types.ts';

export interface ScriptWorldOptions extends Pick<TestWorldOptions, 'settings' | 'world' | 'worlds' | 'seed'> {
  /** Plugins' files or folders, relative to the test's file. */
  plugins?: string[];
  /** Also runs the built-in plugins, as a server does. */
  builtIn?: boolean;
  /** A game's folder, relative to the test's file, to run as a server would. */
  game?: string;
  /** A folder of dats, relative to the test's file. */
  dats?: string;
}

export interface ScriptResponse {
  readonly status: number;
  text(): Promise<string>;
  json(): Promise<unknown>;
}

export interface ScriptWorld extends Omit<TestWorld, 'fetch'> {
  /** The same as `until`, which is a keyword in Lua. */
  tickUntil(condition: () => unknown, options?: { seconds?: number }): Promise<void>;
  /** Calls a plugin's route, such as `/plugins/race/scores`. That takes one tick. */
  fetch(
    path: string,
    init?: { method?: string; body?: string; headers?: Record<string, string> },
  ): Promise<ScriptResponse>;
}

/** `require("portalspace/testing")` */
export interface ScriptKit {
  /** Declares a test. It fails if its body raises an error. */
  test(name: string, body: () => unknown): void;
  /** The real simulation and plugin host, without sockets or a clock. It is closed when the test ends. */
  createTestWorld(options?: ScriptWorldOptions): Promise<ScriptWorld>;
  /** Fails unless the two are the same. Tables are compared by what they hold, and entities by identity. */
  equal(actual: unknown, expected: unknown, message?: string): void;
  /** Whether a list, such as a player's `messages`, has an item that is equal to this one. */
  includes(list: unknown[], item: unknown): boolean;
}
