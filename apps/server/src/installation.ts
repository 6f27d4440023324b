import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** This file runs from the sources and from the bundle, which lie at different depths. */
function findRoot(folder: string): string {
  if (existsSync(join(folder, 'bin', 'portalspace.mjs'))) return folder;
  if (dirname(folder) === folder) throw new Error('This copy of Portalspace is incomplete. Install it again.');
  return findRoot(dirname(folder));
}

const root = findRoot(dirname(fileURLToPath(import.meta.url)));

export const VERSION = (JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as { version: string }).version;
/** What the build made: `node/` for the server, `web/` for the browser. */
export const DIST_FOLDER = join(root, 'dist');
export const STORE_WORKER = pathToFileURL(join(DIST_FOLDER, 'node', 'store-worker.js'));
