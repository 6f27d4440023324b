// Brings what a plugin has stored up to its version, which is the number of its `migrations`.
import { type Instance, type Journal, messageOf } from '@portalspace/plugin-host';
import type { Migration, Values } from '@portalspace/sdk';
import type { Engine } from './engine.ts';

interface Needs {
  engine: Pick<Engine, 'storageOf' | 'records' | 'encodeValue'>;
  journal: Journal;
}

/** One set of values, which has a version of its own. */
interface Shelf {
  part: keyof Migration;
  stored: Values;
  /** Has the set's version, unless that is 0. */
  stamps: Values;
  isWritable(): boolean;
}

/** By key, as JSON. */
type Contents = Map<string, string>;

const VERSION = 'version';
/** The highest version that any of the plugin's sets has reached. */
const HIGHEST = 'highest';

const contentsOf = (values: Values): Contents =>
  new Map(values.keys().map((key) => [key, JSON.stringify(values.get(key))]));

function replaceContents(values: Values, contents: Contents): void {
  for (const key of values.keys()) if (!contents.has(key)) values.delete(key);
  for (const [key, json] of contents) values.set(key, JSON.parse(json));
}

/**
 * A set is migrated when it is first used, since a game may have far more players than are ever here. Until it can be
 * changed, as while the plugin's previous version still runs or another world holds the player, a copy is migrated.
 */
export class Migrations {
  readonly #needs: Needs;
  readonly #plugin: Instance;
  readonly #steps: readonly Migration[];
  /** No plugin's name has a slash. Saved games depend on this one. */
  readonly #stampsName: string;

  constructor(needs: Needs, plugin: Instance) {
    this.#needs = needs;
    this.#plugin = plugin;
    this.#steps = plugin.candidate.plugin.migrations ?? [];
    this.#stampsName = `${plugin.name}/version`;
  }

  /** The world's values as this version knows them, or with an id a player's. */
  of(stored: Values, playerId: number): Values {
    const { engine } = this.#needs;
    const stamps = engine.storageOf(this.#stampsName);
    if (playerId === 0) return this.#upToDate({ part: 'world', stored, stamps, isWritable: () => true });
    const isWritable = (): boolean => engine.records.holds(playerId);
    return this.#upToDate({ part: 'player', stored, stamps: stamps.forPlayer({ id: playerId }), isWritable });
  }

  /** The values for the whole game. */
  ofGame(): Values {
    const { records } = this.#needs.engine;
    const stored = records.valuesOf(this.#plugin.name);
    return this.#upToDate({
      part: 'game',
      stored,
      stamps: this.#gameStamps(),
      isWritable: () => records.keepsValues(),
    });
  }

  /** Throws unless this version can read what is stored, so that the one before keeps running. */
  rehearse(playerIds: Iterable<number>): void {
    this.#refuseLater(this.#gameStamps().get<number>(HIGHEST) ?? 0);
    if (this.#steps.length === 0) return;
    const stored = this.#needs.engine.storageOf(this.#plugin.name);
    const players = Array.from(playerIds, (id) => this.of(stored.forPlayer({ id }), id));
    for (const values of [this.of(stored, 0), this.ofGame(), ...players]) values.keys();
  }

  #gameStamps(): Values {
    return this.#needs.engine.records.valuesOf(this.#stampsName);
  }

  #refuseLater(version: number): void {
    if (version <= this.#steps.length) return;
    throw new Error(
      `The values of ${this.#plugin.name} are stored at version ${version}, and it has only ${this.#steps.length} migrations. ` +
        'Put its later version or its migrations back, or restore a backup from before the upgrade.',
    );
  }

  #valuesIn(contents: Contents, stored: Values): Values {
    return {
      get: <T>(key: string) => (contents.has(key) ? (JSON.parse(contents.get(key)!) as T) : undefined),
      set: (key, value) => void contents.set(key, this.#needs.engine.encodeValue(key, value)),
      delete: (key) => contents.delete(key),
      keys: (prefix = '') => [...contents.keys()].filter((key) => key.startsWith(prefix)).toSorted(),
      flush: () => stored.flush(),
    };
  }

  /** An empty set has nothing to migrate. */
  #migrateCopy({ part, stored }: Shelf, from: number): Contents {
    const contents = contentsOf(stored);
    for (let index = from; index < this.#steps.length && contents.size > 0; index++) {
      try {
        const result: unknown = this.#steps[index][part]?.(this.#valuesIn(contents, stored));
        if (result instanceof Promise) throw new TypeError('A migration cannot await.');
      } catch (cause) {
        const what = `migrations[${index}].${part} of ${this.#plugin.name}`;
        throw new Error(`${what} failed, and the values are as they were: ${messageOf(cause)}`, { cause });
      }
    }
    return contents;
  }

  /** The values and their version change in one tick, so they reach the disk together. */
  #migrate(shelf: Shelf, from: number): void {
    const [{ stored, stamps }, game, version] = [shelf, this.#gameStamps(), this.#steps.length];
    const [before, after, highest] = [
      contentsOf(stored),
      this.#migrateCopy(shelf, from),
      game.get<number>(HIGHEST) ?? 0,
    ];
    const undo = (): void => {
      replaceContents(stored, before);
      stamps.set(VERSION, from);
      game.set(HIGHEST, highest);
    };
    // A transaction does not undo changes to the game's values, so it must not undo what they build on.
    if (shelf.part !== 'game') {
      this.#needs.journal.record(undo);
      if (this.#plugin.state === 'starting') this.#plugin.draft.push({ undo });
    }
    try {
      replaceContents(stored, after);
    } catch (error) {
      undo();
      throw error;
    }
    stamps.set(VERSION, version);
    game.set(HIGHEST, Math.max(highest, version));
  }

  #upToDate(shelf: Shelf): Values {
    const { stored, stamps } = shelf;
    let copy: Values | undefined;
    const current = (purpose: 'read' | 'write'): Values => {
      const version = stamps.get<number>(VERSION) ?? 0;
      if (version === this.#steps.length) return stored;
      this.#refuseLater(version);
      const isDue = purpose === 'write' || (this.#plugin.state === 'running' && stored.keys().length > 0);
      if (isDue && shelf.isWritable()) this.#migrate(shelf, version);
      if (purpose === 'write' || (isDue && shelf.isWritable())) return stored;
      // Others may change the values as soon as the code that is running ends.
      if (!copy) queueMicrotask(() => (copy = undefined));
      return (copy ??= this.#valuesIn(this.#migrateCopy(shelf, version), stored));
    };
    return {
      get: (key) => current('read').get(key),
      set: (key, value) => current('write').set(key, value),
      delete: (key) => current('write').delete(key),
      keys: (prefix) => current('read').keys(prefix),
      flush: () => stored.flush(),
    };
  }
}
