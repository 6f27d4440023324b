// `saves export` and `saves import`.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { type Accounts, ACCOUNTS_MAX } from '@portalspace/accounts';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { openWorld } from '@portalspace/dats/node';
import { foldName, tidyName } from '@portalspace/protocol';
import type { SavedPlayer } from '@portalspace/runtime';
import {
  formatSaves,
  ISLAND_ID,
  type PlayerLine,
  SAVES_FORMAT,
  SAVES_LINE_LENGTH_MAX,
  SavesReader,
  type Store,
} from '@portalspace/store';
import { identifyWorld, rememberWorld } from '../serve/known-worlds.ts';
import { type Flags, resolveSettings } from '../serve/settings.ts';
import { untilSaved, withStore } from './data-folder.ts';
import { openCommunity } from './desk.ts';
import { inputLines } from './input-lines.ts';
import { counted, print, replaceFile } from './output.ts';
import { checkTarget, describeAside, findSavedWorld, listWorldIds } from './saves.ts';

/** The world of `--world`, or the one that `serve` would open, or else the only one. */
async function chooseWorld(store: Store, flags: Flags): Promise<string> {
  if (typeof flags.world === 'string') return flags.world;
  const {
    data,
    world: { id, entry },
  } = resolveSettings(flags, process.env);
  if (id !== undefined) return id;
  if (entry.type === 'dats') {
    const { dats } = await openWorld(entry.folder);
    const known = await identifyWorld(store, data, { dats }).finally(() => dats.close());
    rememberWorld(store, known);
    return known.world;
  }
  const ids = await listWorldIds(store);
  if (ids.length === 0 || ids.includes(ISLAND_ID)) return ISLAND_ID;
  if (ids.length === 1) return ids[0];
  throw new Refusal(`Choose a world with --world: ${ids.join(', ')}.`);
}

async function* linesOf(path: string): AsyncGenerator<string[]> {
  try {
    yield* inputLines(createReadStream(path), { lengthMax: SAVES_LINE_LENGTH_MAX, fatal: true });
  } catch (error) {
    throw new Refusal(`${path} ${error instanceof TypeError ? 'is not saved as UTF-8.' : describeFileError(error)}`);
  }
}

async function holdsSaves(path: string): Promise<boolean> {
  for await (const lines of linesOf(path)) if (lines.length > 0) return lines.join().includes(SAVES_FORMAT);
  return false;
}

/** It replaces an earlier export, and no other file. */
export async function exportSaves(file: string, flags: Flags): Promise<void> {
  const path = resolve(file);
  if ((await stat(path).catch(() => undefined))?.size && !(await holdsSaves(path).catch(() => false)))
    throw new Refusal(`${path} exists and is not a file of saves, so it was left alone. Choose another name.`);
  const summary = await withStore(resolveSettings(flags, process.env), {}, async (store) => {
    const { id, players, values, edits } = await findSavedWorld(store, await chooseWorld(store, flags));
    await store.savedWorlds.read(id, (saves) => replaceFile(path, formatSaves(id, saves)));
    const hint = edits > 0 ? 'What builders have made is not in it: "portalspace edits export" writes that.\n' : '';
    return `Exported ${counted(players, 'player')} and ${counted(values, 'value')} of ${id} to ${path}\n${hint}`;
  });
  await print(summary);
}

/**
 * A player is the account with their id, or else the one with their name, or else a new one. No account is made until
 * every line has been found good.
 */
function matchAccounts(
  accounts: Accounts,
  lines: PlayerLine[],
  path: string,
): { players: SavedPlayer[]; made: number } {
  const claimed = new Map<string, number>();
  const names = lines.map(({ account: id, name: typed, line }) => {
    const name = accounts.byId(id)?.name ?? tidyName(typed ?? '');
    if (name === undefined)
      throw new Refusal(`${path}, line ${line}: this player needs a name that a player may have.`);
    const earlier = claimed.get(foldName(name));
    if (earlier) throw new Refusal(`${path}, line ${line}: ${name} is the player of line ${earlier} too.`);
    claimed.set(foldName(name), line);
    return name;
  });
  const made = names.filter((name) => !accounts.byName(name)).length;
  if (accounts.all().length + made > ACCOUNTS_MAX)
    throw new Refusal(`${path} has ${counted(made, 'new player')}, and a server may have ${ACCOUNTS_MAX} accounts.`);
  const players = lines.map(({ player: id, at: place, in: lastWorld }, at) => ({
    key: accounts.reserve(names[at])!.id,
    id,
    place: place ?? undefined,
    lastWorld,
  }));
  return { players, made };
}

export async function importSaves(file: string, flags: Flags): Promise<void> {
  const path = resolve(file);
  if (!(await holdsSaves(path))) throw new Refusal(`${path} is not a file that "portalspace saves export" wrote.`);
  const settings = resolveSettings(flags, process.env);
  const summary = await withStore(settings, { alone: true, creates: true }, async (store) => {
    const chosen = await chooseWorld(store, flags);
    const world = await checkTarget(store, chosen, settings.world.id);
    const reader = new SavesReader(path);
    let hint = '';
    const aside = await store.savedWorlds.replace(world, reader.readValues(linesOf(path)), async () => {
      const { players, made } = matchAccounts(
        openCommunity(store, settings).accounts,
        [...reader.players.values()],
        path,
      );
      if (made > 0)
        hint = `${counted(made, 'account')} had to be made. "portalspace user reset NAME" prints a link that signs one in.\n`;
      await untilSaved(store);
      return { ageSeconds: reader.ageSeconds, players };
    });
    const counts = `${counted(reader.players.size, 'player')} and ${counted(reader.valueCount, 'value')}`;
    return `Imported ${counts} into ${world}.\n${describeAside(world, aside)}${hint}`;
  });
  await print(summary);
}
