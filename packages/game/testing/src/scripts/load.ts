// Tests that are written in Lua or Fennel, as functions that any test runner can call.
import { dirname, resolve } from 'node:path';
import { type Recast, runTestFile } from '@portalspace/loader';
import * as rules from '@portalspace/rules';
import type { Paint } from '../pictures.ts';
import { createTestWorld } from '../test-world.ts';
import type { TestWorld, TestWorldOptions } from '../types.ts';
import type { ScriptKit, ScriptResponse, ScriptWorld, ScriptWorldOptions } from './types.ts';
import { isSame, showValue } from './values.ts';

export interface ScriptTest {
  name: string;
  run(): Promise<void>;
}

const OPTIONS = ['plugins', 'builtIn', 'settings', 'world', 'worlds', 'game', 'dats', 'seed'];
const SHOWN_ERRORS_MAX = 5;

/** An empty table arrives as an object. */
function listOf(given: unknown, name: string): unknown[] {
  if (Array.isArray(given)) return given;
  if (isSame(given, [])) return [];
  throw new TypeError(`${name} must be a list, and is ${showValue(given)}.`);
}

function optionsOf(given: ScriptWorldOptions, folder: string): TestWorldOptions {
  const unknown = Object.keys(given).find((key) => !OPTIONS.includes(key));
  if (unknown) throw new TypeError(`createTestWorld has no option "${unknown}". It has ${OPTIONS.join(', ')}.`);
  const { plugins = [], builtIn, game, dats, ...others } = given;
  const pathOf = (path: unknown): string => {
    if (typeof path === 'string') return resolve(folder, path);
    throw new TypeError(`Give the path of a file or a folder, relative to the test's, and not ${showValue(path)}.`);
  };
  return {
    ...others,
    plugins: [
      ...(builtIn && game === undefined ? rules.builtInPlugins : []),
      ...listOf(plugins, 'plugins').map(pathOf),
    ],
    game: game === undefined ? undefined : pathOf(game),
    dats: dats === undefined ? undefined : pathOf(dats),
  };
}

function forScripts(world: TestWorld, recast: Recast): ScriptWorld {
  const until: TestWorld['until'] = (condition, options) => {
    if (typeof condition !== 'function') throw new TypeError('The condition must be a function.');
    const ask = recast(condition, { cannotWait: true });
    // In Lua, 0 and "" are true.
    const holds = (): boolean => (ask() ?? false) !== false;
    return world.until(Object.assign(holds, { toString: () => 'The condition' }), options);
  };
  async function fetch(path: string, init?: RequestInit): Promise<ScriptResponse> {
    const response = await world.fetch(path, init);
    return { status: response.status, text: () => response.text(), json: () => response.json() };
  }
  const copy = Object.defineProperties({}, Object.getOwnPropertyDescriptors(world)) as TestWorld;
  return Object.assign(copy, { until, tickUntil: until, fetch });
}

/** The stack would be the engine's. A handler's error, which is only logged, is often why a test has failed. */
function failureOf(error: unknown, worlds: readonly TestWorld[]): Error {
  const logged = worlds.flatMap(({ logs }) => logs.filter(({ level }) => level === 'error')).slice(0, SHOWN_ERRORS_MAX);
  const lines = [(error as Error).message, ...logged.map(({ message }) => `The world had logged: ${message}`)];
  const failure = new Error(lines.join('\n'));
  failure.stack = `Error: ${failure.message}`;
  return failure;
}

/** The tests that a `.lua` or `.fnl` file declares, to be run in turn. If it does not load, that is one test which fails. */
export async function loadScriptTests(file: string, paint?: Paint): Promise<ScriptTest[]> {
  const path = resolve(file);
  const tests: ScriptTest[] = [];
  const worlds: TestWorld[] = [];
  let isLoaded = false;

  async function run(body: () => unknown): Promise<void> {
    try {
      await body();
    } catch (error) {
      throw failureOf(error, worlds);
    } finally {
      for (const world of worlds.splice(0)) await world.close();
    }
  }

  const createKit = (recast: Recast): ScriptKit => ({
    test(name, body) {
      if (typeof name !== 'string' || typeof body !== 'function')
        throw new TypeError('test takes a name and a function.');
      if (isLoaded) throw new Error('A test cannot be declared inside another.');
      tests.push({ name, run: () => run(() => recast(body, { ignoresResult: true })()) });
    },
    createTestWorld(options = {}) {
      if (!isLoaded) throw new Error('Create a world inside a test.');
      return createTestWorld(optionsOf(options, dirname(path)), paint).then((world) => {
        worlds.push(world);
        return forScripts(world, recast);
      });
    },
    equal(actual, expected, message) {
      if (isSame(actual, expected)) return;
      throw new Error(`${message ? `${message}: ` : ''}expected ${showValue(expected)}, and got ${showValue(actual)}`);
    },
    includes: (list, item) => listOf(list, 'The first argument').some((other) => isSame(other, item)),
  });

  try {
    await runTestFile(path, { 'portalspace/plugins': rules }, createKit);
    if (tests.length === 0)
      throw new Error('It declares no test. Call require("portalspace/testing").test(name, body).');
  } catch (error) {
    return [{ name: `${file} loads`, run: () => Promise.reject(failureOf(error, [])) }];
  }
  isLoaded = true;
  return tests;
}
