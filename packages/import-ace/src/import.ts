import { openWardrobe, type OpenWorld } from '@portalspace/dat-files';
import type { StoredPlacement } from '@portalspace/runtime';
import {
  createGroundSample,
  type LandblockId,
  loadTerrainPatch,
  originOf,
  Refusal,
  sampleGround,
} from '@portalspace/world';
import { type Database, readDatabase } from './database.ts';
import { writeImport } from './file/write.ts';
import { listSqlFiles } from './files.ts';
import { placementsOf, type Site } from './placements.ts';
import { namePlaces } from './places.ts';
import { createThings, type Gaps } from './things.ts';
import { type Weenie, WeenieType } from './weenies.ts';

export interface ImportOptions {
  /** Later ones go over earlier ones. */
  folders: string[];
  world: OpenWorld;
  /** The file to write. */
  path: string;
  onProgress?(fraction: number, label: string): void;
}

export interface ImportSummary {
  /** Of the rows of `landblock_instance`, hidden ones too, whether or not the dats have their landblock. */
  counts: { landblocks: number; placements: number; doors: number; portals: number };
  files: number;
  spawners: number;
  places: number;
  gaps: Gaps;
  /** Of the landblocks with rows, how many the dats lack. */
  absentLandblocks: number;
  filesWithSkips: string[];
  /** False if the same had been imported already. */
  changed: boolean;
}

/** Reading takes about this share of the time. */
const READING_SHARE = 0.6;

async function loadGround({ records, region }: OpenWorld, landblock: LandblockId): Promise<Site['groundAt']> {
  const patch = await loadTerrainPatch(records, region, landblock);
  const corner = originOf(landblock);
  const sample = createGroundSample();
  return patch.ok ? (x, y) => sampleGround(patch.value, corner.x + x, corner.y + y, sample).z : undefined;
}

/** One landblock at a time. It counts into `summary`, and notes in `placed` the weenies that have rows. */
async function* convert(
  { weenies, landblocks }: Database,
  { world, onProgress }: ImportOptions,
  summary: ImportSummary,
  placed: Set<number>,
): AsyncGenerator<[LandblockId, StoredPlacement[]]> {
  const { counts, gaps } = summary;
  const thingOf = createThings({ records: world.records, wardrobe: await openWardrobe(world), weenies }, gaps);
  function findWeenie(id: number): Weenie | undefined {
    if (!weenies.has(id)) gaps.weenies.add(id);
    return weenies.get(id);
  }

  const { ids } = landblocks;
  for (const [index, landblock] of ids.entries()) {
    onProgress?.(READING_SHARE + ((1 - READING_SHARE) * index) / ids.length, 'Placing');
    const [instances, encounters] = [landblocks.instancesOf(landblock), landblocks.encountersOf(landblock)];
    const groundAt = await loadGround(world, landblock);
    const placements = await placementsOf({ landblock, instances, encounters, findWeenie, thingOf, groundAt });
    for (const { weenie } of instances) {
      const type = weenies.get(weenie)?.type;
      counts.doors += Number(type === WeenieType.door);
      counts.portals += Number(type === WeenieType.portal);
      placed.add(weenie);
    }
    counts.placements += instances.length;
    counts.landblocks += Number(instances.length > 0);
    summary.absentLandblocks += Number(instances.length > 0 && !groundAt);
    summary.spawners += placements.filter(({ archetype }) => archetype === 'spawner').length;
    if (placements.length > 0) yield [landblock, placements];
  }
}

/** Replaces whatever was imported to `path` before, or rejects with a `Refusal` and leaves that as it was. */
export async function importAce(options: ImportOptions): Promise<ImportSummary> {
  const { folders, world, path, onProgress } = options;
  const files = folders.flatMap(listSqlFiles);
  const label = `Reading ${files.length.toLocaleString('en')} SQL files`;
  const database = readDatabase(files, (fraction) => onProgress?.(READING_SHARE * fraction, label));
  if (database.weenies.size === 0 && database.landblocks.ids.length === 0)
    throw new Refusal(
      `The SQL in ${folders.join(' and ')} has no placements or weenies. Name a checkout of ACE-World-16PY.`,
    );

  const summary: ImportSummary = {
    counts: { landblocks: 0, placements: 0, doors: 0, portals: 0 },
    files: files.length,
    spawners: 0,
    places: 0,
    gaps: { models: new Map(), weenies: new Set() },
    absentLandblocks: 0,
    filesWithSkips: [...database.filesWithSkips],
    changed: false,
  };
  const placed = new Set<number>();
  summary.changed = await writeImport(path, {
    landblocks: convert(database, options, summary, placed),
    async places() {
      const places = await namePlaces(database, placed, world.records);
      summary.places = places.length;
      return places;
    },
  });
  onProgress?.(1, 'Saved');
  return summary;
}
