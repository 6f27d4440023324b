import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type OpenedWorld, openEntry, openRecords, type WorldEntry } from '@portalspace/catalog/node';
import { type Logger, Refusal } from '@portalspace/common';
import { hasHuman, layGroundEdits } from '@portalspace/dats';
import { dressAvatars } from '@portalspace/dats/node';
import { BuiltWorld, EditSet, type EditStorage, type Foundation, withEditFiles } from '@portalspace/edits';
import { createDatFoundation, readUnbakedHeights } from '@portalspace/edits/dats';
import { createBundledModels, DEFAULT_SEED, DEFAULT_SIZE } from '@portalspace/island';
import type { WorldStorage } from '@portalspace/runtime';
import { bundledModelName, parsePlace, type Place, PLACE_EXAMPLES, titleOfPlace } from '@portalspace/space';
import { importPath, type Store, WORLD_FOLDER } from '@portalspace/store';
import type { ServedLibrary } from '../assets/routes.ts';
import { Revisions } from '../build/revisions.ts';
import { writeGeneratedWorld } from '../world-writer.ts';
import { type Imported, openImported } from './imported.ts';
import { createPause } from './pacing.ts';
import { noteServing, refuseToReplaceSavedWorld } from './saved-world.ts';
import type { ChosenWorld, Settings } from './settings.ts';

/** Everything that a server needs of its world. */
export interface ServedWorld {
  /** Its saves, edits, import and admissions are under this. */
  id: string;
  name: string;
  /** With this, a worker opens the same source. */
  entry: WorldEntry;
  opened: OpenedWorld;
  /** Awaited between short stretches of loading, so that a tick that is due can run. */
  pause: () => Promise<void>;
  spawn: Place;
  places: ReadonlyMap<string, Place>;
  /** The source and the import, with builders' edits over them. */
  built: BuiltWorld;
  editStorage: EditStorage;
  revisions: Revisions;
  imported: Imported;
  storage: WorldStorage;
  /** Safe in a URL, and different whenever the source's chunks are. */
  revision: string;
  libraries: { world: ServedLibrary; bundled: ServedLibrary };
  bundledModels: ReadonlyMap<string, number>;
  /** The models that players are given, in turn. */
  avatars: string[];
}

/** The server draws nothing: once it has a model's collision shape, it is done with the mesh. */
const CACHE_BYTES_MAX = 6 * 1024 * 1024;
/** An import names thousands. */
const PLACES_LISTED_MAX = 30;

export const bundledWorldFolder = (data: string): string => resolve(data, WORLD_FOLDER);

/** A server keeps its island as dats in the data folder, so that an upgrade cannot change the ground under its saves. */
export const storedEntryOf = (entry: WorldEntry, data: string): WorldEntry =>
  entry.type === 'island' ? { type: 'dats', folder: bundledWorldFolder(data) } : entry;

export async function foundationOf({ source, dats, brushes }: OpenedWorld): Promise<Foundation> {
  if (!dats) return { source, ground: brushes };
  return createDatFoundation(source, dats, dats.folder && (await readUnbakedHeights(dats.folder.path)));
}

/**
 * Dats go by their bytes, so that a copy or a restore leaves browsers' caches and running bots as they are. Their
 * `hash` leaves out the high-resolution dat.
 */
function revisionOf({ source, dats, fileRevision }: OpenedWorld, hash: string): string {
  if (dats?.folder) return dats.folder.files.highres ? dats.folder.revision : hash;
  return createHash('sha256')
    .update(JSON.stringify([source.description, fileRevision]))
    .digest('hex')
    .slice(0, 16);
}

async function chooseSpawn(
  { entry, whereSpawn }: ChosenWorld,
  opened: OpenedWorld,
  places: Imported['places'],
): Promise<Place> {
  const given = entry.spawn;
  const spawn = given === undefined ? await opened.findSpawn() : parsePlace(given, places);
  if (spawn) return spawn;
  if (given === undefined)
    throw new Refusal(
      `${opened.dats?.folder?.path ?? 'The world'} has no dry ground to start on. Choose a place with --spawn.`,
    );
  const names = [...places.keys()];
  const listed = names.slice(0, PLACES_LISTED_MAX).join(', ') + (names.length > PLACES_LISTED_MAX ? ', …' : '');
  const named = names.length > 0 ? `, or one of: ${listed}` : '';
  const examples = opened.dats ? PLACE_EXAMPLES : '"x,y[,z]" in metres';
  throw new Refusal(`${whereSpawn} ${JSON.stringify(given)} is not a place. Write ${examples}${named}.`);
}

function libraryOf({ dats, files }: OpenedWorld, revision: string, built: BuiltWorld): ServedLibrary {
  if (!dats) return { revision, files: files && withEditFiles(files, built) };
  const records = layGroundEdits(dats.records, (chunk) => built.groundEditsOf(chunk));
  return { revision, dats: { ...dats, built: { records, revisionOf: (chunk) => built.revisionOf(chunk) } } };
}

/** Dats that have people of their own dress the players too. */
async function avatarsOf({ dats }: OpenedWorld): Promise<string[] | undefined> {
  return dats?.folder && (await hasHuman(dats.records)) ? dressAvatars({ ...dats, dats: dats.folder }) : undefined;
}

/** The island is generated on first use. */
export async function openServedWorld(settings: Settings, store: Store, log: Logger): Promise<ServedWorld> {
  const { data, world: chosen } = settings;
  if (chosen.entry.type === 'island' && !existsSync(bundledWorldFolder(data))) {
    await refuseToReplaceSavedWorld(store, bundledWorldFolder(data));
    await writeGeneratedWorld(bundledWorldFolder(data), { seed: DEFAULT_SEED, size: DEFAULT_SIZE });
  }
  const entry = storedEntryOf(chosen.entry, data);
  const pause = createPause();
  const reading = { cacheBytesMax: CACHE_BYTES_MAX, pause };
  const opened = await openEntry(entry, { ...reading, onProblem: (problem) => log.warn({}, problem) });
  try {
    const name = opened.name || titleOfPlace(chosen.id ?? '');
    const { world: id, hash } = await noteServing(store, settings, { name, dats: opened.dats?.folder }, log);
    const storage = await store.openWorld(id);
    const imported = await openImported(importPath(data, id), opened.places, log);
    const editStorage = await store.openEdits(id);
    const foundation = { ...(await foundationOf(opened)), imported: imported.placements };
    const built = new BuiltWorld(new EditSet(editStorage), foundation);
    const revision = revisionOf(opened, hash);
    const bundled = createBundledModels();
    return {
      id,
      name,
      entry,
      opened,
      pause,
      spawn: await chooseSpawn(chosen, opened, imported.places),
      places: imported.places,
      built,
      editStorage,
      revisions: new Revisions(built),
      imported,
      storage,
      revision,
      libraries: {
        world: libraryOf(opened, revision, built),
        bundled: { revision: bundled.revision, dats: openRecords(bundled.source, reading) },
      },
      bundledModels: bundled.models,
      avatars: (await avatarsOf(opened)) ?? bundled.avatars.map(bundledModelName),
    };
  } catch (error) {
    await opened.close();
    throw error;
  }
}
