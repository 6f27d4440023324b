import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { describeFileError } from '@portalspace/dat-files';
import { type Candidate, PluginFolder, type PluginHost } from '@portalspace/plugin-host';
import * as rules from '@portalspace/plugins';
import { Refusal } from '@portalspace/world';
import type { Logger } from 'pino';
import type { Settings } from '../serve/settings.ts';

/** A plugin's own timers and promises are outside any handler that we call, and must not take the world down. */
function catchStrays(host: PluginHost, log: Logger): () => void {
  function onRejection(error: unknown): void {
    if (!host.claim(error)) log.error({ err: error }, 'A promise was rejected and nothing handled it');
  }
  function onException(error: unknown): void {
    if (host.claim(error)) return;
    log.fatal({ err: error }, 'The server has failed');
    process.exit(1);
  }
  process.on('unhandledRejection', onRejection).on('uncaughtException', onException);
  return () => void process.off('unhandledRejection', onRejection).off('uncaughtException', onException);
}

/** Starts the built-in plugins and the folder's, and keeps those in step with their files until `cleanups` run. */
export async function startPlugins(
  host: PluginHost,
  moderation: Candidate['plugin'],
  settings: Settings,
  log: Logger,
  cleanups: (() => unknown)[],
): Promise<void> {
  cleanups.unshift(catchStrays(host, log));
  const root = resolve(settings.plugins);
  if (!existsSync(root)) log.info(`There is no plugins folder at ${root}`);
  const describe = (error: unknown): string => `--plugins ${root} ${describeFileError(error)}`;
  const folder = new PluginFolder(root, { 'portalspace/plugins': rules });
  const { builtInPlugins } = rules;
  const found = await folder.load().catch((error: unknown) => Promise.reject(new Refusal(describe(error))));
  const builtIn = [moderation, ...(settings.bare ? [] : builtInPlugins)].map((plugin): [string, Candidate] => [
    `built-in ${plugin.name}`,
    { plugin, folder: plugin.folder, replaceable: true },
  ]);
  await host.offer(new Map([...builtIn, ...found]));
  const known = new Set([...host.names, ...builtInPlugins.map(({ name }) => name)]);
  for (const name of Object.keys(settings.pluginSettings))
    if (!known.has(name)) log.warn(`plugin-settings names ${name}, and no plugin of that name has loaded`);
  cleanups.push(
    folder.watch(
      (offers) => host.offer(offers),
      (error) => log.error(describe(error)),
    ),
  );
}
