import { join, resolve } from 'node:path';
import type { Parting } from '@portalspace/cluster';
import { Refusal } from '@portalspace/common';
import { Traffic, WriteScheduler } from '@portalspace/edge';
import { DiskFiles } from '@portalspace/loader';
import { type Game, startTickLoop, systemClock } from '@portalspace/runtime';
import { openStore } from '@portalspace/store';
import type { Logger } from 'pino';
import { openPeople } from '../accounts/people.ts';
import type { ModelFinder } from '../assets/plugin-models.ts';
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
import { type Cleanups, hostAlone } from './hosting.ts';
import { rememberWorld } from './known-worlds.ts';
import { createPause } from './pacing.ts';
import { hasManyWorlds, type Settings } from './settings.ts';
import { watchOfPluginFiles } from './unreloaded.ts';

/** This server has lost its leases, or must give them up, so nothing more that it does can be saved. */
export class FencedOut extends Refusal {}

export interface RunningServer extends Opening {
  game: Game;
  /** Resolves if the server cannot go on, and must be closed. */
  ended: Promise<FencedOut | Parting>;
  /** Rejects if the last changes could not be saved. */
  close(): Promise<void>;
}

const FIRST_SAVE_WAIT_MS = 10_000;
const PARTED = 'This node had to leave the cluster before it was ready.';

/** Resolves once every world is playable. If it rejects, nothing is left running. */
export async function startServer(settings: Settings, log: Logger): Promise<RunningServer> {
  const cleanups: Cleanups = [];
  async function close(): Promise<void> {
    for (const cleanup of cleanups.splice(0).toReversed()) await cleanup();
  }

  collectGarbageSooner();
  try {
    // First, since it locks the data folder. Fastify is read while the store's thread starts.
    const [store, { createHttpServer, listen }] = await Promise.all([
      openStore({
        folder: settings.data,
        database: settings.database,
        node: settings.nats && { about: '' },
        worker: STORE_WORKER,
        log,
      }),
      import('./http.ts'),
    ]);
    cleanups.push(() => store.close());
    const fencedOut = store.lost.then((reason) => new FencedOut(reason));
    /** For a step that waits for the database or for other nodes. */
    const unlessFenced = <Result>(step: Promise<Result>): Promise<Result> =>
      Promise.race([step, fencedOut.then((refusal) => Promise.reject(refusal))]);

    const opening = { settings, store, log, pause: createPause() };
    const nodes = settings.nats && (await import('./node/node.ts'));
    const host = nodes ? await unlessFenced(nodes.connectNode(opening, cleanups)) : hostAlone;
    const atlas = await unlessFenced(openAtlas(opening));
    cleanups.push(() => atlas.close());
    const worlds = [...atlas.worlds.values()];
    function noteServing(): Promise<void> {
      for (const { known } of worlds) rememberWorld(store, known);
      return unlessFenced(store.followFiles());
    }
    if (!nodes) await noteServing();
    const recorder = settings.record === undefined ? undefined : await startRecording(settings.record, worlds, log);
    cleanups.push(() => recorder?.close());
    const uploads = uploadsFolder(settings.data);
    const pluginFiles = new DiskFiles({
      modelCache: join(settings.data, 'model-cache'),
      uploads,
      watch: watchOfPluginFiles(settings, uploads, log),
    });
    const findAvatar: ModelFinder = (revision) => gallery?.find(revision);
    const hosting = await unlessFenced(host({ ...opening, atlas, pluginFiles, findAvatar, recorder }, cleanups));
    const { game, node } = hosting;
    const census = new Census(game, hasManyWorlds(settings));
    await unlessFenced(hosting.start());
    // Until here a node may be refused, and the others must not have seen its worlds or its files.
    if (nodes) await noteServing();

    const people = openPeople({ ...opening, game, atlas, node });
    const { community, admission, door, gallery } = people;
    cleanups.push(people.close);
    await gallery?.scan();
    const seating = hosting.seatingAt(door);
    await startPlugins(game, people.moderation, settings, log, cleanups);

    const maps = new Maps();
    cleanups.push(() => maps.close());
    for (const world of worlds) cleanups.push(followFiles(world, { settings, game, atlas, maps, recorder, log }));

    const traffic = new Traffic(log);
    const writes = new WriteScheduler(systemClock.nowMs);
    const vitals = new Vitals({ game, census, community, traffic }, log);
    const parts = { game, node, atlas, maps, pluginFiles, admission, community, door, seating, log, settings };
    const httpParts = { ...parts, traffic, census, vitals, writes, gallery };
    const app = await createHttpServer(httpParts, log);
    cleanups.push(() => app.close());
    const port = await listen(app, settings.host, settings.port);
    const tick = (): void => writes.during(() => game.tick());
    cleanups.push(startTickLoop(systemClock, () => hosting.mayTick() && vitals.timeTick(tick)));
    const ended = Promise.race([fencedOut, hosting.parting ?? fencedOut]);
    const unlessEnded = <Result>(step: Promise<Result>): Promise<Result> =>
      Promise.race([step, ended.then((end) => Promise.reject(end instanceof FencedOut ? end : new FencedOut(PARTED)))]);
    if (hosting.serve) await unlessEnded(hosting.serve({ vitals, traffic }));
    cleanups.push(await listenForRepl(game, settings, log));
    const printed = await unlessEnded(door.open(publicUrlOf({ ...settings, port }), settings.url === undefined));
    // The invite is not printed until it would outlast a crash.
    if (settings.nats) await unlessEnded(store.saved());
    else if (!(await store.savedWithin(FIRST_SAVE_WAIT_MS)))
      throw new Refusal(
        `Nothing can be saved in ${resolve(settings.data)}. Check its disk, or choose another with --data.`,
      );
    return {
      hasImport: atlas.first.imported.exists,
      worldName: atlas.first.name,
      port,
      ...printed,
      cluster: node && { name: hosting.nodeName!, nodes: node.placement.nodes().length },
      game,
      ended,
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
