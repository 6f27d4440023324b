// A game's plugins, for the worker that runs an export. Whatever a cart would leave out stays out of it too.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, posix, relative, resolve, sep } from 'node:path';
import { isBlend, ModelCompiler } from '@portalspace/gltf';
import { compileForBrowser, type Entry, findEntries, isSandboxed, readPlugin } from '@portalspace/loader';
import { messageOf, type Script } from '@portalspace/plugin-host';
import { type Manifest, UPLOADS_FOLDER } from '@portalspace/solo/manifest';
import { hasModelExtension } from '@portalspace/space';
import { listUploads, uploadsFolder } from '../build/uploads.ts';
import type { Packing } from '../cart/packing.ts';
import { labelOf, pathInCart } from '../cart/plugins.ts';
import { DIST_FOLDER } from '../installation.ts';
import type { Settings } from '../serve/settings.ts';
import { exportBlend, exportFile, exportModel } from './plugin-files.ts';
import type { SiteFolder } from './site-folder.ts';

const BUILT_IN_FILES = join(DIST_FOLDER, 'plugins');

export const entriesIn = (root: string): Entry[] => (existsSync(root) ? findEntries(root) : []);

/** One refusal names every plugin that needs Node, so that all can be mended before the next try. */
export async function exportScripts(
  site: SiteFolder,
  packing: Packing,
  entries: Entry[],
  root: string,
): Promise<Script[]> {
  const scripts: Script[] = [];
  const faults: string[] = [];
  for (const entry of entries) {
    const path = pathInCart(entry, root);
    const place = { path, folder: posix.dirname(path), files: [] };
    if (isSandboxed(entry.source)) {
      scripts.push({ ...(await readPlugin(entry, root)), ...place });
      continue;
    }
    const code = await compileForBrowser(entry, root).catch((error: unknown) => {
      faults.push(`the plugin ${labelOf(entry, root)} needs Node: ${messageOf(error)}`);
    });
    if (code === undefined) continue;
    scripts.push({ language: 'javascript', code: await site.add(code, '.js'), ...place });
  }
  if (faults.length === 0) return scripts;
  throw packing.refusal(
    `${faults.join('\nAlso, ')}\nAn exported game runs in a browser. To export without a plugin, set it to false in plugin-settings.`,
  );
}

/** By path: `portalspace:island/stories/baker.ink`. */
async function listBuiltInFiles(): Promise<[string, string][]> {
  const found = await readdir(BUILT_IN_FILES, { recursive: true, withFileTypes: true });
  return found
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((file) => [`portalspace:${relative(BUILT_IN_FILES, file).split(sep).join('/')}`, file]);
}

/** The folder of a plugin that is not among `running` stays out. */
export async function exportFiles(
  site: SiteFolder,
  packing: Packing,
  settings: Settings,
  running: Entry[],
): Promise<Manifest['files']> {
  const root = resolve(settings.plugins);
  const folders = entriesIn(root).flatMap(({ folder }) => (folder === root ? [] : [folder]));
  const compiler = new ModelCompiler({ cacheFolder: join(settings.data, 'model-cache') });
  const files: Manifest['files'] = [];
  for (const [path, file] of [...packing.contents, ...(settings.bare ? [] : await listBuiltInFiles())]) {
    // Plugins' code is among the scripts.
    if (typeof file !== 'string' || isSandboxed(file)) continue;
    const folder = folders.find((own) => file.startsWith(own + sep)) ?? root;
    if (folder !== root && !running.some((entry) => entry.folder === folder)) continue;
    const compile = isBlend(path) ? exportBlend : exportModel;
    files.push([
      path,
      await (hasModelExtension(path) ? compile(site, compiler, { folder, path: file }) : exportFile(site, file)),
    ]);
  }
  const folder = uploadsFolder(settings.data);
  for (const { name, path } of await listUploads(settings.data))
    files.push([`${UPLOADS_FOLDER}/${name}`, await exportModel(site, compiler, { folder, path })]);
  return files;
}
