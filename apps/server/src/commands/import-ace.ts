import { formatId, Refusal } from '@portalspace/common';
import { GENERATED_MAX, importAce, type ImportSummary } from '@portalspace/import-ace';
import { importPath } from '@portalspace/store';
import { type DatFolder, openWorld } from '@portalspace/dats/node';
import { collectGarbageSooner } from '../heap.ts';
import { createProgressBar } from '../progress-bar.ts';
import { identifyWorld, rememberWorld } from '../serve/known-worlds.ts';
import { type Flags, resolveForWorld, type Settings } from '../serve/settings.ts';
import { withStore } from './data-folder.ts';
import { print, printJson, warn } from './output.ts';

/** With the wrong dats, thousands of models are missing. */
const MODELS_LISTED_MAX = 50;
const EXAMPLES_MAX = 5;

const count = (number: number, noun: string, plural = `${noun}s`): string =>
  `${number.toLocaleString('en')} ${number === 1 ? noun : plural}`;
const examples = (items: unknown[]): string =>
  items.slice(0, EXAMPLES_MAX).join(', ') + (items.length > EXAMPLES_MAX ? ' and others' : '');

function describeGaps({ gaps, absentLandblocks, filesWithSkips }: ImportSummary): string[] {
  const models = [...gaps.models].toSorted(([a], [b]) => a - b);
  const lines = models
    .slice(0, MODELS_LISTED_MAX)
    .map(([id, name]) => `The dats lack model ${formatId(id)} (${JSON.stringify(name)}), so a placeholder stands in.`);
  if (models.length > lines.length)
    lines.push(`They lack ${count(models.length - lines.length, 'more model')}. Are they the final 2017 client's?`);
  if (absentLandblocks > 0)
    lines.push(`The dats lack ${count(absentLandblocks, 'landblock')}, whose placements will not appear.`);
  if (gaps.weenies.size > 0) {
    const ids = examples([...gaps.weenies].toSorted((a, b) => a - b));
    lines.push(`No file defines ${count(gaps.weenies.size, 'weenie')} in use, so nothing appears for ${ids}.`);
  }
  if (gaps.overflowing.size > 0)
    lines.push(
      `One row may generate ${count(GENERATED_MAX, 'thing')}, so the rest are left out of ${examples([...gaps.overflowing])}.`,
    );
  if (filesWithSkips.length > 0)
    lines.push(`Statements that need a database, such as UPDATE, were skipped in ${examples(filesWithSkips)}.`);
  return lines;
}

function describe({ counts, files, places, changed }: ImportSummary, path: string): string[] {
  const { landblocks, placements, doors, portals, monsters, people, lockedDoors, waitingGenerators } = counts;
  const kinds = `${count(doors, 'door')}, ${count(portals, 'portal')}`;
  return [
    `Read ${count(placements, 'placement')} in ${count(landblocks, 'landblock')} from ${count(files, 'file')}: ` +
      `${kinds} and ${count(places, 'named place')}.`,
    `The world has ${count(monsters, 'monster')}, ${count(people, 'person', 'people')}, ` +
      `${count(lockedDoors, 'locked door')} and ${count(waitingGenerators, 'waiting generator')}.`,
    changed ? `Saved to ${path}` : 'This was imported already, so nothing has changed.',
  ];
}

/** The store is open only for this moment, so that a server can start or go on meanwhile. */
function findImportPath(settings: Settings, dats: DatFolder): Promise<string> {
  const {
    data,
    world: { id },
  } = settings;
  return withStore(settings, { creates: true }, async (store) => {
    const known = await identifyWorld(store, data, { id, dats });
    rememberWorld(store, known);
    return importPath(data, known.world);
  });
}

export async function importFolders(folders: string[], flags: Flags): Promise<void> {
  const settings = resolveForWorld(flags, process.env);
  const { entry } = settings.world;
  if (entry.type !== 'dats')
    throw new Refusal(
      'Name the folder of the dats that this world is for with --dats, or a world of dats with --world.',
    );
  collectGarbageSooner();
  const world = await openWorld(entry.folder);
  const bar = createProgressBar(process.stderr);
  try {
    const path = await findImportPath(settings, world.dats);
    const summary = await importAce({ folders, world, path, onProgress: bar.show }).finally(bar.close);
    if (settings.database) await withStore(settings, { withoutFiles: true }, (store) => store.syncFiles());
    if (!flags.json) return await print([...describe(summary, path), ...describeGaps(summary), ''].join('\n'));
    describeGaps(summary).forEach(warn);
    await printJson(summary.counts);
  } finally {
    await world.dats.close();
  }
}
