import { setImmediate as nextTurn } from 'node:timers/promises';
import { DiskFiles, ManualWatcher, nodeScripting } from '@portalspace/loader';
import { startPathfinder } from '@portalspace/nav/node';
import { createMemoryStorage, roleCan, Runtime } from '@portalspace/runtime';
import { definePlugin, type PluginContext } from '@portalspace/sdk';
import { hashSimulation } from '@portalspace/sim';
import { bundledModelName, isIndoors, parsePlace, type Place } from '@portalspace/space';
import { Screen } from './screen.ts';
import { openStage } from './stage.ts';
import { createTestPlayer } from './test-player.ts';
import type { JoinOptions, LogLine, TestWorld, TestWorldOptions } from './types.ts';

const UNTIL_SECONDS = 120;
/** A third of a second in the world's time. */
const WATCH_PERIOD_TICKS = 10;
/** Each `await` in a plugin's chain of them on our own loads and saves takes one round. */
const CATCH_UP_ROUNDS_MAX = 8;

function placeOf(at: JoinOptions['at'], places: ReadonlyMap<string, Place>): Place | undefined {
  if (typeof at !== 'string')
    return at && { ...at, cell: at.cell !== undefined && isIndoors(at.cell) ? at.cell : undefined };
  const place = parsePlace(at, places);
  if (place) return place;
  throw new Error(`"${at}" is not a place. The named ones are: ${[...places.keys()].join(', ') || 'none'}.`);
}

/** Rejects if a plugin's setup fails. */
export async function createTestWorld(options: TestWorldOptions = {}): Promise<TestWorld> {
  const { terrain, seed = 1, settings: pluginSettings } = options;
  const logs: LogLine[] = [];
  const logAt =
    (level: LogLine['level']) =>
    ({ plugin }: { plugin?: string }, message: string) =>
      void logs.push({ level, message, ...(plugin !== undefined && { plugin }) });
  const log = { debug: logAt('debug'), info: logAt('info'), warn: logAt('warn'), error: logAt('error') };
  const stage = await openStage(options, (problem) => log.warn({}, problem));
  const { placements = stage.placements } = options;
  const storage = createMemoryStorage();
  const plugins = new Map(options.plugins?.map((plugin) => [plugin.name, plugin]));
  const connected = new Map<string, { screen: Screen; sendInput(): void }>();
  const watcher = new ManualWatcher();
  const platform = { startPathfinder, scripting: nodeScripting(), files: new DiskFiles({ watch: watcher.watch }) };
  let runtime: Runtime;
  let context: PluginContext;
  const probe = definePlugin({ name: 'test-world', apiVersion: 1, setup: (ctx) => (context = ctx) });

  /** Lets whatever is loading or awaiting go on, without time passing. */
  async function catchUp(): Promise<void> {
    for (let round = 0; round === 0 || (runtime.streaming.isBusy && round < CATCH_UP_ROUNDS_MAX); round++) {
      await runtime.streaming.idle();
      await runtime.navigation.idle();
      await nextTurn(); // as on a server, what a plugin awaits goes on between ticks
      runtime.sync();
    }
  }

  async function boot(): Promise<void> {
    runtime = new Runtime({ ...stage, seed, log, terrain, placements, storage, pluginSettings, ...platform });
    await runtime.start();
    const [failure] = await runtime.plugins.enable(probe, ...plugins.values());
    if (failure !== undefined) throw new Error(failure);
    await catchUp();
  }

  async function tick(count = 1): Promise<void> {
    await catchUp();
    for (let i = 0; i < count; i++) {
      for (const { sendInput } of connected.values()) sendInput();
      if (runtime.sim.tick % WATCH_PERIOD_TICKS === 0) watcher.look();
      runtime.tick();
      await catchUp();
    }
  }

  async function stop(): Promise<void> {
    for (const { screen } of connected.values()) screen.isClosed = true;
    connected.clear();
    await runtime.close();
  }

  async function close(): Promise<void> {
    await stop();
    await stage.close?.();
  }

  await boot().catch(async (error: unknown) => {
    await close();
    throw error;
  });

  return {
    logs,
    get entities() {
      return context.entities;
    },
    places: stage.places,
    async join(name, { at, role = 'player' } = {}) {
      const screen = new Screen();
      const can = (permission: string): boolean => roleCan(role, permission);
      const identity = { key: name, name, model: bundledModelName('villager'), role, can };
      const joined = await runtime.join(identity, screen.link, placeOf(at, stage.places));
      if (!joined.ok) {
        const why =
          joined.code === 'refused' ? joined.message : `${joined.code} at ${JSON.stringify(at ?? stage.spawn)}`;
        throw new Error(`${name} cannot join: ${why}`);
      }
      runtime.sync();
      const { player, sendInput } = createTestPlayer(runtime, joined.value, name, screen, tick);
      connected.set(name, { screen, sendInput });
      await catchUp();
      return player;
    },
    tick,
    async until(condition, { seconds = UNTIL_SECONDS } = {}) {
      const endSeconds = context.time.seconds + seconds;
      while (!condition()) {
        if (context.time.seconds >= endSeconds)
          throw new Error(`${String(condition)} is still false after ${seconds} s.`);
        await tick();
      }
    },
    async fetch(path, init) {
      const request = new Request(new URL(path, 'http://localhost'), init);
      const [, name = '', rest = ''] = /^\/plugins\/([^/]+)(.*)$/.exec(decodeURI(new URL(request.url).pathname)) ?? [];
      const answered = runtime.plugins.findRoute(request.method, name, rest)?.answer(request);
      await tick();
      return answered ?? new Response('There is nothing at this address.', { status: 404 });
    },
    async reload(plugin) {
      const [failure] = await runtime.plugins.enable(plugin);
      await catchUp();
      if (failure !== undefined) throw new Error(failure);
      plugins.set(plugin.name, plugin);
    },
    async unload({ name }) {
      plugins.delete(name);
      await runtime.plugins.offer(new Map([[name, undefined]]));
      await catchUp();
    },
    async restart() {
      await stop();
      await boot();
    },
    hash: () => hashSimulation(runtime.sim),
    close,
  };
}
