import { startPathfinder } from '@portalspace/nav';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { roleCan, Runtime } from '@portalspace/runtime';
import type { Plugin } from '@portalspace/sdk';
import { hashSimulation } from '@portalspace/sim';
import { bundledModelName, isIndoors, type Terrain } from '@portalspace/world';
import { bundledStage, datStage, ORIGIN, type Stage } from './stage.ts';
import { chatCollector, createTestPlayer, type TestPlayer } from './test-player.ts';

export interface TestWorldOptions {
  plugins?: Plugin[];
  /** A folder of dats. With neither this nor `terrain`, the bundled world. */
  dats?: string;
  /** Replaces the ground. On its own it is the whole world, and players start at x 0, y 0. */
  terrain?: Terrain;
  seed?: number;
}

/** The real simulation and plugin host, without sockets or a clock. */
export interface TestWorld {
  /** What the server would have logged, oldest first. */
  readonly logs: readonly { level: 'debug' | 'info' | 'warn' | 'error'; message: string }[];
  /** Without `at` the player starts at the spawn point, and without its `z` on the ground. */
  join(name: string, options?: { at?: { x: number; y: number; z?: number; cell?: number } }): Promise<TestPlayer>;
  /** Runs that many ticks, 30 to the second. Each waits for pending loads and paths. */
  tick(count?: number): Promise<void>;
  /** The same for the same seed and inputs. */
  hash(): string;
  close(): Promise<void>;
}

/** Rejects if a plugin's setup fails. */
export async function createTestWorld({
  plugins = [],
  dats,
  terrain,
  seed = 1,
}: TestWorldOptions = {}): Promise<TestWorld> {
  const logs: TestWorld['logs'][number][] = [];
  const logAt = (level: (typeof logs)[number]['level']) => (_fields: object, message: string) =>
    void logs.push({ level, message });
  const log = { debug: logAt('debug'), info: logAt('info'), warn: logAt('warn'), error: logAt('error') };
  const stage: Stage =
    dats === undefined
      ? terrain
        ? { spawn: ORIGIN }
        : await bundledStage()
      : await datStage(dats, (problem) => log.warn({}, problem));
  const runtime = new Runtime({
    seed,
    log,
    terrain,
    landblocks: stage.landblocks,
    spawn: stage.spawn,
    startPathfinder,
  });
  const inputs = new Map<string, () => void>();

  async function close(): Promise<void> {
    await runtime.close();
    await stage.close?.();
  }

  await runtime.start();
  for (const plugin of plugins) {
    if (await runtime.plugins.enable(plugin)) continue;
    const { message } = logs.findLast(({ level }) => level === 'error')!;
    await close();
    throw new Error(message);
  }

  return {
    logs,
    async join(name, { at } = {}) {
      const messages: string[] = [];
      const place = at && { ...at, cell: at.cell !== undefined && isIndoors(at.cell) ? at.cell : undefined };
      const joined = await runtime.join(
        {
          key: name,
          name,
          model: bundledModelName('villager'),
          role: 'player',
          can: (permission) => roleCan('player', permission),
        },
        chatCollector(messages),
        place,
      );
      if (!joined.ok) throw new Error(`${name} cannot join at ${JSON.stringify(at ?? stage.spawn)}: ${joined.code}`);
      runtime.sync();
      const { player, sendInput } = createTestPlayer(runtime, joined.value, name, messages);
      inputs.set(name, sendInput);
      return player;
    },
    async tick(count = 1) {
      for (let i = 0; i < count; i++) {
        await runtime.streaming.idle();
        for (const sendInput of inputs.values()) sendInput();
        runtime.tick();
        await runtime.navigation.idle();
        await nextTurn(); // as on a server, what a plugin awaits goes on between ticks
      }
      runtime.sync();
    },
    hash: () => hashSimulation(runtime.sim),
    close,
  };
}
