// The worlds of a data folder: which there are, and giving one's saves to another.
import { formatTime } from '@portalspace/accounts';
import { isTypoOf, isWorldId, nearest, Refusal } from '@portalspace/common';
import { ISLAND_ID, type SavedWorld, type Store } from '@portalspace/store';
import { listKnownWorlds } from '../serve/known-worlds.ts';
import { type Flags, resolveSettings } from '../serve/settings.ts';
import { withStore } from './data-folder.ts';
import { counted, formatColumns, print, printJson } from './output.ts';

/** Those that have been served, and those that hold anything. */
const idsOf = (store: Store, saved: SavedWorld[]): string[] => [
  ...new Set([...listKnownWorlds(store).map(({ world }) => world), ...saved.map(({ id }) => id)]),
];

export const listWorldIds = async (store: Store): Promise<string[]> => idsOf(store, await store.savedWorlds.list());

export async function findSavedWorld(store: Store, typed: string): Promise<SavedWorld> {
  const worlds = await store.savedWorlds.list();
  const found = worlds.find(({ id }) => id === typed.toLowerCase());
  if (found) return found;
  const ids = worlds.map(({ id }) => id);
  const guess = nearest(typed.toLowerCase(), ids);
  const hint = guess ? `Did you mean ${guess}?` : ids.length > 0 ? `These have: ${ids.join(', ')}.` : 'None has yet.';
  throw new Refusal(`No world ${JSON.stringify(typed)} has saves. ${hint}`);
}

/** The id of a world that is to be given saves. It need not exist yet, unless it looks like a slip for one that does. */
export async function checkTarget(store: Store, typed: string, listed: string | undefined): Promise<string> {
  const [id, known] = [typed.toLowerCase(), [ISLAND_ID, ...(listed ? [listed] : []), ...(await listWorldIds(store))]];
  if (known.includes(id)) return id;
  if (!isWorldId(id))
    throw new Refusal(`${JSON.stringify(typed)} is not a world's id. "portalspace saves list" shows the ids.`);
  const meant = known.find((other) => isTypoOf(id, other));
  if (meant) throw new Refusal(`There is no world ${id}. Did you mean ${meant}? If it is new, serve it once first.`);
  return id;
}

export const describeAside = (world: string, aside: string | undefined): string =>
  aside === undefined ? '' : `What ${world} had before is kept as ${aside}.\n`;

export function listSaves(flags: Flags): Promise<void> {
  return withStore(resolveSettings(flags, process.env), {}, async (store) => {
    const [saved, known] = [await store.savedWorlds.list(), listKnownWorlds(store)];
    const worlds = idsOf(store, saved).map((id) => {
      const { players = 0, values = 0, edits = 0, hasImport = false } = saved.find((one) => one.id === id) ?? {};
      const { name = '', folder = null, servedAt = 0 } = known.find(({ world }) => world === id) ?? {};
      return { id, name, players, values, hasEdits: edits > 0, hasImport, folder, servedAt: servedAt || null };
    });
    if (flags.json) return printJson(worlds);
    const rows = worlds.map(({ id, name, players, values, hasEdits, hasImport, folder, servedAt }) => [
      id,
      String(players),
      String(values),
      [hasEdits && 'edits', hasImport && 'import'].filter(Boolean).join(', ') || '-',
      servedAt ? formatTime(servedAt) : '-',
      name ? JSON.stringify(name) : '-',
      folder ?? '-',
    ]);
    return print(formatColumns([['ID', 'PLAYERS', 'VALUES', 'ALSO', 'LAST SERVED', 'NAME', 'DATS'], ...rows]));
  });
}

/** Those who came through an open door are not let into a world that needs an invite. */
function copyAdmissions({ tables: { admissions } }: Store, from: string, to: string): void {
  for (const { world, accountId, invite } of admissions.all()) {
    const id = `${to} ${accountId}`;
    if (world === from && invite !== null && !admissions.get(id)?.invite)
      admissions.put({ id, world: to, accountId, invite });
  }
}

export async function moveSaves(typedFrom: string, typedTo: string, flags: Flags): Promise<void> {
  const settings = resolveSettings(flags, process.env);
  const summary = await withStore(settings, { alone: true }, async (store) => {
    const [from, to] = [await findSavedWorld(store, typedFrom), await checkTarget(store, typedTo, settings.world.id)];
    if (from.id === to) throw new Refusal(`${to} has these saves already. Name another world to give them to.`);
    const isNew = to !== ISLAND_ID && !(await listWorldIds(store)).includes(to);
    const aside = await store.savedWorlds.move(from, to);
    copyAdmissions(store, from.id, to);
    const parts = [counted(from.players, 'player'), counted(from.values, 'value')];
    if (from.edits > 0) parts.push('the edits');
    if (from.hasImport) parts.push('the import');
    const moved = `Moved ${new Intl.ListFormat('en-GB').format(parts)} from ${from.id} to ${to}.\n`;
    return moved + describeAside(to, aside) + (isNew ? `No world has been served as ${to} yet.\n` : '');
  });
  await print(summary);
}
