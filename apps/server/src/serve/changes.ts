// How a running game follows the files of its worlds.
import type { OpenedWorld } from '@portalspace/catalog/node';
import { type Logger, Refusal } from '@portalspace/common';
import { eventMessage } from '@portalspace/protocol';
import type { Game } from '@portalspace/runtime';
import type { Maps } from '../map/maps.ts';
import type { Recorder } from '../replay/recorder.ts';
import type { Atlas } from './atlas.ts';
import { watchDats } from './dat-watch.ts';
import { describeWorld } from './description.ts';
import { type ServedWorld, spawnAdvice } from './served-world.ts';
import type { Settings } from './settings.ts';
import { reloadsFiles, warnOfChange } from './unreloaded.ts';

interface Parts {
  settings: Settings;
  game: Game;
  atlas: Atlas;
  maps: Maps;
  recorder: Recorder | undefined;
  log: Logger;
}

function refreshPlacements(game: Game, { id }: ServedWorld): void {
  for (const { runtime } of game.copiesOf(id))
    for (const chunk of runtime.sim.statics.keys()) runtime.plugins.refreshPlacements(chunk);
}

/** The world and all its instances go on, with their players and plugins, on the new files. */
async function renew(
  world: ServedWorld,
  next: OpenedWorld,
  { game, atlas, maps, recorder, log }: Parts,
): Promise<void> {
  const before = world.opened;
  await world.renew(next);
  recorder?.filesChanged(world);
  game.reloadChunks(world.id);
  refreshPlacements(game, world);
  const mapEnded = maps.forget(world);
  for (const live of game.copiesOf(world.id))
    live.runtime.broadcast(eventMessage('renewed', { world: describeWorld(atlas, live) }));
  log.info({ world: world.id }, `The world ${world.id} has been reloaded`);
  const spawns = await Promise.all(game.copiesOf(world.id).map(({ runtime }) => runtime.moveSpawn(world.spawn)));
  if (spawns.includes(undefined))
    log.error(
      { world: world.id },
      `There is now nowhere to stand at the spawn point of ${world.id}. Move it out of the wall. ${spawnAdvice(world.chosen)}`,
    );
  await Promise.all([mapEnded, before.close()]);
}

/** Takes up each new import and each saved map, and reports dats that change. Returns a function that stops it. */
export function followFiles(world: ServedWorld, parts: Parts): () => void {
  const { settings, game, maps, log } = parts;
  const dats = world.opened.dats?.folder;
  let renewing = Promise.resolve();
  function report(error: unknown): void {
    const text = `The world ${world.id} stays as it was.`;
    if (error instanceof Refusal) log.error({ world: world.id }, `${text} ${error.message}`);
    else log.error({ world: world.id, err: error }, text);
  }
  async function takeUp(next: OpenedWorld): Promise<void> {
    if (reloadsFiles(settings)) return renew(world, next, parts);
    warnOfChange(log, `The map of ${world.id} has`);
    await next.close();
  }
  const stops = [
    dats && watchDats(dats, game.presence, log),
    world.opened.watch?.((next) => void (renewing = renewing.then(() => takeUp(next)).catch(report))),
    world.imported.watch(() => {
      maps.of(world).renewPlaces();
      refreshPlacements(game, world);
    }),
  ];
  return () => stops.forEach((stop) => stop?.());
}
