import { Refusal } from '@portalspace/common';
import { chunkOfPlacement } from '@portalspace/protocol';
import { formatChunk } from '@portalspace/space';
import { z } from 'zod';
import { BuiltWorld } from './built-world.ts';
import { EditSet, type ImportCounts } from './edit-set.ts';
import { Declined, type Entry, type WorkEntry } from './entries.ts';
import { EntryTable } from './entry-table.ts';
import { WORK_KINDS } from './kinds.ts';
import { type Path, readYaml, YamlFault } from './large-yaml.ts';
import { faultInModel, faultInPosition } from './placing.ts';
import { EDITS_FORMAT, EDITS_VERSION, prefabSchema, scriptSchema, sheetSchema, workKey } from './schemas.ts';
import { entriesOfSheet } from './sheets.ts';

const headerSchema = z.object({ format: z.literal(EDITS_FORMAT), version: z.unknown() });
/** The items of its lists are checked one at a time, since checking makes a copy. */
const fileSchema = z.strictObject({
  ...headerSchema.shape,
  version: z.int().min(1),
  script: scriptSchema.optional(),
  landblocks: z.array(z.unknown()).nullish(),
  prefabs: z.array(z.unknown()).nullish(),
  ...Object.fromEntries(Object.values(WORK_KINDS).map(({ plural }) => [plural, z.array(z.unknown()).nullish()])),
});

interface EditsFile {
  content: unknown;
  refuse(path: Path, why: string): Refusal;
}

function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

function parseFile(text: string, name: string): EditsFile {
  const refuseAt = (offset: number, why: string): Refusal =>
    new Refusal(`${name}:${lineAt(text, offset)}: ${why}. Nothing was imported.`);
  const foreign = new Refusal(`${name} is not a file that "portalspace edits export" wrote.`);
  if (!text.includes(EDITS_FORMAT)) throw foreign;
  const conflict = /^(?:<{7}|>{7}) /m.exec(text);
  if (conflict) throw refuseAt(conflict.index, 'a merge has left its conflict markers here');
  try {
    const { content, offsetOf } = readYaml(text);
    const header = headerSchema.safeParse(content);
    if (!header.success) throw foreign;
    if (Number(header.data.version) > EDITS_VERSION)
      throw new Refusal(`${name} was written by a newer version of Portalspace. Upgrade Portalspace.`);
    return { content, refuse: (path, why) => refuseAt(offsetOf(path), why) };
  } catch (error) {
    throw error instanceof YamlFault ? refuseAt(error.offset, error.message.replace(/\.$/, '')) : error;
  }
}

function* entriesOfFile({ content, refuse }: EditsFile): Generator<[Entry, Path]> {
  function check<Value>(schema: z.ZodType<Value>, value: unknown, at: Path): Value {
    const parsed = schema.safeParse(value);
    if (parsed.success) return parsed.data;
    const [issue] = parsed.error.issues;
    const path = [...at, ...issue.path];
    const field = path.findLast((part) => typeof part === 'string');
    throw refuse(
      issue.code === 'unrecognized_keys' ? [...path, issue.keys[0]] : path,
      `${field ? `${field}: ` : ''}${issue.message.replace(/^Invalid input: /, '')}`,
    );
  }
  const { script: value, landblocks, prefabs } = check(fileSchema, content, []);
  // Works come first, since a placement may be in a building's room.
  for (const [type, { plural, schema }] of Object.entries(WORK_KINDS)) {
    for (const [index, item] of ((content as Record<string, unknown[] | null>)[plural] ?? []).entries()) {
      const { key, ...rest } = check(z.looseObject({ key: workKey }), item, [plural, index]);
      yield [{ kind: 'work', type, key, value: check(schema, rest, [plural, index]) }, [plural, index]];
    }
  }
  if (value) yield [{ kind: 'script', name: '', value }, ['script']];
  for (const [index, sheet] of (landblocks ?? []).entries()) {
    const at = ['landblocks', index];
    for (const [entry, path] of entriesOfSheet(check(sheetSchema, sheet, at))) yield [entry, [...at, ...path]];
  }
  for (const [index, prefab] of (prefabs ?? []).entries()) {
    const { name, pieces, script } = check(prefabSchema, prefab, ['prefabs', index]);
    yield [{ kind: 'prefab', name, value: pieces }, ['prefabs', index]];
    if (script) yield [{ kind: 'script', name, value: script }, ['prefabs', index]];
  }
}

async function faultIn(world: BuiltWorld, entry: Entry): Promise<string | undefined> {
  const { foundation } = world;
  if (entry.kind === 'ground') {
    const { ground } = foundation;
    if (!ground) return 'the ground of this world cannot be shaped';
    if (!(await world.originalAt(entry))) return 'the world has no ground there';
    if (entry.field === 'height' && !Number.isFinite(ground.heightTable[entry.value!]))
      return `the world has no height ${entry.value}`;
    const isUnknown = entry.field === 'type' && !ground.hasType(entry.value!);
    return isUnknown ? `the world has no terrain type ${entry.value}` : undefined;
  }
  if (entry.kind !== 'placement' || !entry.value?.placement) return undefined;
  const { landblock: chunk, placement } = entry.value;
  if (chunkOfPlacement(placement) !== chunk) return `its position is not in landblock ${formatChunk(chunk)}`;
  return (await faultInPosition(world, placement)) ?? faultInModel(foundation, placement);
}

/** Completes a work, and adds it to a world whose edits are saved nowhere. */
async function stageWork(staged: BuiltWorld, entry: WorkEntry): Promise<WorkEntry> {
  const kind = WORK_KINDS[entry.type];
  const fault = kind.faultInKey?.(entry.key);
  if (fault !== undefined) throw new Declined('invalid', fault);
  const prepared = await kind.prepare?.(staged, entry.key, staged.edits.at(entry).value, entry.value, {
    isImport: true,
  });
  const work = { ...entry, value: prepared?.value ?? entry.value };
  staged.edits.set([work]);
  return work;
}

async function checkEntries(world: BuiltWorld, file: EditsFile, replace: boolean): Promise<EntryTable> {
  const given = new EntryTable();
  const staged = new BuiltWorld(new EditSet({ rows: new Map(), put: () => undefined }), world.foundation);
  for (const type of replace ? [] : Object.keys(WORK_KINDS))
    staged.edits.set(world.worksOf<object>(type).map(([key, value]) => ({ kind: 'work', type, key, value })));
  for (const [entry, path] of entriesOfFile(file)) {
    const fault = given.at(entry).value === undefined ? await faultIn(staged, entry) : 'this is in the file twice';
    if (fault !== undefined) throw file.refuse(path, fault);
    try {
      given.keep(entry.kind === 'work' ? await stageWork(staged, entry) : entry);
    } catch (error) {
      throw error instanceof Declined ? file.refuse(path, error.message.replace(/\.$/, '')) : error;
    }
  }
  return given;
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
  const given = await checkEntries(world, parseFile(file.text.replace(/\r\n?/g, '\n'), file.name), replace);
  try {
    return world.edits.adopt(given, { replace });
  } catch (error) {
    throw error instanceof Declined ? new Refusal(`${file.name} was not imported. ${error.message}`) : error;
  }
}
