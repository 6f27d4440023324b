import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { openEntry } from '@portalspace/catalog/node';
import { createDatModels, createRecords } from '@portalspace/dats';
import { createBundledModels } from '@portalspace/island';
import { DiskFiles, nodeScripting, PluginFolder } from '@portalspace/loader';
import { startPathfinder } from '@portalspace/nav/node';
import { completeIntent, packIntent, serverFrames, TICKS_PER_SECOND } from '@portalspace/protocol';
import * as rules from '@portalspace/rules';
import { createMemoryGameStorage, Game, type GameConnection, type Link, roleCan } from '@portalspace/runtime';
import { bundledModelName } from '@portalspace/space';
import { mean, median, quantile } from '../statistics.ts';
import { cpuMs, quietLog } from '../ticking.ts';
import { writeArena } from './arena.ts';
import type { Row } from './row.ts';

const INSTANCES = 100;
const PLAYERS_EACH = 4;
const WARM_TICKS = 5 * TICKS_PER_SECOND;
const TIMED_TICKS = 10 * TICKS_PER_SECOND;

/** What a small match holds: two flags, their triggers, a clock and a score on everyone's screen. */
const MATCH_PLUGIN = `
import { definePlugin } from 'portalspace';
export default definePlugin({
  name: 'match',
  apiVersion: 1,
  setup(ctx) {
    const match = ctx.keep('match', { score: 0, seconds: 0 });
    const { x, y, z } = ctx.world.spawn;
    for (const side of [-4, 4]) {
      const at = { x: x + side, y, z };
      ctx.entities.spawn({ model: 'bundled:chest', at });
      ctx.triggers.add({ at, radius: 2, onEnter: (player) => ctx.storage.forPlayer(player).set('score', ++match.score) });
    }
    ctx.time.every(1, () => ctx.ui.show('everyone', 'clock', { type: 'text', text: match.score + ' in ' + ++match.seconds }));
  },
});`;

/** Frames are encoded as for a socket, and then dropped. */
const link: Link = { send: (messages) => void serverFrames.encode(messages), close() {} };

async function heldBytes(): Promise<number> {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  for (let pass = 0; pass < 2; pass++) {
    await nextTurn();
    collect();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function startGame(folder: string): Promise<Game> {
  const plugins = join(folder, 'plugins');
  await mkdir(plugins);
  await writeFile(join(plugins, 'match.ts'), MATCH_PLUGIN);
  const file = join(folder, 'arena.glb');
  await writeArena(file);
  const opened = {
    lobby: await openEntry({ type: 'flat' }),
    arena: await openEntry({ type: 'level', file }),
  };
  const spawns = { lobby: (await opened.lobby.findSpawn())!, arena: (await opened.arena.findSpawn())! };
  const { models, source } = createBundledModels();
  const shared = {
    bundled: { models, library: createDatModels(createRecords(source)) },
    scripting: nodeScripting({ 'portalspace/plugins': rules }),
    files: new DiskFiles({}),
    startPathfinder,
    log: quietLog,
    seed: 1,
  };
  const game = new Game({
    worlds: [
      { id: 'lobby', plugins: [] },
      { id: 'arena', instanced: true },
    ],
    storage: createMemoryGameStorage(['lobby']),
    log: quietLog,
    optionsOf({ isInstance }) {
      const id = isInstance ? 'arena' : 'lobby';
      return { ...shared, source: opened[id].source, spawn: spawns[id] };
    },
  });
  await game.start();
  const builtIn = rules.builtInPlugins.map((plugin) => [plugin.name, { plugin, replaceable: true }] as const);
  await game.offer(new Map([...builtIn, ...(await new PluginFolder(plugins).load())]));
  return game;
}

async function fill(game: Game, ids: string[]): Promise<GameConnection[]> {
  const connections: GameConnection[] = [];
  for (const id of ids.flatMap((one) => Array<string>(PLAYERS_EACH).fill(one))) {
    const key = `Player${connections.length}`;
    const can = (permission: string): boolean => roleCan('player', permission);
    const joined = await game.join({ key, name: key, model: bundledModelName('villager'), role: 'player', can }, link);
    if (!joined.ok || (await game.travel(key, id)) !== 'arrived') throw new Error(`${key} did not reach ${id}.`);
    connections.push(joined.value);
  }
  return connections;
}

/** Everyone runs in circles, and jumps now and then. Resolves with each tick's CPU time, its inputs included. */
async function play(game: Game, players: GameConnection[], fromTick: number, count: number): Promise<number[]> {
  const times: number[] = [];
  for (let tick = fromTick; tick < fromTick + count; tick++) {
    const before = cpuMs();
    for (const [at, player] of players.entries()) {
      const heading = (4 * tick + 83 * at) % 360;
      const intent = packIntent(completeIntent({ forward: 1, run: true, jump: (tick + 7 * at) % 90 === 0 }, heading));
      player.receive({
        type: 'input',
        sequence: tick + 1,
        ...intent,
        seenTick: player.world.runtime.sim.tick,
        delay: 0,
      });
    }
    game.tick();
    await nextTurn();
    times.push(cpuMs() - before);
  }
  return times;
}

/** Each instance runs the built-in plugins and one of the game's own. */
export async function measureInstances(folder: string): Promise<Row[]> {
  const game = await startGame(folder);
  try {
    const ids: string[] = [];
    const openMs: number[] = [];
    const before = await heldBytes();
    const cpuBefore = cpuMs();
    while (ids.length < INSTANCES) {
      const startMs = performance.now();
      const { id, runtime } = await game.openInstance('arena');
      await runtime.streaming.idle();
      openMs.push(performance.now() - startMs);
      ids.push(id);
      await nextTurn();
    }
    const openCpuMs = (cpuMs() - cpuBefore) / INSTANCES;
    const each = async (): Promise<number> => ((await heldBytes()) - before) / INSTANCES / 1e6;
    const openMB = await each();
    const emptyMs = await play(game, [], 0, TICKS_PER_SECOND);
    const players = await fill(game, ids);
    await play(game, players, 0, WARM_TICKS);
    const tickMs = await play(game, players, WARM_TICKS, TIMED_TICKS);
    const crowd = `${INSTANCES} instances of ${PLAYERS_EACH} players`;
    const budget = { unit: 'ms', target: 1000 / TICKS_PER_SECOND } as const;
    return [
      { name: 'instanceOpenMs', what: 'Opening an instance, median', value: median(openMs), unit: 'ms', target: 20 },
      { name: 'instanceOpenMsMax', what: 'Opening an instance, slowest', value: Math.max(...openMs), unit: 'ms' },
      { name: 'instanceOpenCpuMs', what: 'Opening an instance, mean CPU', value: openCpuMs, unit: 'ms' },
      { name: 'instanceMB', what: 'Memory of an open instance', value: openMB, unit: 'MB', target: 2 },
      { name: 'playedInstanceMB', what: 'Memory of an instance in play', value: await each(), unit: 'MB' },
      { name: 'emptyTickMs', what: `A tick of ${INSTANCES} empty instances, CPU`, value: median(emptyMs), unit: 'ms' },
      { name: 'tickMs', what: `A tick of ${crowd}, mean CPU`, value: mean(tickMs), ...budget },
      { name: 'tickMsP99', what: `A tick of ${crowd}, 99th percentile`, value: quantile(tickMs, 0.99), unit: 'ms' },
    ];
  } finally {
    await game.close();
  }
}
