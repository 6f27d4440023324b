import { formatId } from '@portalspace/common';
import {
  type Blueprint,
  BUILT_KEY_PREFIX,
  type BuildOrder,
  type BuiltPlacement,
  chunkOfPlacement,
  type PlacementChange,
} from '@portalspace/protocol';
import { CELL_METERS, distanceToChunk, formatChunk, isIndoors } from '@portalspace/space';
import type { BuiltWorld } from './built-world.ts';
import { Declined, type Entry, isSame, labelOf } from './entries.ts';
import type { Foundation } from './foundation.ts';
import { unstamped, withAuthor } from './scripts.ts';

/** No room is half as wide. */
const ROOM_METERS_MAX = 200;

/** What the running world knows. */
export interface Judges {
  /** The id of the builder who has given the order. */
  builder: string;
  /** What `faultsOf` found in a change. */
  faultIn(change: PlacementChange): string | undefined;
  /** Who gave an entry the value that it has. */
  authorOf(entry: Entry): string | undefined;
}

/** Why the world has no such place. */
export async function faultInPosition(world: BuiltWorld, placement: BuiltPlacement): Promise<string | undefined> {
  const { source } = world.foundation;
  const { x, y, z, cell } = placement.position;
  const chunk = chunkOfPlacement(placement);
  if (!isIndoors(cell)) {
    if (distanceToChunk(chunk, x, y) > CELL_METERS) return `x and y are not in cell ${formatId(cell)}`;
    if (source.topFloors && z !== undefined) return undefined;
    if (source.topFloors) {
      await source.topFloors.load(x, y);
      return source.topFloors.groundAt(x, y).ok ? undefined : 'there is no floor there, so the position needs a z';
    }
    return (await source.loadGround(chunk)) ? undefined : `the world has no ground in chunk ${formatChunk(chunk)}`;
  }
  const room = await source.loadRoom(chunk, cell, world.groundEditsOf(chunk));
  if (!room) return `the world has no room ${formatId(cell)}`;
  if (z === undefined) return 'indoors, a position needs a z';
  const [east, north, up] = room.origin;
  const meters = Math.hypot(x - east, y - north, z - up);
  return meters > ROOM_METERS_MAX ? `x, y and z are not in room ${formatId(cell)}` : undefined;
}

export async function faultInModel(foundation: Foundation, blueprint: Blueprint): Promise<string | undefined> {
  if (foundation.faultInModel) return foundation.faultInModel(blueprint);
  const model = blueprint.traits?.model ?? '';
  return /^0x/i.test(model) ? `the world has no model ${model}` : undefined;
}

const isRedesigned = ({ before, after }: PlacementChange): boolean =>
  !isSame({ ...before, position: undefined }, { ...after, position: undefined });

/** Why a placement could not come alive, or what it names that does not exist and that `earlier` did not name. */
export type FaultFinder = (blueprint: Blueprint, earlier?: Blueprint) => string | undefined;

/** What the plugins of a running world have against each change of an order. */
export function faultsOf(world: BuiltWorld, order: BuildOrder, faultIn: FaultFinder): (string | undefined)[] {
  if (order.type !== 'place') return [];
  const pieces = world.edits.prefabs.flatMap((prefab) => prefab.pieces);
  return order.changes.map(({ before, after }) => {
    // One whose plugin is away can still be moved.
    if (!after || !isRedesigned({ before, after })) return undefined;
    const isSource = ({ archetype, props }: Blueprint): boolean =>
      archetype === after.archetype && isSame(props, after.props);
    return faultIn(after, before ?? pieces.find(isSource));
  });
}

async function checkPlacement(world: BuiltWorld, judges: Judges, change: PlacementChange): Promise<void> {
  const [{ after }, { foundation }] = [change, world];
  if (!after) return;
  const fault =
    (await faultInPosition(world, after)) ??
    (isRedesigned(change) ? ((await faultInModel(foundation, after)) ?? judges.faultIn(change)) : undefined);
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
  const chunk = chunkOfPlacement((before ?? after)!);
  const isBuilt = key.startsWith(BUILT_KEY_PREFIX);
  const imported = isBuilt ? undefined : (await world.importedIn(chunk)).find((other) => other.key === key);
  const current = edit.value ? edit.value.placement : imported;
  if (!isSame(unstamped(current), unstamped(before))) {
    const who = judges.authorOf(edit) ?? 'Someone';
    const what = current ? `changed ${labelOf(current)}` : 'removed that';
    throw new Declined('conflict', `${who} has ${what} in the meantime, so your change was not made.`);
  }
  await checkPlacement(world, judges, change);
  if (!after) return { ...edit, value: isBuilt ? undefined : { landblock: chunk } };
  const value = { landblock: chunkOfPlacement(after), placement: withAuthor(after, current, judges.builder) };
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
