import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseUnbakedHeights, UNBAKED_FILE_NAME, type UnbakedHeights } from '@portalspace/edits';
import type { DatFolder } from '@portalspace/dats/node';

/** Only baked dats have them. */
export async function readUnbakedHeights(dats: DatFolder): Promise<UnbakedHeights | undefined> {
  const path = join(dats.path, UNBAKED_FILE_NAME);
  return existsSync(path) ? parseUnbakedHeights(await readFile(path, 'utf8'), path) : undefined;
}
