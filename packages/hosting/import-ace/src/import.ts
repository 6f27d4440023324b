import { Refusal } from '@portalspace/common';
import { groundOfPatch, infoRecordId, loadTerrainPatch } from '@portalspace/dats';
import { openWardrobe, type OpenWorld } from '@portalspace/dats/node';
import type { StoredPlacement } from '@portalspace/runtime';
import { type ChunkKey, createGroundSample, originOf, outdoorCellAt, sampleGround } from '@portalspace/space';
import { type Database, readDatabase } from './database.ts';
import { writeImport } from './file/write.ts';
import { listSqlFiles } from './files.ts';
import { placementsOf } from './placements.ts';
import { namePlaces } from './places.ts';
import { populate, populateEncounter, type Population, type Site, spotOfEncounter } from './population.ts';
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

/** None of these depends on the dats. */
export interface Counts {
  /** These four are of the rows of `landblock_instance`, hidden ones too. */
  landblocks: number;
  placements: number;
  doors: number;
  portals: number;
  /** These are of the world that results, with what generators and encounters make. */
  monsters: number;
  people: number;
  lockedDoors: number;
  waitingGenerators: number;
}

export interface ImportSummary {
  counts: Counts;
  files: number;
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

async function loadGround({ records, region }: OpenWorld, landblock: ChunkKey): Promise<Site['groundAt'] | undefined> {
  const patch = await loadTerrainPatch(records, region, landblock);
  const corner = originOf(landblock);
  const sample = createGroundSample();
  const ground = patch.ok ? groundOfPatch(patch.value) : undefined;
  return ground && ((x, y) => sampleGround(ground, corner.x + x, corner.y + y, sample).z);
}

/** The outdoor cells that hold a building, where ACE makes no encounter. */
async function loadBuiltCells({ records }: OpenWorld, landblock: ChunkKey): Promise<Set<number>> {
  const info = await records.find('LandBlockInfo', infoRecordId(landblock));
  return new Set(
    info.ok ? info.value.buildings.map(({ frame: { origin } }) => outdoorCellAt(origin[0], origin[1])) : [],
  );
}

function tally({ counts, gaps }: ImportSummary, population: Population, placements: StoredPlacement[]): void {
  counts.waitingGenerators += population.waitingGenerators;
  for (const key of population.overflowing) gaps.overflowing.add(key);
  for (const { archetype, props } of placements) {
    if (archetype === 'spawner') counts.monsters += Number(props?.count);
    counts.people += Number(archetype === 'npc');
    counts.lockedDoors += Number(props?.locked === true);
  }
}

/** One landblock at a time. It counts into `summary`, and notes in `placed` the weenies that have rows. */
async function* convert(
  { weenies, landblocks, events, houses }: Database,
  { world, onProgress }: ImportOptions,
  summary: ImportSummary,
  placed: Set<number>,
): AsyncGenerator<[ChunkKey, StoredPlacement[]]> {
  const { counts, gaps } = summary;
  const thingOf = createThings({ records: world.records, wardrobe: await openWardrobe(world), weenies }, events, gaps);
  const furnisher = { thingOf, houseDestinations: houses.destinations(landblocks, weenies) };
  function findWeenie(id: number): Weenie | undefined {
    if (!weenies.has(id)) gaps.weenies.add(id);
    return weenies.get(id);
  }
  async function place(population: Population): Promise<StoredPlacement[]> {
    const placements = await placementsOf(population.inhabitants, furnisher);
    tally(summary, population, placements);
    return placements;
  }

  const { ids } = landblocks;
  for (const [index, landblock] of ids.entries()) {
    onProgress?.(READING_SHARE + ((1 - READING_SHARE) * index) / ids.length, 'Placing');
    const [instances, encounters] = [landblocks.instancesOf(landblock), landblocks.encountersOf(landblock)];
    const groundAt = await loadGround(world, landblock);
    const site: Site = { landblock, events, findWeenie, groundAt: groundAt ?? (() => 0) };
    const placements = await place(populate(site, instances));
    const built = await loadBuiltCells(world, landblock);
    for (const encounter of encounters) {
      const wild = await place(populateEncounter(site, encounter));
      const { x, y } = spotOfEncounter(site, encounter);
      if (groundAt && !built.has(outdoorCellAt(x, y))) placements.push(...wild);
    }
    for (const { weenie } of instances) {
      const type = weenies.get(weenie)?.type;
      counts.doors += Number(type === WeenieType.door);
      counts.portals += Number(type === WeenieType.portal);
      placed.add(weenie);
    }
    counts.placements += instances.length;
    counts.landblocks += Number(instances.length > 0);
    summary.absentLandblocks += Number(instances.length > 0 && !groundAt);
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
    counts: {
      landblocks: 0,
      placements: 0,
      doors: 0,
      portals: 0,
      monsters: 0,
      people: 0,
      lockedDoors: 0,
      waitingGenerators: 0,
    },
    files: files.length,
    places: 0,
    gaps: { models: new Map(), weenies: new Set(), overflowing: new Set() },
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
