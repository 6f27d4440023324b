import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Refusal } from '@portalspace/common';
import { Traffic, WriteScheduler } from '@portalspace/edge';
import { DiskFiles } from '@portalspace/loader';
import { type Game, startTickLoop } from '@portalspace/runtime';
import { openStore } from '@portalspace/store';
import type { Logger } from 'pino';
import { openPeople } from '../accounts/people.ts';
import { uploadsFolder } from '../build/uploads.ts';
import { collectGarbageSooner } from '../heap.ts';
import { STORE_WORKER } from '../installation.ts';
import { Maps } from '../map/maps.ts';
import { Census } from '../monitor/census.ts';
import { Vitals } from '../monitor/vitals.ts';
import { startPlugins } from '../plugins/start.ts';
import { listenForRepl } from '../repl/listener.ts';
import { startRecording } from '../replay/recorder.ts';
import { openAtlas } from './atlas.ts';
import { type Opening, publicUrlOf } from './banner.ts';
import { followFiles } from './changes.ts';
import { createGame, startGame } from './game.ts';
import { createPause, systemClock } from './pacing.ts';
import { hasManyWorlds, type Settings } from './settings.ts';

export interface RunningServer extends Opening {
  game: Game;
  /** Rejects if the last changes could not be saved. */
  close(): Promise<void>;
}

/** The game's last commit waits for as long as the disk fails. After this the store reports what is unsaved. */
const LAST_COMMIT_WAIT_MS = 1000;
const FIRST_SAVE_WAIT_MS = 10_000;

/** Resolves once every world is playable. If it rejects, nothing is left running. */
export async function startServer(settings: Settings, log: Logger): Promise<RunningServer> {
  const cleanups: (() => unknown)[] = [];
  async function close(): Promise<void> {
    for (const cleanup of cleanups.splice(0).toReversed()) await cleanup();
  }

  collectGarbageSooner();
  try {
    // First, since it locks the data folder. Fastify is read while the store's thread starts.
    const [store, { createHttpServer, listen }] = await Promise.all([
      openStore({ folder: settings.data, database: settings.database, worker: STORE_WORKER, log }),
      import('./http.ts'),
    ]);
    cleanups.push(() => store.close());
    const opening = { settings, store, log, pause: createPause() };
    const atlas = await openAtlas(opening);
    cleanups.push(() => atlas.close());
    await store.followFiles();
    const worlds = [...atlas.worlds.values()];
    const recorder = settings.record === undefined ? undefined : await startRecording(settings.record, worlds, log);
    cleanups.push(() => recorder?.close());
    const pluginFiles = new DiskFiles({
      modelCache: join(settings.data, 'model-cache'),
      uploads: uploadsFolder(settings.data),
    });
    const game = await createGame({ ...opening, atlas, pluginFiles, recorder });
    const census = new Census(game, hasManyWorlds(settings));
    cleanups.push(() => Promise.race([game.close(), delay(LAST_COMMIT_WAIT_MS)]));
    await startGame(game, atlas);

    const { community, admission, door, moderation, close: closePeople } = openPeople({ ...opening, game, atlas });
    cleanups.push(closePeople);
    await startPlugins(game, moderation, settings, log, cleanups);

    const maps = new Maps();
    cleanups.push(() => maps.close());
    for (const world of worlds) cleanups.push(followFiles(world, { game, atlas, maps, recorder, log }));

    const traffic = new Traffic(log);
    const writes = new WriteScheduler(systemClock.nowMs);
    const vitals = new Vitals({ game, census, community, traffic }, log);
    const app = await createHttpServer(
      { game, atlas, maps, pluginFiles, admission, community, door, log, settings, traffic, census, vitals, writes },
      log,
    );
    cleanups.push(() => app.close());
    const port = await listen(app, settings.host, settings.port);
    const tick = (): void => writes.during(() => game.tick());
    cleanups.push(startTickLoop(systemClock, () => vitals.timeTick(tick)));
    cleanups.push(await listenForRepl(game, settings, log));
    const printed = await door.open(publicUrlOf({ ...settings, port }), settings.url === undefined);
    // The invite is not printed until it would outlast a crash.
    if (!(await store.savedWithin(FIRST_SAVE_WAIT_MS)))
      throw new Refusal(
        `Nothing can be saved in ${resolve(settings.data)}. Check its disk, or choose another with --data.`,
      );
    return {
      hasImport: atlas.first.imported.exists,
      worldName: atlas.first.name,
      port,
      ...printed,
      game,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
