import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { builtFile } from '@portalspace/common/node';

/** This file runs from the sources and from the bundle, which lie at different depths. */
function findRoot(folder: string): string {
  if (existsSync(join(folder, 'bin', 'portalspace.mjs'))) return folder;
  if (dirname(folder) === folder) throw new Error('This copy of Portalspace is incomplete. Install it again.');
  return findRoot(dirname(folder));
}

export const INSTALLATION_FOLDER = findRoot(dirname(fileURLToPath(import.meta.url)));

const manifest = JSON.parse(readFileSync(join(INSTALLATION_FOLDER, 'package.json'), 'utf8')) as {
  version: string;
  exports: Record<string, string | { types: string; default: string }>;
};

export const VERSION = manifest.version;
/** By specifier, such as `portalspace/testing`: the files of its code and its types. */
export const PUBLIC_MODULES = new Map<string, { code: string; types: string }>();
for (const [subpath, files] of Object.entries(manifest.exports)) {
  if (typeof files === 'string') continue;
  const [code, types] = [files.default, files.types].map((file) => join(INSTALLATION_FOLDER, file));
  PUBLIC_MODULES.set(subpath.replace('.', 'portalspace'), { code, types });
}
/** What the build made: `node/` for the server, `web/` for the browser. */
export const DIST_FOLDER = join(INSTALLATION_FOLDER, 'dist');
export const MAP_WORKER = builtFile('map-worker.js');
export const STORE_WORKER = builtFile('store-worker.js');
