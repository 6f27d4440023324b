import { formatId, Refusal } from '@portalspace/common';
import { DatError, type DatKind, parseRecord, recordTypeOf } from '@portalspace/dat';
import { type DatFolder, openDatFolder } from '@portalspace/dats/node';
import { describeBytes } from './dat-ls.ts';
import { printJson, warn } from './output.ts';

/** Fields that people know in hex: ids, colours, and lists of them. */
const HEX_FIELD =
  /^(?:id|colors?|parts|images|palettes|scenes|surfaces|restriction|styleDefaults|default[A-Z]\w+)$|(?:Id|Color)$/;

const inHex = (value: unknown): unknown => (typeof value === 'number' ? formatId(value) : value);

/** Makes JSON of what it has no form for: maps, bulk bytes and numbers that are not finite. */
function present(key: string, value: unknown): unknown {
  const format = HEX_FIELD.test(key) ? inHex : (plain: unknown) => plain;
  if (value instanceof Uint8Array) return describeBytes(value);
  if (value instanceof Map) {
    const entries = [...(value as Map<number, unknown>)];
    return Object.fromEntries(entries.map(([name, item]) => [name > 0xffff ? formatId(name) : name, format(item)]));
  }
  if (Array.isArray(value)) return value.map(format);
  return typeof value === 'number' && !Number.isFinite(value) ? String(value) : format(value);
}

/** `undefined` if that dat has no such record. */
async function load(dats: DatFolder, dat: DatKind, id: number): Promise<object | undefined> {
  try {
    const bytes = await dats.read(dat, id);
    if (!bytes) return undefined;
    const type = recordTypeOf(dat, id);
    if (type) return parseRecord(type, bytes);
    warn(`${formatId(id)} is of a kind that Portalspace does not parse.`);
    return { id, data: bytes };
  } catch (error) {
    if (!(error instanceof DatError)) throw error;
    throw new Refusal(`${formatId(id)} in ${dats.path} is damaged: ${error.message}. Copy the ${dat} dat again.`);
  }
}

/** An id such as 0x01000100 may be both a model and a room. The portal dat's is shown unless the user chooses. */
async function choose(dats: DatFolder, id: number): Promise<object | undefined> {
  const inPortal = await load(dats, 'portal', id);
  if (!inPortal) return load(dats, 'cell', id);
  const inCell = await dats.files.cell.find(id).catch(() => undefined);
  if (inCell) warn(`the cell dat has a record ${formatId(id)} too. Add --from cell to see that one.`);
  return inPortal;
}

export async function showRecord(id: number, { dats: path, from }: { dats: string; from?: DatKind }): Promise<void> {
  const dats = await openDatFolder(path);
  const record = await (from ? load(dats, from, id) : choose(dats, id)).finally(dats.close);
  if (!record) {
    const where = from ? dats.files[from].path : dats.path;
    throw new Refusal(`${where} has no record ${formatId(id)}. "portalspace dat ls FILE" lists what a dat holds.`);
  }
  await printJson(record, present);
}
