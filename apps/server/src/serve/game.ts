// The running game: each world's runtime, made of what the server has opened.
import { randomInt } from 'node:crypto';
import { resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import type { DiskFiles } from '@portalspace/loader';
import { startPathfinder } from '@portalspace/nav/node';
import { gamePluginSettings } from '@portalspace/rules';
import { type Game, type GameOptions, NoSpawn } from '@portalspace/runtime';
import type { BuiltRoad } from '@portalspace/space';
import type { Logger } from 'pino';
import type { ModelFinder } from '../assets/plugin-models.ts';
import { objectionTo } from '../build/script-authors.ts';
import type { Subject } from '../pictures/painter.ts';
import { serverScripting } from '../plugins/start.ts';
import type { Recorder } from '../replay/recorder.ts';
import type { Atlas } from './atlas.ts';
import { describeListed } from './description.ts';
import { type ServedWorld, spawnAdvice, type WorldOpening } from './served-world.ts';
import { hasManyWorlds } from './settings.ts';

export interface GameParts extends WorldOpening {
  atlas: Atlas;
  pluginFiles: DiskFiles;
  /** Finds the figures that players have uploaded. */
  findAvatar?: ModelFinder;
  recorder: Recorder | undefined;
  log: Logger;
}

const subjectOf = ({ atlas, pluginFiles, findAvatar, log }: GameParts, world: ServedWorld): Subject => ({
  description: describeListed(atlas, world),
  libraries: [world.library, atlas.bundled.served],
  findModel: (revision) => pluginFiles.models.find(revision) ?? findAvatar?.(revision),
  log,
});

export function gameOptionsOf(parts: GameParts): Omit<GameOptions, 'storage'> {
  const { settings, store, atlas, pluginFiles, recorder, pause, log } = parts;
  const isListed = settings.world.id !== undefined;
  const pluginSettings = isListed ? gamePluginSettings(settings.pluginSettings) : settings.pluginSettings;
  const worlds = [...atlas.worlds.values()].map(({ id, chosen: { entry } }) => ({
    id,
    instanced: entry.instanced,
    plugins: entry.plugins,
  }));
  return {
    worlds,
    log,
    optionsOf({ id, listedId }) {
      const world = atlas.worlds.get(listedId)!;
      const { name, places, built, source, spawn } = world;
      const seed = randomInt(2 ** 31);
      return {
        startPathfinder,
        drawPicture: async (look, signal) =>
          (await import('../pictures/painter.ts')).paint(() => subjectOf(parts, world), look, signal),
        scripting: serverScripting,
        files: pluginFiles,
        seed,
        journal: recorder?.begin(id, world, seed),
        spawn,
        source,
        pause,
        groundEditsOf: (chunk) => built.groundEditsOf(chunk),
        builtRoads: () => built.worksOf<BuiltRoad>('road').map(([, road]) => road),
        savedMaterials: () => built.worksOf('material'),
        savedTrees: () => built.worksOf('tree'),
        log: hasManyWorlds(settings) ? log.child({ world: id }) : log,
        name,
        places,
        placements: {
          load: (chunk) => built.load(chunk),
          scripts: {
            list: () => built.edits.listScripts(),
            objectionTo: (script) => objectionTo(store, script),
            pluginsFolder: resolve(settings.plugins),
          },
        },
        bundled: atlas.bundled,
        pluginSettings,
      };
    },
    onOpen: ({ id, isInstance }) => (isInstance ? () => recorder?.end(id) : undefined),
  };
}

/** Waits for worlds to open. If one has nowhere to stand, the refusal says which setting to change. */
export async function explainingSpawn(opening: Promise<void>, { worlds }: Atlas): Promise<void> {
  try {
    await opening;
  } catch (error) {
    if (!(error instanceof NoSpawn)) throw error;
    const { id, chosen, opened } = worlds.get(error.worldId)!;
    const where = chosen.id ?? opened.dats?.folder?.path ?? id;
    throw new Refusal(
      `There is nowhere to stand at ${chosen.entry.spawn ?? 'the spawn point'} in ${where}. ${spawnAdvice(chosen)}`,
    );
  }
}

/** For a template, they all go to one new instance. */
export async function sendPlayers(game: Game, keys: readonly string[], worldId: string): Promise<void> {
  const { id } = game.get(worldId) ?? (await game.openInstance(worldId));
  await Promise.all(keys.map((key) => game.travel(key, id)));
}
