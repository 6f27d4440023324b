// `portalspace render`: starts one world with its plugins, lets no time pass in it, saves nothing, and draws it.
import { constants } from 'node:fs';
import { access, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { DiskFiles } from '@portalspace/loader';
import { createMemoryGameStorage, Game } from '@portalspace/runtime';
import type { PictureOptions } from '@portalspace/sdk';
import type { Store } from '@portalspace/store';
import { pino } from 'pino';
import { uploadsFolder } from '../build/uploads.ts';
import { resolveForPacking, withDataFolder } from '../cart/pack.ts';
import { withStore } from '../commands/data-folder.ts';
import { print, warn } from '../commands/output.ts';
import type { RenderFlags } from '../commands/render.ts';
import { startPlugins } from '../plugins/start.ts';
import { openAtlas } from '../serve/atlas.ts';
import { gameOptionsOf } from '../serve/game.ts';
import type { Cleanups } from '../serve/hosting.ts';
import type { Settings } from '../serve/settings.ts';

/** So that plugins' chances fall the same way each time. */
const SEED = 1;

function warnOfLine(line: string): void {
  const { msg, plugin, err } = JSON.parse(line) as { msg: string; plugin?: string; err?: { message: string } };
  const unlessSaid = (part = ''): string => (msg.includes(part) ? '' : part);
  warn([unlessSaid(plugin), msg, unlessSaid(err?.message)].filter(Boolean).join(': '));
}

const log = pino({ level: 'warn' }, { write: warnOfLine });
const noPause = (): Promise<void> => Promise.resolve();

async function draw(store: Store, settings: Settings, options: PictureOptions): Promise<Uint8Array> {
  const { data, world } = settings;
  const [first] = settings.worlds;
  // Players see a template only in its instances, and a game needs a first world beside those.
  const isTemplate = world.entry.instanced === true && world !== first;
  const worlds = isTemplate ? [first, world] : [world];
  const opening = { settings: { ...settings, worlds }, store, log, pause: noPause, onlyReads: true };
  const atlas = await openAtlas(opening);
  const pluginFiles = new DiskFiles({
    modelCache: join(data, 'model-cache'),
    uploads: uploadsFolder(data),
    watch: () => () => {},
  });
  const served = gameOptionsOf({ ...opening, atlas, pluginFiles, recorder: undefined });
  const game = new Game({
    ...served,
    storage: createMemoryGameStorage([...atlas.worlds.keys()]),
    needsNoSpawn: true,
    optionsOf: async (name) => ({ ...(await served.optionsOf(name)), seed: SEED, startPathfinder: undefined }),
  });
  const cleanups: Cleanups = [() => atlas.close(), () => game.close()];
  try {
    await game.start();
    await startPlugins(game, undefined, opening.settings, log, cleanups);
    const { runtime } = isTemplate ? await game.openInstance(world.id!) : game.first;
    return await runtime.pictures.take(options);
  } finally {
    for (const cleanup of cleanups.toReversed()) await cleanup();
  }
}

const unwritable = (path: string, why: string): Refusal => new Refusal(`The picture cannot be written: ${path} ${why}`);

async function refuseUnwritable(path: string): Promise<void> {
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isDirectory()) throw unwritable(path, 'is a folder. Give --out the name of a file, such as view.png.');
  const tried = stats ? path : join(dirname(path), '/');
  await access(tried, constants.W_OK).catch((error: unknown) => {
    throw unwritable(tried, describeFileError(error));
  });
}

export async function renderToFile(flags: RenderFlags): Promise<void> {
  const { eye, cell, target, size, time, shading } = flags;
  const out = resolve(flags.out);
  const settings = resolveForPacking(flags);
  await refuseUnwritable(out);
  const png = await withDataFolder(settings, (lent) =>
    withStore(lent, { creates: true }, (store) =>
      draw(store, lent, { eye: { ...eye, cell }, target, size, time, shading }),
    ),
  );
  await writeFile(out, png).catch((error: unknown) => {
    throw unwritable(out, describeFileError(error));
  });
  await print(`Wrote ${out}\n`);
  // A plugin may have left a timer or a socket of its own.
  process.exit();
}
