import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { nodeScripting, PluginFolder } from '@portalspace/loader';
import type { Offer } from '@portalspace/plugin-host';
import * as rules from '@portalspace/rules';
import type { Game } from '@portalspace/runtime';
import type { Plugin } from '@portalspace/sdk';
import type { Logger } from 'pino';
import type { Settings } from '../serve/settings.ts';
import { reloadsFiles, warnOfChange } from '../serve/unreloaded.ts';
import { guardProcess } from './guard-process.ts';
import { straysOf } from './strays.ts';

/** A server's plugins can import the rules. */
export const serverScripting = nodeScripting({ 'portalspace/plugins': rules });

/** Starts the built-in plugins and the folder's, and keeps those in step with their files until `cleanups` run. */
export async function startPlugins(
  game: Game,
  moderation: Plugin | undefined,
  settings: Settings,
  log: Logger,
  cleanups: (() => unknown)[],
): Promise<void> {
  cleanups.unshift(guardProcess(straysOf(game), log));
  const root = resolve(settings.plugins);
  if (!existsSync(root)) log.info(`There is no plugins folder at ${root}`);
  const describe = (error: unknown): string => `--plugins ${root} ${describeFileError(error)}`;
  const folder = new PluginFolder(root);
  const { builtInPlugins } = rules;
  const found = await folder.load().catch((error: unknown) => Promise.reject(new Refusal(describe(error))));
  const builtIn = [moderation ?? [], settings.bare ? [] : builtInPlugins]
    .flat()
    .map((plugin): [string, Offer] => [`built-in ${plugin.name}`, { plugin, replaceable: true }]);
  await game.offer(new Map([...builtIn, ...found]));
  const known = new Set([...game.pluginNames, ...builtInPlugins.map(({ name }) => name)]);
  // A node of a cluster that runs no world has loaded no plugin.
  const isUnknown = (name: string): boolean => game.all().length > 0 && !known.has(name);
  for (const name of Object.keys(settings.pluginSettings))
    if (isUnknown(name)) log.warn(`plugin-settings names ${name}, and no plugin of that name has loaded`);
  for (const { id, entry } of settings.worlds)
    for (const name of entry.plugins ?? [])
      if (isUnknown(name)) log.warn(`The world ${id} lists the plugin ${name}, and no plugin of that name has loaded`);
  cleanups.push(
    folder.watch(
      async (offers) => {
        if (reloadsFiles(settings)) await game.offer(offers);
        else warnOfChange(log, 'A plugin has');
      },
      (error) => log.error(describe(error)),
    ),
  );
}
