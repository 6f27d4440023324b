import { existsSync } from 'node:fs';
import { readdir, rename } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isWorldId } from '@portalspace/common';
import { type SavedPlayer, SavedPlayers, type SavedValue } from '@portalspace/runtime';
import { importPath } from './folder.ts';
import { IMPORT_SUFFIX, IMPORTS_FOLDER } from './format.ts';
import type { Holdings, RowKind } from './sql/saves-rows.ts';
import type { WorkerLink } from './worker-link.ts';
import { freeWorldId } from './world-ids.ts';

export interface SavedWorld extends Holdings {
  id: string;
  hasImport: boolean;
}

/** A world's saves at one moment. */
export interface WorldSaves {
  ageSeconds: number;
  /** Absent for a player whose account is gone. */
  players: (SavedPlayer & { name: string | undefined })[];
  values: AsyncIterable<SavedValue[]>;
}

/** The store's files: see `Store`. */
interface Files {
  syncFiles(): Promise<void>;
  removeFile(file: string): Promise<void>;
}

/** Saves gather here until all have been read. No world has such an id. */
const STAGING = '.staging';
const NO_CROWD = new Float64Array();

const hasSaves = (world: Holdings | undefined): boolean => world !== undefined && world.players + world.values > 0;

/** What the worlds of a data folder hold. Only the folder's owner may change it, and not while it serves a world. */
export class SavedWorlds {
  readonly #folder: string;
  readonly #link: WorkerLink;
  readonly #listServed: () => string[];
  readonly #files: Files;

  constructor(folder: string, link: WorkerLink, listServed: () => string[], files: Files) {
    this.#folder = folder;
    this.#link = link;
    this.#listServed = listServed;
    this.#files = files;
  }

  /** Those that hold anything, in order of id. */
  async list(): Promise<SavedWorld[]> {
    const holdings = await this.#link.insist('countHoldings');
    const imports = join(this.#folder, IMPORTS_FOLDER);
    const files = existsSync(imports) ? await readdir(imports) : [];
    const imported = files.filter((name) => name.endsWith(IMPORT_SUFFIX)).map((name) => basename(name, IMPORT_SUFFIX));
    return [...new Set([...holdings.keys(), ...imported])]
      .filter(isWorldId)
      .toSorted()
      .map((id) => ({ id, players: 0, values: 0, edits: 0, ...holdings.get(id), hasImport: imported.includes(id) }));
  }

  /**
   * Gives `to` the saves, the edits and the import, as far as `from` has them. Resolves with the id under which those
   * that they replace are kept, if there were any.
   */
  async move(from: SavedWorld, to: string): Promise<string | undefined> {
    const { replaced, aside } = await this.#findReplaced(to);
    const kinds: RowKind[] = [];
    if (hasSaves(from)) kinds.push('saves');
    if (from.edits > 0) kinds.push('edits');
    await this.#link.call('moveRows', kinds, from.id, to, aside);
    if (from.hasImport) {
      if (replaced?.hasImport) await rename(importPath(this.#folder, to), importPath(this.#folder, aside));
      await rename(importPath(this.#folder, from.id), importPath(this.#folder, to));
      await this.#files.syncFiles();
      await this.#files.removeFile(importPath(this.#folder, from.id));
    }
    return (await this.list()).find(({ id }) => id === aside)?.id;
  }

  /** It works beside a server. The saves can be read until `work` has finished. */
  async read(world: string, work: (saves: WorldSaves) => Promise<void>): Promise<void> {
    await this.#link.call('holdSnapshot', true);
    try {
      const loaded = await this.#link.call('loadWorld', world);
      const names = await this.#link.call('loadPlayerNames', world);
      const latest = new SavedPlayers(loaded);
      const players = loaded.players
        .map((player) => ({ ...player, place: latest.placeOf(player.key), name: names.get(player.key) }))
        .toSorted((a, b) => a.id - b.id);
      await work({ ageSeconds: loaded.ageSeconds, players, values: this.#pagesOf(world) });
    } finally {
      await this.#link.call('holdSnapshot', false);
    }
  }

  /**
   * Replaces a world's saves with the values, and with what `finish` gives once those have all been read. If either
   * throws, nothing changes. Resolves with the id under which the former saves are kept, if there were any.
   */
  async replace(
    world: string,
    values: AsyncIterable<SavedValue[]>,
    finish: () => Promise<{ ageSeconds: number; players: SavedPlayer[] }>,
  ): Promise<string | undefined> {
    const stage = (ageSeconds: number, players: SavedPlayer[], page: SavedValue[]): Promise<void> =>
      this.#link.call('writeWorld', STAGING, { ageSeconds, players, crowd: NO_CROWD, values: page });
    await this.#link.call('dropSaves', STAGING);
    try {
      for await (const page of values) await stage(0, [], page);
      const { ageSeconds, players } = await finish();
      await stage(ageSeconds, players, []);
    } catch (error) {
      await this.#link.call('dropSaves', STAGING);
      throw error;
    }
    const { replaced, aside } = await this.#findReplaced(world);
    await this.#link.call('moveRows', ['saves'], STAGING, world, aside);
    return hasSaves(replaced) ? aside : undefined;
  }

  async #findReplaced(world: string): Promise<{ replaced: SavedWorld | undefined; aside: string }> {
    const worlds = await this.list();
    const taken = [...worlds.map(({ id }) => id), ...this.#listServed()];
    return {
      replaced: worlds.find(({ id }) => id === world),
      aside: freeWorldId(`${world}-replaced`, [...taken, world]),
    };
  }

  async *#pagesOf(world: string): AsyncGenerator<SavedValue[]> {
    let page = await this.#link.call('loadValuesAfter', world, { playerId: -1, plugin: '', key: '' });
    for (; page.length > 0; page = await this.#link.call('loadValuesAfter', world, page.at(-1)!)) yield page;
  }
}
