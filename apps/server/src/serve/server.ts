import { randomBytes, randomInt } from 'node:crypto';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { describeFileError } from '@portalspace/dat-files';
import { loadPluginFolder } from '@portalspace/plugin-host';
import { builtInPlugins } from '@portalspace/plugins';
import { startPathfinder } from '@portalspace/nav';
import { Runtime, startTickLoop } from '@portalspace/runtime';
import { Refusal } from '@portalspace/world';
import type { Logger } from 'pino';
import { Traffic } from '../monitor/traffic.ts';
import { Vitals } from '../monitor/vitals.ts';
import { startRecording } from '../replay/recorder.ts';
import { Admission } from './admission.ts';
import { createHttpServer, listen } from './http.ts';
import { systemClock } from './pacing.ts';
import { openServedWorld } from './served-world.ts';
import type { Settings } from './settings.ts';

export interface RunningServer {
  worldName: string;
  port: number;
  /** Absent if anyone may join. */
  invite: string | undefined;
  runtime: Runtime;
  close(): Promise<void>;
}

async function enablePlugins(runtime: Runtime, settings: Settings, log: Logger): Promise<void> {
  const folder = resolve(settings.plugins);
  const exists = statSync(folder, { throwIfNoEntry: false }) !== undefined;
  if (!exists) log.info(`There is no plugins folder at ${folder}`);
  const found = exists
    ? await loadPluginFolder(folder, log).catch((error: unknown) =>
        Promise.reject(new Refusal(`--plugins ${folder} ${describeFileError(error)}`)),
      )
    : [];
  for (const plugin of [...(settings.bare ? [] : builtInPlugins), ...found]) {
    if (await runtime.plugins.enable(plugin)) log.info({ plugin: plugin.name }, 'Plugin enabled');
  }
}

/** Resolves once the world is playable. If it rejects, nothing is left running. */
export async function startServer(settings: Settings, log: Logger): Promise<RunningServer> {
  const cleanups: (() => unknown)[] = [];
  async function close(): Promise<void> {
    for (const cleanup of cleanups.splice(0).toReversed()) await cleanup();
  }

  try {
    const world = await openServedWorld(settings, log);
    cleanups.push(() => world.dats.close());
    const seed = randomInt(2 ** 31);
    const journal =
      settings.record === undefined ? undefined : await startRecording(settings.record, world.dats, seed, log);
    cleanups.push(() => journal?.close());
    const runtime = new Runtime({
      startPathfinder,
      seed,
      journal,
      spawn: world.spawn,
      landblocks: world.landblocks,
      log,
    });
    cleanups.push(() => runtime.close());
    const spawn = await runtime.start();
    if (!spawn)
      throw new Refusal(
        `There is nowhere to stand at ${settings.spawn ?? 'the spawn point'} in ${world.dats.path}. Choose another place with --spawn.`,
      );
    await enablePlugins(runtime, settings, log);

    // An operator's own dats stay private unless they say otherwise.
    const invite =
      settings.invite ??
      (settings.dats === undefined || settings.public ? undefined : randomBytes(12).toString('base64url'));
    const admission = new Admission({ invite, avatars: world.avatars, isPresent: (key) => runtime.isPresent(key) });
    const traffic = new Traffic(log);
    const vitals = new Vitals({ runtime, traffic });
    const app = await createHttpServer({ runtime, admission, world, spawn, log, settings, traffic, vitals }, log);
    cleanups.push(() => app.close());
    const port = await listen(app, settings.host, settings.port);
    cleanups.push(startTickLoop(systemClock, () => vitals.timeTick()));
    return { worldName: world.name, port, invite, runtime, close };
  } catch (error) {
    await close();
    throw error;
  }
}
