import { formatId, parseId } from '@portalspace/common';
import { recordTypeOf } from '@portalspace/dat';
import { type Blueprint, BUILT_KEY_PREFIX, type BuiltPlacement, type PlacementChange } from '@portalspace/protocol';
import {
  CELL_METERS,
  distanceToChunk,
  formatLandblock,
  isIndoors,
  landblockOfCell,
  originOf,
  terrainRecordId,
} from '@portalspace/space';
import type { Records } from '@portalspace/dats';
import type { BuiltWorld } from './built-world.ts';
import { Declined, type Entry, isSame, labelOf } from './entries.ts';

/** No room is half as wide. */
const ROOM_METERS_MAX = 200;

/** What the running world knows. */
export interface Judges {
  /** Why a placement could not come alive, or what it names that does not exist and that `earlier` did not name. */
  faultIn(blueprint: Blueprint, earlier?: Blueprint): string | undefined;
  /** Who gave an entry the value that it has. */
  authorOf(entry: Entry): string | undefined;
}

/** Why the dats have no such place. */
export async function faultInPosition(records: Records, { position }: BuiltPlacement): Promise<string | undefined> {
  const { x, y, z, cell } = position;
  const landblock = landblockOfCell(cell);
  if (!isIndoors(cell)) {
    if (!(await records.find('LandBlock', terrainRecordId(landblock))).ok)
      return `the dats have no landblock ${formatLandblock(landblock)}`;
    return distanceToChunk(landblock, x, y) > CELL_METERS ? `x and y are not in cell ${formatId(cell)}` : undefined;
  }
  const room = await records.find('EnvCell', cell);
  if (!room.ok) return `the dats have no room ${formatId(cell)}`;
  if (z === undefined) return 'indoors, a position needs a z';
  const corner = originOf(landblock);
  const [east, north, up] = room.value.frame.origin;
  const meters = Math.hypot(x - corner.x - east, y - corner.y - north, z - up);
  return meters > ROOM_METERS_MAX ? `x, y and z are not in room ${formatId(cell)}` : undefined;
}

/** The GfxObj or Setup that a placement has as its model, if it names one and does not dress it. */
export function datModelOf({ traits }: Blueprint): { id: number; type: 'GfxObj' | 'Setup' } | undefined {
  const id = /^0x/i.test(traits?.model ?? '') ? parseId(traits!.model!) : undefined;
  const type = id === undefined ? undefined : recordTypeOf('portal', id);
  return id !== undefined && (type === 'GfxObj' || type === 'Setup') ? { id, type } : undefined;
}

export async function faultInModel(records: Records, blueprint: Blueprint): Promise<string | undefined> {
  const model = datModelOf(blueprint);
  return !model || (await records.find(model.type, model.id)).ok
    ? undefined
    : `the dats have no model ${formatId(model.id)}`;
}

async function checkPlacement(world: BuiltWorld, judges: Judges, { before, after }: PlacementChange): Promise<void> {
  if (!after) return;
  const { records } = world.foundation;
  // One whose plugin is away can still be moved.
  const isRedesigned = !isSame({ ...before, position: undefined }, { ...after, position: undefined });
  const isSource = ({ archetype, props }: Blueprint): boolean =>
    archetype === after.archetype && isSame(props, after.props);
  const earlier = before ?? world.edits.prefabs.flatMap(({ pieces }) => pieces).find(isSource);
  const fault =
    (await faultInPosition(records, after)) ??
    (isRedesigned ? ((await faultInModel(records, after)) ?? judges.faultIn(after, earlier)) : undefined);
  if (fault !== undefined) throw new Declined('invalid', `${labelOf(after)}: ${fault.replace(/\.$/, '')}.`);
}

function keyOf({ before, after }: PlacementChange): string {
  const key = (before ?? after)?.key;
  if (key === undefined || (after && after.key !== key))
    throw new Declined('invalid', 'A change needs a placement, and cannot alter its key.');
  if (before || (key.startsWith(BUILT_KEY_PREFIX) && key.isWellFormed())) return key;
  throw new Declined('invalid', `A new placement's key must start with "${BUILT_KEY_PREFIX}".`);
}

async function planChange(world: BuiltWorld, judges: Judges, change: PlacementChange): Promise<Entry> {
  const { before, after } = change;
  const key = keyOf(change);
  const edit = world.edits.at<Entry & { kind: 'placement' }>({ kind: 'placement', key });
  const landblock = landblockOfCell((before ?? after)!.position.cell);
  const isBuilt = key.startsWith(BUILT_KEY_PREFIX);
  const imported = isBuilt ? undefined : (await world.importedIn(landblock)).find((other) => other.key === key);
  const current = edit.value ? edit.value.placement : imported;
  if (!isSame(current, before)) {
    const who = judges.authorOf(edit) ?? 'Someone';
    const what = current ? `changed ${labelOf(current)}` : 'removed that';
    throw new Declined('conflict', `${who} has ${what} in the meantime, so your change was not made.`);
  }
  await checkPlacement(world, judges, change);
  if (!after) return { ...edit, value: isBuilt ? undefined : { landblock } };
  const value = { landblock: landblockOfCell(after.position.cell), placement: after };
  return { ...edit, value: isSame(after, imported) ? undefined : value };
}

/** What the changes would set. If one of them cannot be made, none is. */
export async function planPlacing(world: BuiltWorld, judges: Judges, changes: PlacementChange[]): Promise<Entry[]> {
  if (new Set(changes.map(keyOf)).size < changes.length)
    throw new Declined('invalid', 'A placement can be changed only once in an order.');
  const entries: Entry[] = [];
  for (const change of changes) entries.push(await planChange(world, judges, change));
  return entries;
}

export function describePlacing(changes: PlacementChange[]): string {
  const [{ before, after }] = changes;
  const what = changes.length > 1 ? `${changes.length} things` : labelOf((after ?? before)!);
  if (!before || !after) return `${after ? 'Place' : 'Delete'} ${what}`;
  return `${isSame([before.props, before.traits], [after.props, after.traits]) ? 'Move' : 'Change'} ${what}`;
}
