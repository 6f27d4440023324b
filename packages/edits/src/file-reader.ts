import { formatLandblock, landblockOfCell, Refusal } from '@portalspace/world';
import { isNode, LineCounter, parseDocument } from 'yaml';
import { z } from 'zod';
import { hasTerrainType } from './brushes.ts';
import type { BuiltWorld } from './built-world.ts';
import { addressOf, Declined, type Entry } from './entries.ts';
import { faultInModel, faultInPosition } from './placing.ts';
import { EDITS_FORMAT, EDITS_VERSION, prefabSchema, sheetSchema } from './schemas.ts';
import { entriesOfSheet } from './sheets.ts';

type Path = readonly PropertyKey[];

/** How many entries an import has made a difference to. One vertex has an entry for each thing that is edited there. */
export interface ImportCounts {
  added: number;
  changed: number;
  removed: number;
}

const headerSchema = z.object({ format: z.literal(EDITS_FORMAT), version: z.unknown() });
const fileSchema = z.strictObject({
  ...headerSchema.shape,
  version: z.int().min(1),
  landblocks: z.array(sheetSchema).nullish(),
  prefabs: z.array(prefabSchema).nullish(),
});

function parseFile(text: string, name: string): { entries: [Entry, Path][]; refuse(path: Path, why: string): Refusal } {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const refuseAt = (offset: number, why: string): Refusal =>
    new Refusal(`${name}:${lineCounter.linePos(offset).line}: ${why}. Nothing was imported.`);
  function refuse(path: Path, why: string): Refusal {
    const node: unknown = document.getIn(path, true);
    return isNode(node) || path.length === 0
      ? refuseAt(isNode(node) ? (node.range?.[0] ?? 0) : 0, why)
      : refuse(path.slice(0, -1), why);
  }
  const conflict = /^(?:<{7}|>{7}) /m.exec(text);
  if (conflict) throw refuseAt(conflict.index, 'a merge has left its conflict markers here');
  const [error] = document.errors;
  if (error) throw refuseAt(error.pos[0], error.message.replace(/\.$/, ''));
  let content: unknown;
  try {
    content = document.toJS();
  } catch (cause) {
    throw refuseAt(0, (cause as Error).message);
  }
  const header = headerSchema.safeParse(content);
  if (!header.success) throw new Refusal(`${name} is not a file that "portalspace edits export" wrote.`);
  if (Number(header.data.version) > EDITS_VERSION)
    throw new Refusal(`${name} was written by a newer version of Portalspace. Upgrade Portalspace.`);
  const parsed = fileSchema.safeParse(content);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    const field = issue.path.findLast((part) => typeof part === 'string');
    const path = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : issue.path;
    throw refuse(path, `${field ? `${field}: ` : ''}${issue.message.replace(/^Invalid input: /, '')}`);
  }
  const entries: [Entry, Path][] = [];
  parsed.data.landblocks?.forEach((sheet, index) => {
    for (const [entry, path] of entriesOfSheet(sheet)) entries.push([entry, ['landblocks', index, ...path]]);
  });
  parsed.data.prefabs?.forEach((prefab, index) =>
    entries.push([{ kind: 'prefab', name: prefab.name, value: prefab.pieces }, ['prefabs', index]]),
  );
  return { entries, refuse };
}

async function faultIn(world: BuiltWorld, entry: Entry): Promise<string | undefined> {
  const { records, region } = world.foundation;
  if (entry.kind === 'ground') {
    if (!(await world.originalAt(entry))) return 'the dats have no ground there';
    if (entry.field === 'height' && !Number.isFinite(region.land.heightTable[entry.value!]))
      return `the dats have no height ${entry.value}`;
    const isUnknown = entry.field === 'type' && !hasTerrainType(region, entry.value!);
    return isUnknown ? `the dats have no terrain type ${entry.value}` : undefined;
  }
  if (entry.kind === 'prefab' || !entry.value?.placement) return undefined;
  const { landblock, placement } = entry.value;
  if (landblockOfCell(placement.position.cell) !== landblock)
    return `its cell is not in landblock ${formatLandblock(landblock)}`;
  return (await faultInPosition(records, placement)) ?? faultInModel(records, placement);
}

/**
 * Sets all that a file holds, or, with a `Refusal` that names the line, nothing. With `replace`, whatever it does not
 * hold is removed.
 */
export async function importEdits(
  world: BuiltWorld,
  file: { name: string; text: string },
  { replace = false } = {},
): Promise<ImportCounts> {
  const { entries, refuse } = parseFile(file.text.replace(/\r\n?/g, '\n'), file.name);
  const given = new Map<string, Entry>();
  for (const [entry, path] of entries) {
    const fault = given.has(addressOf(entry)) ? 'this is in the file twice' : await faultIn(world, entry);
    if (fault !== undefined) throw refuse(path, fault);
    given.set(addressOf(entry), entry);
  }
  const dropped = replace ? world.edits.all().filter((entry) => !given.has(addressOf(entry))) : [];
  try {
    const changes = world.edits.set([...dropped.map((entry) => ({ ...entry, value: undefined })), ...given.values()]);
    const added = changes.filter(({ before }) => before.value === undefined).length;
    return { added, changed: changes.length - added - dropped.length, removed: dropped.length };
  } catch (error) {
    throw error instanceof Declined ? new Refusal(`${file.name} was not imported. ${error.message}`) : error;
  }
}
