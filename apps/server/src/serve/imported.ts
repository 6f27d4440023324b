// What `import ace` has brought in, as a running server sees it.
import type { Logger } from '@portalspace/common';
import { signatureOf } from '@portalspace/common/node';
import { openImport } from '@portalspace/import-ace';
import { watchFiles } from '@portalspace/loader';
import type { PlacementSource } from '@portalspace/runtime';
import type { Place } from '@portalspace/space';

type Places = ReadonlyMap<string, Place>;

export interface Imported {
  /** Whether anything had been imported when the server started. */
  exists: boolean;
  placements: PlacementSource;
  /** The world's own named places, and then the imported ones. */
  places: Places;
  /** What `places` would be if these were the world's own. */
  placesBeside(own: Places): Promise<Places>;
  /** The world's own places have changed. */
  renewOwn(own: Places): Promise<unknown>;
  /** Takes up each new import and then calls `onChange`, until the returned function is called. */
  watch(onChange: () => void): () => void;
}

function combine(own: Places, imported: Iterable<[string, Place]> = []): Places {
  const taken = new Set([...own.keys()].map((name) => name.toLowerCase()));
  return new Map([...own, ...[...imported].filter(([name]) => !taken.has(name.toLowerCase()))]);
}

export async function openImported(path: string, own: Places, log: Logger): Promise<Imported> {
  const known = signatureOf(path);
  const file = openImport(path);
  const places = new Map<string, Place>();
  const report = (error: Error): void => log.error({}, error.message);

  async function readPlaces(): Promise<boolean> {
    const imported = await file.places();
    places.clear();
    for (const [name, place] of combine(own, imported)) places.set(name, place);
    return imported !== undefined;
  }

  return {
    exists: await readPlaces(),
    places,
    placements: { load: (landblock) => file.load(landblock).catch((error: Error) => (report(error), [])) },
    placesBeside: async (next) => combine(next, await file.places()),
    renewOwn(next) {
      own = next;
      return readPlaces();
    },
    watch(onChange) {
      async function takeUp(): Promise<void> {
        const exists = await readPlaces();
        log.info({ file: path }, exists ? 'A new import is in place' : 'The import has been removed');
        onChange();
      }
      return watchFiles({
        paths: [path],
        signature: () => signatureOf(path),
        known,
        onChange: () => void takeUp().catch(report),
      });
    },
  };
}
