import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { OpenedWorld, WorldEntry } from '@portalspace/catalog/node';
import { Refusal } from '@portalspace/common';
import { describeFileError, sha256OfFile } from '@portalspace/common/node';

export const hashFile = (path: string): Promise<string> =>
  sha256OfFile(path).catch((error: unknown) => Promise.reject(new Refusal(`${path} ${describeFileError(error)}`)));

/**
 * A plain server knows ADT tiles and the high-resolution dat by their times, which differ from copy to copy. Nodes must
 * give a map one revision, so they read the bytes. Nothing for any other world. `datsHash` is of the other two dats.
 */
export async function hashLargeMap(
  entry: WorldEntry,
  { dats }: OpenedWorld,
  datsHash: string,
): Promise<string | undefined> {
  const highres = dats?.folder?.files.highres;
  const hash = createHash('sha256').update(datsHash);
  if (highres) hash.update(await hashFile(highres.path));
  else if (entry.type === 'adt') {
    const prefix = entry.map === undefined ? '' : `${entry.map.toLowerCase()}_`;
    const tiles = (await readdir(entry.folder, { recursive: true }))
      .map((path) => ({ path, name: basename(path).toLowerCase() }))
      .filter(({ name }) => name.startsWith(prefix) && name.endsWith('.adt'));
    for (const { path, name } of tiles.toSorted((a, b) => (a.name < b.name ? -1 : 1)))
      hash.update(name + (await hashFile(join(entry.folder, path))));
  } else return undefined;
  return hash.digest('hex').slice(0, 16);
}
