// A bare server in this process, with one player, and a plugins folder to save into.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SOURCES } from '@portalspace/catalog';
import { type Bot, connect } from '@portalspace/client';
import { resolveSettings, type RunningServer, startServer } from '@portalspace/server';
import { pino } from 'pino';
import { inScratchFolder } from '../scratch.ts';

/** As its files end. */
export type Language = 'ts' | 'lua' | 'fnl';

export interface Stage {
  server: RunningServer;
  /** Saves a file, and resolves with the first line that the player then hears which starts so. */
  save(file: string, source: string, awaited: string): Promise<string>;
}

const PATIENCE_MS = 120_000;

function hear(bot: Bot, start: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`No plugin said "${start}".`)), PATIENCE_MS).unref();
    const stop = bot.on('chat', ({ text }) => text.startsWith(start) && (stop(), clearTimeout(timer), resolve(text)));
  });
}

export function onStage<Result>(
  type: 'flat' | 'island',
  pluginSettings: object,
  work: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  return inScratchFolder(async (folder) => {
    const [plugins, config] = [join(folder, 'plugins'), join(folder, 'portalspace.yaml')];
    await mkdir(plugins);
    await writeFile(config, JSON.stringify({ worlds: { [type]: { type } }, 'plugin-settings': pluginSettings }));
    const flags = { port: '0', data: join(folder, 'data'), plugins, config, bare: true };
    const server = await startServer(resolveSettings(flags, {}), pino({ level: 'error' }, process.stderr));
    const bot = await connect(`http://127.0.0.1:${server.port}`, { name: 'Ada' }, SOURCES);
    try {
      return await work({
        server,
        save: async (file, source, awaited) =>
          (await Promise.all([hear(bot, awaited), writeFile(join(plugins, file), source)]))[0],
      });
    } finally {
      await bot.close();
      await server.close();
    }
  });
}
