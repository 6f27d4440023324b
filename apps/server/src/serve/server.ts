import { randomInt } from 'node:crypto';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Admission, createCommunity, createModerationPlugin, rememberUrl, watchOrders } from '@portalspace/accounts';
import { Refusal } from '@portalspace/common';
import { createDatModels } from '@portalspace/dats';
import { Traffic, WriteScheduler } from '@portalspace/edge';
import { DiskFiles } from '@portalspace/loader';
import { MapTiles } from '@portalspace/map-tiles';
import { startPathfinder } from '@portalspace/nav/node';
import { Runtime, startTickLoop } from '@portalspace/runtime';
import { openStore } from '@portalspace/store';
import type { Logger } from 'pino';
import { watchBuilders } from '../build/builders.ts';
import { uploadsFolder } from '../build/uploads.ts';
import { collectGarbageSooner } from '../heap.ts';
import { MAP_WORKER, STORE_WORKER } from '../installation.ts';
import { Vitals } from '../monitor/vitals.ts';
import { serverScripting, startPlugins } from '../plugins/start.ts';
import { startRecording } from '../replay/recorder.ts';
import { type Opening, publicUrlOf } from './banner.ts';
import { watchDats } from './dat-watch.ts';
import { createHttpServer, listen } from './http.ts';
import { systemClock } from './pacing.ts';
import { openServedWorld } from './served-world.ts';
import type { Settings } from './settings.ts';

export interface RunningServer extends Opening {
  runtime: Runtime;
  /** Rejects if the last changes could not be saved. */
  close(): Promise<void>;
}

/** The world's last commit waits for as long as the disk fails. After this the store reports what is unsaved. */
const LAST_COMMIT_WAIT_MS = 1000;
const FIRST_SAVE_WAIT_MS = 10_000;

/** Resolves once the world is playable. If it rejects, nothing is left running. */
export async function startServer(settings: Settings, log: Logger): Promise<RunningServer> {
  const cleanups: (() => unknown)[] = [];
  async function close(): Promise<void> {
    for (const cleanup of cleanups.splice(0).toReversed()) await cleanup();
  }

  collectGarbageSooner();
  try {
    // First, since it locks the data folder.
    const store = await openStore({ folder: settings.data, worker: STORE_WORKER, log });
    cleanups.push(() => store.close());
    const world = await openServedWorld(settings, store, log);
    cleanups.push(() => world.opened.close());
    const dats = world.opened.dats?.folder;
    const seed = randomInt(2 ** 31);
    const journal = settings.record === undefined ? undefined : await startRecording(settings.record, world, seed, log);
    cleanups.push(() => journal?.close());
    const { id, name, places, built: placements, storage } = world;
    const bundled = { models: world.bundledModels, library: createDatModels(world.libraries.bundled.dats!.records) };
    const forPlugins = { id, name, places, placements, bundled, pluginSettings: settings.pluginSettings };
    const pluginFiles = new DiskFiles({ modelCache: join(settings.data, 'model-cache'), uploads: uploadsFolder(settings.data) });
    const runtime = new Runtime({
      startPathfinder,
      scripting: serverScripting,
      files: pluginFiles,
      seed,
      journal,
      spawn: world.spawn,
      source: world.opened.source,
      pause: world.pause,
      groundEditsOf: (chunk) => world.built.groundEditsOf(chunk),
      storage,
      log,
      ...forPlugins,
    });
    cleanups.push(() => Promise.race([runtime.close(), delay(LAST_COMMIT_WAIT_MS)]));
    const spawn = await runtime.start();
    if (!spawn)
      throw new Refusal(
        `There is nowhere to stand at ${settings.world.entry.spawn ?? 'the spawn point'} in ${dats?.path ?? world.id}. Choose another place with --spawn.`,
      );
    const community = createCommunity(
      store,
      {
        worldId: world.id,
        fixedInvite: settings.invite,
        presence: runtime.roster,
        forgetPlayer: (id) => runtime.saves.forget(id),
      },
      log,
    );
    cleanups.push(watchOrders(community, log));
    cleanups.push(watchBuilders(runtime.roster));
    if (dats) cleanups.push(watchDats(dats, runtime.roster, log));
    const hasPrivateFiles = settings.world.entry.type === 'dats' && !settings.public;
    const admission = new Admission(community, { invite: settings.invite, hasPrivateFiles }, world.avatars);
    const moderation = createModerationPlugin(community, (id) => community.accounts.byId(runtime.roster.byId(id)?.key));
    await startPlugins(runtime.plugins.host, moderation, settings, log, cleanups);

    const mapTiles = new MapTiles({
      worker: MAP_WORKER,
      world: { entry: world.entry, fileRevision: world.opened.fileRevision },
      places,
    });
    cleanups.push(() => mapTiles.close());
    cleanups.push(
      world.imported.watch(() => {
        mapTiles.renewPlaces();
        for (const chunk of runtime.sim.statics.keys()) runtime.plugins.refreshPlacements(chunk);
      }),
    );

    const traffic = new Traffic(log);
    const writes = new WriteScheduler(systemClock.nowMs);
    const vitals = new Vitals({ runtime, community, traffic }, log);
    const app = await createHttpServer(
      { runtime, pluginFiles, admission, community, world, spawn, log, settings, traffic, vitals, mapTiles, writes },
      log,
    );
    cleanups.push(() => app.close());
    const port = await listen(app, settings.host, settings.port);
    const tick = (): void => writes.during(() => runtime.tick());
    cleanups.push(startTickLoop(systemClock, () => vitals.timeTick(tick)));
    rememberUrl(store, publicUrlOf({ ...settings, port }), settings.url === undefined);
    // The invite is not printed until it would outlast a crash.
    if (!(await store.savedWithin(FIRST_SAVE_WAIT_MS)))
      throw new Refusal(
        `Nothing can be saved in ${resolve(settings.data)}. Check its disk, or choose another with --data.`,
      );
    const { adminSecret } = community.signIn;
    return {
      hasImport: world.imported.exists,
      worldName: world.name,
      port,
      invite: admission.invite,
      adminSecret,
      runtime,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
