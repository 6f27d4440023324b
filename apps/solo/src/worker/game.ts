// The running game: each world's runtime, made of what has been exported.
import { SOURCES } from '@portalspace/catalog';
import { openAssets, readShelf } from '@portalspace/client';
import type { Logger } from '@portalspace/common';
import type { Offer } from '@portalspace/plugin-host';
import { builtInPlugins } from '@portalspace/rules';
import { Game, type GameStorage, type StoredPlacement, type WorldOptions } from '@portalspace/runtime';
import type { SourceDescription } from '@portalspace/space';
import { type ExportedWorld, WorkerKey } from '../manifest.ts';
import { exportedFiles } from './files.ts';
import { startPathfinder } from './pathfinder.ts';
import { loadScripting } from './scripting.ts';
import type { Site } from './site.ts';

const log: Logger = {
  debug() {},
  info: (_fields, message) => console.debug(message),
  warn: (_fields, message) => console.warn(message),
  error: ({ err }: { err?: unknown }, message) => console.error(message, ...(err ? [err] : [])),
};

/** Each has a WebAssembly memory, of which Chromium gives a page about 125. */
const SCRIPTS_MAX = 100;

type Opened = Pick<
  WorldOptions,
  'source' | 'spawn' | 'name' | 'places' | 'placements' | 'savedMaterials' | 'savedTrees' | 'builtRoads'
>;

async function openWorld(
  site: Site,
  { description, spawn, places, placed, scripts, materials, trees, roads }: ExportedWorld,
): Promise<Opened> {
  const shelf = site.shelf(description.revision);
  const revisions = new Map(description.landblocks?.map(({ id, revision }) => [id, revision]));
  const chunks = new Set(placed);
  return {
    source: await SOURCES.openSource(description.source as SourceDescription, openAssets(shelf, revisions)),
    name: description.name,
    spawn,
    places: new Map(places),
    savedMaterials: () => materials,
    savedTrees: () => trees,
    builtRoads: () => roads,
    placements: {
      load: async (chunk) =>
        chunks.has(chunk) ? (await readShelf<StoredPlacement[]>(shelf, WorkerKey.placements(chunk)))! : [],
      scripts: { list: () => scripts, runningMax: SCRIPTS_MAX },
    },
  };
}

/** Resolves once every world is playable, and the plugins run. */
export async function startGame(site: Site, storage: GameStorage): Promise<Game> {
  const { worlds, pluginSettings, hasRules, scripts } = site.manifest;
  const [scripting, ...opened] = await Promise.all([
    loadScripting(site),
    ...worlds.map((world) => openWorld(site, world)),
  ]);
  const { bundledRevision, bundledModels } = worlds[0].description;
  const bundled = {
    library: SOURCES.openBundledModels(openAssets(site.shelf(bundledRevision))),
    models: new Map(bundledModels.map(({ name, id }) => [name, id])),
  };
  const files = exportedFiles(site);
  const game = new Game({
    worlds,
    storage,
    log,
    optionsOf: ({ listedId }) => ({
      ...opened[worlds.indexOf(site.world(listedId))],
      seed: Math.floor(Math.random() * 2 ** 31),
      startPathfinder,
      scripting,
      files,
      bundled,
      pluginSettings,
      log,
    }),
  });
  await game.start();
  const builtIn = (hasRules ? builtInPlugins : []).map((plugin): [string, Offer] => [
    `built-in ${plugin.name}`,
    { plugin, replaceable: true },
  ]);
  await game.offer(new Map([...builtIn, ...scripts.map((script): [string, Offer] => [script.path, script])]));
  return game;
}
