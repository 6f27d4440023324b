// A game's saves, held in memory and written through to the browser's store.
import { foldName } from '@portalspace/protocol';
import {
  createMemoryStorage,
  type GameStorage,
  type ListedWorld,
  type Save,
  type SavedPlayer,
  type SavedValue,
  type WorldStorage,
} from '@portalspace/runtime';
import { openRows, type Rows, type RowsListener } from './rows.ts';

interface Person {
  key: string;
  name: string;
  /** How many came before. */
  number: number;
}

type Row =
  /** The world under which the players are kept, which is the first that the game had. */
  | { kind: 'home'; world: string }
  | ({ kind: 'person' } & Person)
  | ({ kind: 'clock'; world: string } & Pick<Save, 'ageSeconds' | 'crowd'>)
  | { kind: 'player'; world: string; player: SavedPlayer }
  | { kind: 'value'; world: string; value: SavedValue };

export interface BrowserSaves {
  storage: GameStorage;
  /** Whoever has this name in any letter case, or else a newcomer. */
  enrol(this: void, name: string): Person;
  close(): void;
}

const keyOf = (...parts: (string | number)[]): string => JSON.stringify(parts);

function openWorld(rows: Rows<Row>, world: string): WorldStorage {
  const own = rows.loaded.filter((row) => 'world' in row && row.world === world);
  const { ageSeconds = 0, crowd = new Float64Array() } = own.find((row) => row.kind === 'clock') ?? {};
  const memory = createMemoryStorage();
  void memory.commit({
    ageSeconds,
    crowd,
    players: own.flatMap((row) => (row.kind === 'player' ? [row.player] : [])),
    values: own.flatMap((row) => (row.kind === 'value' ? [row.value] : [])),
  });
  return {
    ...memory,
    commit(changes) {
      void memory.commit(changes);
      rows.put(keyOf('clock', world), { kind: 'clock', world, ageSeconds: changes.ageSeconds, crowd: changes.crowd });
      for (const player of changes.players)
        rows.put(keyOf('player', world, player.key), { kind: 'player', world, player });
      for (const value of changes.values) {
        const key = keyOf('value', world, value.playerId, value.plugin, value.key);
        rows.put(key, value.json === undefined ? undefined : { kind: 'value', world, value });
      }
      return rows.saved();
    },
  };
}

export async function openBrowserSaves(
  name: string,
  worlds: readonly ListedWorld[],
  listener: RowsListener,
): Promise<BrowserSaves> {
  const rows = await openRows<Row>(name, listener);
  const home = rows.loaded.find((row) => row.kind === 'home')?.world ?? worlds[0].id;
  rows.put(keyOf('home'), { kind: 'home', world: home });
  const people = new Map(
    rows.loaded.flatMap((row): [string, Person][] => (row.kind === 'person' ? [[row.key, row]] : [])),
  );
  const ids = new Set([home, ...worlds.map(({ id }) => id)]);
  return {
    storage: {
      home,
      worlds: new Map(Array.from(ids, (id) => [id, openWorld(rows, id)])),
      nameOf: (key) => people.get(key)?.name,
    },
    enrol(typed) {
      const key = foldName(typed);
      const person = people.get(key) ?? { key, name: typed, number: people.size };
      people.set(key, person);
      rows.put(keyOf('person', key), { kind: 'person', ...person });
      return person;
    },
    close: () => rows.close(),
  };
}
