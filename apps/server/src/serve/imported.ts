// What `import ace` has brought in, as a running server sees it.
import { unwatchFile, watchFile } from 'node:fs';
import type { Logger } from '@portalspace/common';
import { openImport } from '@portalspace/import-ace';
import type { PlacementSource } from '@portalspace/runtime';
import type { Place } from '@portalspace/space';

export interface Imported {
  /** Whether anything had been imported when the server started. */
  exists: boolean;
  placements: PlacementSource;
  /** The world's own named places, and then the imported ones. */
  places: ReadonlyMap<string, Place>;
  /** Takes up each new import and then calls `onChange`, until the returned function is called. */
  watch(onChange: () => void): () => void;
}

const WATCH_PERIOD_MS = 1000;

export async function openImported(path: string, own: ReadonlyMap<string, Place>, log: Logger): Promise<Imported> {
  const file = openImport(path);
  const taken = new Set([...own.keys()].map((name) => name.toLowerCase()));
  const places = new Map<string, Place>();
  const report = (error: Error): void => log.error({}, error.message);

  async function readPlaces(): Promise<boolean> {
    const imported = await file.places();
    places.clear();
    for (const [name, place] of own) places.set(name, place);
    for (const [name, place] of imported ?? []) if (!taken.has(name.toLowerCase())) places.set(name, place);
    return imported !== undefined;
  }

  return {
    exists: await readPlaces(),
    places,
    placements: { load: (landblock) => file.load(landblock).catch((error: Error) => (report(error), [])) },
    watch(onChange) {
      async function takeUp(): Promise<void> {
        const exists = await readPlaces();
        log.info({ file: path }, exists ? 'A new import is in place' : 'The import has been removed');
        onChange();
      }
      // A file that does not exist is reported once at the start, with every time 0.
      watchFile(path, { interval: WATCH_PERIOD_MS, persistent: false }, (now, before) => {
        if (now.mtimeMs !== before.mtimeMs) takeUp().catch(report);
      });
      return () => unwatchFile(path);
    },
  };
}
