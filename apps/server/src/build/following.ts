import type { Store } from '@portalspace/store';
import type { Atlas } from '../serve/atlas.ts';
import type { Workshops } from './site.ts';

type Rows = Map<string, string | undefined>;

/**
 * Keeps this node's worlds in step with the edits that the home node saves. Resolves, once they are, with a function
 * that stops it.
 */
export async function followEdits(store: Store, { worlds }: Atlas, workshops: Workshops): Promise<() => void> {
  let early: Map<string, Rows> | undefined = new Map();
  function follow(byWorld: Map<string, Rows>): void {
    for (const [id, rows] of byWorld) if (worlds.has(id) && rows.size > 0) workshops.of(worlds.get(id)!).follow(rows);
  }
  const stop = store.cluster!.feed.onChange(({ edits }) => {
    const byWorld = early ?? new Map<string, Rows>();
    for (const { world, name, json } of edits) byWorld.set(world, (byWorld.get(world) ?? new Map()).set(name, json));
    if (!early) follow(byWorld);
  });
  // Builders may have been at work since the worlds were opened.
  const missed = new Map<string, Rows>();
  for (const { id, editStorage } of worlds.values()) {
    const [then, { rows: now }] = [editStorage.rows, await store.openEdits(id)];
    const names = [...new Set([...then.keys(), ...now.keys()])].filter((name) => then.get(name) !== now.get(name));
    missed.set(id, new Map(names.map((name) => [name, now.get(name)])));
  }
  follow(missed);
  follow(early);
  early = undefined;
  return stop;
}
