import { REGION_ID } from '@portalspace/dat';
import {
  createDatSource,
  createRecords,
  memorySource,
  type Records,
  type RecordSource,
  type Region,
} from '@portalspace/dats';
import { createDatMapLooks, type DatFolder, findDefaultSpawn, openWorld, readWorldFile } from '@portalspace/dats/node';
import { createFlatSource } from '@portalspace/flat';
import { DEFAULT_SEED, DEFAULT_SIZE, generateWorld } from '@portalspace/island';
import {
  type MapLooks,
  parsePlace,
  type Pause,
  type Place,
  plainMapLooks,
  rgbOf,
  type WorldFiles,
  type WorldSource,
} from '@portalspace/space';
import type { WorldEntry } from '../entry.ts';

export interface OpenOptions {
  /** Hears of each thing that is missing or damaged, once. */
  onProblem?: (message: string) => void;
  /** An estimate of the memory that what has been parsed may hold. */
  cacheBytesMax?: number;
  /** Awaited between short stretches of reading, so that a tick that is due can run. */
  pause?: Pause;
}

/** What the tools for dats need of a world that is made of them. */
export interface OpenedDats {
  bytes: RecordSource;
  records: Records;
  region: Region;
  /** Absent for an island that was generated in memory. */
  folder?: DatFolder;
}

export interface OpenedWorld {
  source: WorldSource;
  /** What the world calls itself, or ''. */
  name: string;
  places: ReadonlyMap<string, Place>;
  /** Changes whenever the world's files do. A world that has no files has none. */
  fileRevision?: string;
  /** Clients fetch these by name. */
  files?: WorldFiles;
  dats?: OpenedDats;
  /** Where players start if nobody has said. Nothing if there is no dry ground. */
  findSpawn(): Promise<Place | undefined>;
  createMapLooks(): MapLooks;
  close(): Promise<void>;
}

const NAME_LENGTH_MAX = 100;
const TURF = 0x6f9c4b;

function openFlat(sea: number | undefined): OpenedWorld {
  return {
    source: createFlatSource({ sea }),
    name: '',
    places: new Map(),
    findSpawn: () => Promise.resolve({ x: 0, y: 0 }),
    createMapLooks: () => plainMapLooks(rgbOf(TURF), sea),
    close: () => Promise.resolve(),
  };
}

/** Cached pages resolve without the event loop turning, so a large landblock would otherwise be parsed in one stretch. */
function pacedSource(source: RecordSource, pause: Pause): RecordSource {
  return {
    async read(dat, id) {
      await pause();
      const bytes = await source.read(dat, id);
      await pause();
      return bytes;
    },
  };
}

/** Records that keep to the options. */
export function openRecords(
  given: RecordSource,
  { pause, ...options }: OpenOptions,
): Pick<OpenedDats, 'bytes' | 'records'> {
  const bytes = pause ? pacedSource(given, pause) : given;
  return { bytes, records: createRecords(bytes, options) };
}

function partsOf(dats: OpenedDats): Pick<OpenedWorld, 'source' | 'dats' | 'createMapLooks'> {
  const { records, region } = dats;
  return { source: createDatSource(records, region), dats, createMapLooks: () => createDatMapLooks(records, region) };
}

async function openDats(path: string, options: OpenOptions): Promise<OpenedWorld> {
  const { dats: folder, region } = await openWorld(path);
  try {
    const { name = region.name.slice(0, NAME_LENGTH_MAX), places, spawn } = await readWorldFile(folder.path);
    const dats = { ...openRecords(folder, options), region, folder };
    return {
      ...partsOf(dats),
      name,
      places,
      fileRevision: folder.revision,
      findSpawn: async () => spawn ?? findDefaultSpawn({ dats: folder, records: dats.records, region }),
      close: () => folder.close(),
    };
  } catch (error) {
    await folder.close();
    throw error;
  }
}

/** Generating takes seconds, so a process does it once. */
let island: ReturnType<typeof generateWorld> | undefined;

async function openIsland(options: OpenOptions): Promise<OpenedWorld> {
  const { portal, cell, description } = (island ??= generateWorld({ seed: DEFAULT_SEED, size: DEFAULT_SIZE }));
  const opened = openRecords(memorySource({ portal, cell }), options);
  const region = (await opened.records.get('Region', REGION_ID))!;
  const places = new Map(Object.entries(description.places).map(([name, text]) => [name, parsePlace(text)!]));
  return {
    ...partsOf({ ...opened, region }),
    name: description.name,
    places,
    findSpawn: () => Promise.resolve(parsePlace(description.spawn, places)),
    close: () => Promise.resolve(),
  };
}

/** Opens one entry of `worlds`. Its `spawn` is left to the caller, who may know more places than the world does. */
export async function openEntry(entry: WorldEntry, options: OpenOptions = {}): Promise<OpenedWorld> {
  switch (entry.type) {
    case 'flat':
      return openFlat(entry.sea);
    case 'island':
      return openIsland(options);
    case 'dats':
      return openDats(entry.folder, options);
  }
}
