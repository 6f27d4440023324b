import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { type OpenedWorld, openEntry, type WorldEntry } from '@portalspace/catalog/node';
import { type Logger, Refusal } from '@portalspace/common';
import { layGroundEdits } from '@portalspace/dats';
import { BuiltWorld, EditSet, type EditStorage, type Foundation, withEditFiles } from '@portalspace/edits';
import { createDatFoundation, readUnbakedHeights } from '@portalspace/edits/dats';
import { parsePlace, type Place, PLACE_EXAMPLES, titleOfPlace, type WorldSource } from '@portalspace/space';
import { importPath, type KnownDats, type Store, WORLD_FOLDER } from '@portalspace/store';
import type { ServedLibrary } from '../assets/routes.ts';
import { Revisions } from '../build/revisions.ts';
import { type Imported, openImported } from './imported.ts';
import { identifyWorld } from './known-worlds.ts';
import { hashLargeMap } from './node/file-hashes.ts';
import { refuseToMoveGround, savedRecipeOf } from './saved-planet.ts';
import { identifyServed } from './saved-world.ts';
import type { ChosenWorld, Settings } from './settings.ts';

/** What follows from a world's files, and is replaced when they change. */
interface Edition {
  opened: OpenedWorld;
  spawn: Place;
  /** Safe in a URL, and different whenever the source's chunks are. */
  revision: string;
  library: ServedLibrary;
}

/** Everything that a server needs of one entry of `worlds`. A template's instances share it. */
export interface ServedWorld extends Edition {
  /** Its saves, edits and import are under this. */
  id: string;
  /** What the store is to remember of it, once it is served. */
  known: KnownDats;
  name: string;
  chosen: ChosenWorld;
  /** With this, a worker opens the same source. */
  entry: WorldEntry;
  /** Always reads the latest `opened`. */
  source: WorldSource;
  places: ReadonlyMap<string, Place>;
  /** The source and the import, with builders' edits over them. */
  built: BuiltWorld;
  editStorage: EditStorage;
  revisions: Revisions;
  imported: Imported;
  /** Takes up files that have changed. If it rejects, the world is as it was. */
  renew(next: OpenedWorld): Promise<void>;
}

export interface WorldOpening {
  settings: Settings;
  store: Store;
  log: Logger;
  /** Awaited between short stretches of loading, so that a tick that is due can run. */
  pause: () => Promise<void>;
  /** The worlds are not about to be served, so nothing is said of their saves. */
  onlyReads?: boolean;
}

/** The server draws nothing: once it has a model's collision shape, it is done with the mesh. */
export const CACHE_BYTES_MAX = 6 * 1024 * 1024;
/** An import names thousands. */
const PLACES_LISTED_MAX = 30;

export const bundledWorldFolder = (data: string): string => resolve(data, WORLD_FOLDER);

/** A server keeps its island as dats in the data folder, so that an upgrade cannot change the ground under its saves. */
export const storedEntryOf = (entry: WorldEntry, data: string): WorldEntry =>
  entry.type === 'island' ? { type: 'dats', folder: bundledWorldFolder(data) } : entry;

export async function foundationOf({ source, brushes, fineBrushes, dats }: OpenedWorld): Promise<Foundation> {
  if (!dats) return { source, ground: brushes, fineGround: fineBrushes };
  return createDatFoundation(source, dats, dats.folder && (await readUnbakedHeights(dats.folder.path)));
}

/**
 * Dats go by their bytes, so that a copy or a restore leaves browsers' caches and running bots as they are. Their
 * `hash` leaves out the high-resolution dat.
 */
function revisionOfFiles({ dats, fileRevision }: OpenedWorld, hash: string): string | undefined {
  return dats?.folder ? (dats.folder.files.highres ? dats.folder.revision : hash) : fileRevision;
}

/** Two listed worlds never have the same, since each has its own edits. */
function revisionOf({ source }: OpenedWorld, ofFiles: string | undefined, listedId: string | undefined): string {
  if (listedId === undefined && ofFiles !== undefined) return ofFiles;
  return createHash('sha256')
    .update(JSON.stringify([listedId, source.description, ofFiles]))
    .digest('hex')
    .slice(0, 16);
}

/** How the operator gives this world another spawn point. */
export const spawnAdvice = ({ id, entry, whereSpawn }: ChosenWorld): string =>
  id === undefined || entry.spawn === undefined
    ? `Choose another place with ${id === undefined ? '--spawn' : `the spawn key of ${id}`}.`
    : `Choose another place at ${whereSpawn}.`;

async function chooseSpawn(chosen: ChosenWorld, opened: OpenedWorld, places: Imported['places']): Promise<Place> {
  const { id, entry, whereSpawn } = chosen;
  const given = entry.spawn;
  const spawn = given === undefined ? await opened.findSpawn() : parsePlace(given, places);
  if (spawn) return spawn;
  if (given === undefined)
    throw new Refusal(
      `${opened.dats?.folder?.path ?? 'The world'} has no dry ground to start on. Choose a place with ${id === undefined ? '--spawn' : 'its spawn key'}.`,
    );
  const names = [...places.keys()];
  const listed = names.slice(0, PLACES_LISTED_MAX).join(', ') + (names.length > PLACES_LISTED_MAX ? ', …' : '');
  const named = names.length > 0 ? `, or one of: ${listed}` : '';
  const examples = opened.dats ? PLACE_EXAMPLES : '"x,y[,z]" in metres';
  throw new Refusal(`${whereSpawn} ${JSON.stringify(given)} is not a place. Write ${examples}${named}.`);
}

function libraryOf({ dats, files }: OpenedWorld, revision: string, built: BuiltWorld): ServedLibrary {
  const served = { revision, files: withEditFiles(files, built) };
  if (!dats) return served;
  const records = layGroundEdits(dats.records, (chunk) => built.groundEditsOf(chunk));
  return { ...served, dats: { ...dats, built: { records, revisionOf: (chunk) => built.revisionOf(chunk) } } };
}

/** A source that is whichever `current` gives. */
function forwardingSource(current: () => WorldSource): WorldSource {
  return new Proxy({} as WorldSource, {
    get: (_, key) => Reflect.get(current(), key) as unknown,
    has: (_, key) => key in current(),
    ownKeys: () => Reflect.ownKeys(current()),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(current(), key),
  });
}

/** An island must have been generated. */
export async function openServedWorld(chosen: ChosenWorld, opening: WorldOpening): Promise<ServedWorld> {
  const { settings, store, log, pause } = opening;
  const saved = await savedRecipeOf(store, chosen.id, chosen.entry);
  const entry = { ...(saved && { generator: saved.generator }), ...storedEntryOf(chosen.entry, settings.data) };
  const onProblem = (problem: string): void => log.warn({ world: chosen.id }, problem);
  const cacheFolder = resolve(settings.data, 'level-cache');
  let opened = await openEntry(entry, { cacheBytesMax: CACHE_BYTES_MAX, pause, onProblem, cacheFolder });
  try {
    if (saved) refuseToMoveGround(chosen.id!, saved, opened.recipe!);
    const name = opened.name || titleOfPlace(chosen.id ?? '');
    const dats = opened.dats?.folder;
    const known = await (opening.onlyReads
      ? identifyWorld(store, settings.data, { id: chosen.id, dats })
      : identifyServed(store, settings, { chosen, name, dats, planet: opened.recipe }, log));
    const { world: id, hash } = known;
    const imported = await openImported(importPath(settings.data, id), opened.places, log);
    const editStorage = await store.openEdits(id);
    const source = forwardingSource(() => opened.source);
    const placed: Foundation['imported'] = {
      load: async (chunk) => [
        ...((await opened.placements?.load(chunk)) ?? []),
        ...(await imported.placements.load(chunk)),
      ],
    };
    const foundation = { ...(await foundationOf(opened)), source, imported: placed };
    const built = new BuiltWorld(new EditSet(editStorage), foundation);
    async function editionOf(files: OpenedWorld, places: Imported['places']): Promise<Edition> {
      const ofBytes = settings.nats && (await hashLargeMap(entry, files, hash));
      const revision = revisionOf(files, ofBytes ?? revisionOfFiles(files, hash), chosen.id);
      const spawn = await chooseSpawn(chosen, files, places);
      return { opened: files, spawn, revision, library: libraryOf(files, revision, built) };
    }
    const world: ServedWorld = {
      ...(await editionOf(opened, imported.places)),
      id,
      known,
      name,
      chosen,
      entry,
      source,
      places: imported.places,
      built,
      editStorage,
      revisions: new Revisions(built),
      imported,
      async renew(next) {
        const edition = await editionOf(next, await imported.placesBeside(next.places));
        await imported.renewOwn(next.places);
        opened = next;
        foundation.ground = next.brushes;
        Object.assign(world, edition);
      },
    };
    return world;
  } catch (error) {
    await opened.close();
    throw error;
  }
}
