// Each world on a shelf of its own, as builders have left it.
import { Refusal } from '@portalspace/common';
import type { BuiltWorld } from '@portalspace/edits';
import { createBundledModels } from '@portalspace/island';
import { ShelfKey } from '@portalspace/protocol';
import { type ExportedWorld, WorkerKey } from '@portalspace/solo/manifest';
import { CHUNK_METERS, type ChunkKey, chunksWithin, groundEditsFileOf } from '@portalspace/space';
import { imagesOfLibrary } from '../assets/routes.ts';
import type { Atlas } from '../serve/atlas.ts';
import { describeListed } from '../serve/description.ts';
import type { ServedWorld } from '../serve/served-world.ts';
import { shelveMap } from './map-tiles.ts';
import { recordsIn, shelveRecords } from './records.ts';
import { Shelf } from './shelf.ts';
import type { SiteFolder } from './site-folder.ts';

/** The map of the dats has 65,025, and is 49 km wide. */
const CHUNKS_MAX = 70_000;

/** Those that may hold a placement. A flat world or a planet is too large to list, and has only what builders have put there. */
function chunksOf({ id, source, built }: ServedWorld): Set<ChunkKey> {
  if (['flat', 'planet'].includes(source.description.type)) return new Set(built.edits.chunks);
  const { minX, minY, maxX, maxY } = source.bounds;
  const squareKm = (chunks: number): string => Math.round((chunks * CHUNK_METERS ** 2) / 1e6).toLocaleString('en');
  const count = ((maxX - minX) * (maxY - minY)) / CHUNK_METERS ** 2;
  if (count <= CHUNKS_MAX) return new Set([...chunksWithin(source.bounds), ...built.edits.chunks]);
  throw new Refusal(
    `Nothing was exported, since ${id} covers ${squareKm(count)} km², and an exported world may cover ${squareKm(CHUNKS_MAX)}.`,
  );
}

async function shelveFiles(shelf: Shelf, { library, revisions }: ServedWorld): Promise<void> {
  if (!library.files) return;
  const { names, textureIds } = library.files.list();
  for (const name of [...names, ...revisions.list().map(({ id, revision }) => groundEditsFileOf(id, revision))]) {
    const bytes = await library.files.read(name);
    if (bytes) shelf.put(ShelfKey.file(name), bytes);
  }
  for (const textureId of textureIds)
    for (const opaque of [true, false]) await shelf.putImage(imagesOfLibrary(library), { textureId, opaque });
}

async function exportWorld(
  site: SiteFolder,
  atlas: Atlas,
  world: ServedWorld,
  built: BuiltWorld,
  bundledRevision: string,
): Promise<ExportedWorld> {
  const { id, library, opened, spawn, places, chosen } = world;
  const shelf = new Shelf();
  const placed: ChunkKey[] = [];
  for (const chunk of chunksOf(world)) {
    const placements = await built.load(chunk);
    if (placements.length === 0) continue;
    shelf.put(WorkerKey.placements(chunk), placements);
    placed.push(chunk);
  }
  await Promise.all([
    shelveMap(shelf, world),
    library.dats && shelveRecords(shelf, library.dats, recordsIn(opened.dats!.folder!)),
    shelveFiles(shelf, world),
  ]);
  const revision = await shelf.write(site, world.revision);
  const description = { ...describeListed(atlas, world), revision, bundledRevision };
  const { instanced, plugins } = chosen.entry;
  return {
    id,
    instanced,
    plugins,
    description,
    spawn,
    places: [...places],
    placed,
    materials: built.worksOf('material'),
    trees: built.worksOf('tree'),
    roads: built.worksOf<ExportedWorld['roads'][number]>('road').map(([, road]) => road),
    scripts: built.edits.listScripts(),
  };
}

/** `publish` gives a world's edits as the site is to have them. */
export async function exportWorlds(
  site: SiteFolder,
  atlas: Atlas,
  publish: (built: BuiltWorld) => Promise<BuiltWorld>,
): Promise<ExportedWorld[]> {
  const bundled = new Shelf();
  const ids = createBundledModels().listIds();
  await shelveRecords(
    bundled,
    atlas.bundled.served.dats!,
    ids.map((id) => ['portal', id]),
  );
  const bundledRevision = await bundled.write(site);
  const worlds: ExportedWorld[] = [];
  for (const world of atlas.worlds.values())
    worlds.push(await exportWorld(site, atlas, world, await publish(world.built), bundledRevision));
  return worlds;
}
