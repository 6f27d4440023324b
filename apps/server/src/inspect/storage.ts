import { Refusal } from '@portalspace/common';
import type { Page, StoredRow } from '@portalspace/protocol';
import type { Runtime } from '@portalspace/runtime';
import type { Values } from '@portalspace/sdk';

const ROWS_PER_PAGE = 50;
const PREVIEW_LENGTH = 120;

/** Whose values: the world's, the game's, or those of the player with this name. */
export interface Holder {
  scope: 'world' | 'game' | 'player';
  player: string;
}

/** Returns a function that gives a plugin's values. */
function shelfOf({ saves }: Runtime, { scope, player }: Holder): (plugin: string) => Values {
  if (scope === 'world') return (plugin) => saves.storageOf(plugin);
  if (scope === 'game') return (plugin) => saves.records.valuesOf(plugin);
  const found = saves.records.players().find(({ name }) => name.toLowerCase() === player.trim().toLowerCase());
  if (!found) throw new Refusal(`Nobody called ${JSON.stringify(player)} has played this game.`);
  return (plugin) => saves.storageOf(plugin).forPlayer(found);
}

export function readStored(runtime: Runtime, holder: Holder, plugin: string, key: string): unknown {
  const value = shelfOf(runtime, holder)(plugin).get(key);
  if (value === undefined) throw new Refusal('That value has been deleted.');
  const redact = (_key: string, held: unknown): unknown =>
    typeof held === 'string' ? runtime.plugins.inspection.redact(held) : held;
  return JSON.parse(JSON.stringify(value), redact);
}

/** One page of the values that the plugins which have loaded keep, by plugin and key. */
export function listStored(runtime: Runtime, holder: Holder, search: string, first: number): Page<StoredRow> {
  const valuesOf = shelfOf(runtime, holder);
  const wanted = search.trim().toLowerCase();
  const names = [...new Set(runtime.plugins.host.names)].toSorted();
  const found = names
    .flatMap((name) => (holder.scope === 'world' ? [name, `${name}/entities`] : [name]))
    .flatMap((plugin) => Array.from(valuesOf(plugin).keys(), (key) => ({ plugin, key })))
    .filter(({ plugin, key }) => `${plugin} ${key}`.toLowerCase().includes(wanted));
  const rows = found.slice(first, first + ROWS_PER_PAGE).map(({ plugin, key }) => {
    const json = runtime.plugins.inspection.redact(JSON.stringify(valuesOf(plugin).get(key)));
    return { plugin, key, preview: json.slice(0, PREVIEW_LENGTH), length: json.length };
  });
  return { rows, count: found.length };
}
