import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Logger, Refusal } from '@portalspace/common';
import { createDatSource, createRecords, hasHuman, type Records } from '@portalspace/dats';
import {
  type DatFolder,
  dressAvatars,
  findDefaultSpawn,
  openWorld,
  type OpenWorld,
  readWorldFile,
  type WorldFile,
} from '@portalspace/dats/node';
import { BuiltWorld, EditSet, type EditStorage } from '@portalspace/edits';
import { createBundledModels, DEFAULT_SEED, DEFAULT_SIZE } from '@portalspace/island';
import type { ChunkSupply, WorldStorage } from '@portalspace/runtime';
import { bundledModelName, parsePlace, type Place, PLACE_EXAMPLES } from '@portalspace/space';
import { importPath, type Store, WORLD_FOLDER } from '@portalspace/store';
import type { ServedLibrary } from '../assets/routes.ts';
import { Revisions } from '../build/revisions.ts';
import { writeGeneratedWorld } from '../world-writer.ts';
import { type Imported, openImported } from './imported.ts';
import { createPause, pacedSource } from './pacing.ts';
import { noteServing, refuseToReplaceSavedWorld } from './saved-world.ts';
import type { Settings } from './settings.ts';
import { readUnbakedHeights } from './unbaked-heights.ts';

/** Everything that a server needs of its world's files. */
export interface ServedWorld {
  /** Its saves, edits, import and admissions are under this. */
  id: string;
  name: string;
  dats: DatFolder;
  landblocks: ChunkSupply & { records: Records };
  spawn: Place;
  places: ReadonlyMap<string, Place>;
  /** The dats and the import, with builders' edits over them. */
  built: BuiltWorld;
  editStorage: EditStorage;
  revisions: Revisions;
  imported: Imported;
  storage: WorldStorage;
  libraries: { world: ServedLibrary; bundled: ServedLibrary };
  bundledModels: ReadonlyMap<string, number>;
  /** The models that players are given, in turn. */
  avatars: string[];
}

/** The server draws nothing: once it has a model's collision shape, it is done with the mesh. */
const RECORD_CACHE = { cacheBytesMax: 6 * 1024 * 1024 };
/** An import names thousands. */
const PLACES_LISTED_MAX = 30;

/** It goes by the bytes, so that a copy or a restore leaves browsers' caches and running bots as they are. The hash leaves out the high-resolution dat. */
const revisionOf = ({ files, revision }: DatFolder, hash: string): string => (files.highres ? revision : hash);

export const bundledWorldFolder = (data: string): string => resolve(data, WORLD_FOLDER);

async function chooseSpawn(
  given: string | undefined,
  file: Pick<WorldFile, 'spawn'> & Pick<Imported, 'places'>,
  world: OpenWorld,
): Promise<Place> {
  const spawn = given === undefined ? (file.spawn ?? (await findDefaultSpawn(world))) : parsePlace(given, file.places);
  if (spawn) return spawn;
  if (given === undefined)
    throw new Refusal(`${world.dats.path} has no dry ground to start on. Choose a place with --spawn.`);
  const names = [...file.places.keys()];
  const listed = names.slice(0, PLACES_LISTED_MAX).join(', ') + (names.length > PLACES_LISTED_MAX ? ', …' : '');
  const named = names.length > 0 ? `, or one of: ${listed}` : '';
  throw new Refusal(`--spawn ${JSON.stringify(given)} is not a place. Write ${PLACE_EXAMPLES}${named}.`);
}

/** Opens the operator's dats, or the bundled world, which is generated on first use. */
export async function openServedWorld(settings: Settings, store: Store, log: Logger): Promise<ServedWorld> {
  const folder = settings.dats ?? bundledWorldFolder(settings.data);
  if (settings.dats === undefined && !existsSync(folder)) {
    await refuseToReplaceSavedWorld(store, folder);
    await writeGeneratedWorld(folder, { seed: DEFAULT_SEED, size: DEFAULT_SIZE });
  }
  const { dats, region } = await openWorld(folder);
  try {
    const pause = createPause();
    const source = pacedSource(dats, pause);
    const records = createRecords(source, { ...RECORD_CACHE, onProblem: (problem) => log.warn({}, problem) });
    const file = await readWorldFile(dats.path);
    const bundled = createBundledModels();
    const bundledSource = pacedSource(bundled.source, pause);
    const name = file.name ?? region.name.slice(0, 100);
    const { seed = DEFAULT_SEED, size = DEFAULT_SIZE } = file.generator ?? {};
    const recipe = settings.dats === undefined ? `--seed ${seed} --size ${size}` : undefined;
    const { world: id, hash } = await noteServing(store, settings.data, { name, dats, recipe }, log);
    const storage = await store.openWorld(id);
    const imported = await openImported(importPath(settings.data, id), file.places, log);
    const { places, placements } = imported;
    const editStorage = await store.openEdits(id);
    const unbaked = await readUnbakedHeights(dats);
    const built = new BuiltWorld(new EditSet(editStorage), { records, region, imported: placements, unbaked });
    return {
      id,
      name,
      dats,
      landblocks: {
        records,
        source: createDatSource(records, region),
        pause,
        groundEditsOf: (landblock) => built.groundEditsOf(landblock),
      },
      spawn: await chooseSpawn(settings.spawn, { ...file, places }, { dats, records, region }),
      places,
      built,
      editStorage,
      revisions: new Revisions(built),
      imported,
      storage,
      libraries: {
        world: { revision: revisionOf(dats, hash), source, records, built },
        bundled: {
          revision: bundled.revision,
          source: bundledSource,
          records: createRecords(bundledSource, RECORD_CACHE),
        },
      },
      bundledModels: bundled.models,
      avatars: (await hasHuman(records))
        ? await dressAvatars({ dats, records, region })
        : bundled.avatars.map(bundledModelName),
    };
  } catch (error) {
    await dats.close();
    throw error;
  }
}
