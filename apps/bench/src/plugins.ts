import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SOURCES } from '@portalspace/catalog';
import { connect } from '@portalspace/client';
import { resolveSettings, startServer } from '@portalspace/server';
import { Command } from 'commander';
import { pino } from 'pino';
import { inScratchFolder } from './scratch.ts';
import { median } from './statistics.ts';

const RELOADS = 30;
const IDLE_PLUGINS = 20;
const IDLE_SECONDS = 10;
const TICK_MS = 1000 / 30;

/** Holds one of most things that a plugin can, and has a handler on every tick that finds nothing to do. */
const pluginSource = (name: string, version: number): string => `
import { definePlugin } from 'portalspace';
export default definePlugin({
  name: '${name}',
  apiVersion: 1,
  setup(ctx) {
    let chats = 0;
    const { x, y } = ctx.world.spawn;
    const sign = ctx.entities.spawn({ model: 'bundled:villager', at: { x: x + 9, y }, prompt: 'Talk' });
    ctx.entities.onUse(sign, (player) => player.tell('Hello'));
    ctx.triggers.add({ at: { x, y: y + 9 }, radius: 2, onEnter: (player) => player.tell('Halt') });
    ctx.commands.add('${name}', { help: 'Count', run: ({ player }) => player.tell(String(chats)) });
    ctx.events.on('chat', () => chats++);
    ctx.events.on('tick', () => chats > 100 && ctx.players.tell('Hush'));
    ctx.time.every(1, () => (chats = 0));
    ctx.ui.show('everyone', 'version', { type: 'text', text: 'version ${version}' });
    ctx.players.tell('${name} ${version}');
  },
});`;

async function benchPlugins(folder: string): Promise<void> {
  const plugins = join(folder, 'plugins');
  await mkdir(plugins);
  const flags = { port: '0', data: join(folder, 'data'), plugins, bare: true };
  const server = await startServer(resolveSettings(flags, {}), pino({ level: 'error' }));
  const bot = await connect(`http://127.0.0.1:${server.port}`, { name: 'Ada' }, SOURCES);

  /** From the start of the write until a connected player hears from the new version. */
  async function save(name: string, version: number): Promise<number> {
    const startMs = performance.now();
    await new Promise<void>((resolve, reject) => {
      const stop = bot.on('chat', ({ text }) => text === `${name} ${version}` && (stop(), resolve()));
      writeFile(join(plugins, `${name}.ts`), pluginSource(name, version)).catch(reject);
    });
    return performance.now() - startMs;
  }

  let ticks: number[] = [];
  const tick = server.game.tick.bind(server.game);
  server.game.tick = () => {
    const startMs = performance.now();
    tick();
    ticks.push(performance.now() - startMs);
  };
  async function idle(): Promise<{ tickMs: number; processMs: number }> {
    await sleep(3000);
    ticks = [];
    const before = process.cpuUsage();
    await sleep(IDLE_SECONDS * 1000);
    const { user, system } = process.cpuUsage(before);
    const tickMs = ticks.reduce((sum, ms) => sum + ms) / ticks.length;
    return { tickMs, processMs: (user + system) / 1000 / ticks.length };
  }

  try {
    const without = await idle();
    for (let index = 0; index < IDLE_PLUGINS; index++) await save(`idle${index}`, 0);
    const withPlugins = await idle();
    const reloads: number[] = [];
    for (let version = 1; version <= RELOADS; version++) {
      await sleep(100 + 7 * version); // so that saves fall anywhere between two ticks, and two looks at the folder
      reloads.push(await save('idle0', version));
    }
    const cost = (key: keyof typeof without): string => {
      const ms = withPlugins[key] - without[key];
      return `${ms.toFixed(2)} ms, ${((100 * ms) / TICK_MS).toFixed(1)}% of a tick`;
    };
    console.log(`Save to live: median ${median(reloads).toFixed(0)} ms, slowest ${Math.max(...reloads).toFixed(0)} ms`);
    console.log(`${IDLE_PLUGINS} idle plugins, time in the tick: ${cost('tickMs')}`);
    console.log(`${IDLE_PLUGINS} idle plugins, CPU of the whole process: ${cost('processMs')}`);
  } finally {
    await bot.close();
    await server.close();
  }
}

export function pluginsCommand(): Command {
  return new Command('plugins')
    .description('The time from saving a plugin to a player seeing it, and the cost of idle plugins.')
    .action(() => inScratchFolder(benchPlugins));
}
