// What a cart holds of a plugins folder.
import { existsSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join, posix, relative, sep } from 'node:path';
import { Refusal } from '@portalspace/common';
import { resolveInside } from '@portalspace/common/node';
import {
  compileToShare,
  type Entry,
  FENNEL_FILE,
  findEntries,
  findFennel,
  isSandboxed,
  readPlugin,
} from '@portalspace/loader';
import { messageOf } from '@portalspace/plugin-host';
import type { Plugin } from '@portalspace/sdk';
import { serverScripting } from '../plugins/start.ts';
import type { Packing } from './packing.ts';

export const PLUGINS_PATH = 'plugins';

const SCRIPT = /\.[cm]?[jt]s$/i;
/** What only the author needs. Hidden files are here since `.env`, `.npmrc` and `.git` are. */
const FOR_THE_AUTHOR =
  /^[.#~]|~$|^node_modules$|\.(?:d|test|spec|config)\.(?:[cm]?[jt]s|lua|fnl)$|^(?:[jt]sconfig.*|package(?:-lock)?)\.json$|^(?:pnpm-lock\.yaml|yarn\.lock)$|\.blend\d+$/i;
/** Keys, databases, backups and logs. */
const PRIVATE =
  /\.(?:env|pem|key|p12|pfx|db|sqlite3?|backup|log|cart)(?:-wal|-shm)?$|^id_(?:rsa|ecdsa|ed25519)$|^(?:secrets?|credentials?)(?:\.|$)/i;

interface Walk {
  packing: Packing;
  /** Links may lead anywhere in here. */
  reach: string[];
  /** Scripts that are in a bundle already. */
  bundled: ReadonlySet<string>;
}

/** `above` holds the real paths of the folders on the way down, since a link may lead back up. */
async function addFolder(walk: Walk, folder: string, into: string, above: string[] = []): Promise<void> {
  const { packing, reach, bundled } = walk;
  const real = await realpath(folder);
  if (above.includes(real)) return;
  for (const name of await readdir(folder)) {
    const [path, target] = [join(folder, name), posix.join(into, name)];
    if (FOR_THE_AUTHOR.test(name) || packing.has(target)) continue;
    if (!existsSync(path) || !reach.some((root) => resolveInside(root, path)))
      packing.leaveOut(path, "it is a link to something outside the game's folder");
    else if (PRIVATE.test(name) || packing.isData(path)) packing.leaveOut(path, "it may hold secrets or players' data");
    else if ((await stat(path)).isDirectory()) await addFolder(walk, path, target, [...above, real]);
    else if (!SCRIPT.test(name) || !bundled.has(await realpath(path))) packing.add(target, path);
  }
}

/** What a plugin imports becomes part of its module, so it cannot be left out. */
function refusePrivateImports(packing: Packing, { source }: Entry, files: readonly string[]): void {
  const isPrivate = (name: string): boolean => PRIVATE.test(name) || /^\.env\b/i.test(name);
  const found = files.find((file) => basename(file) !== basename(source) && isPrivate(basename(file)));
  if (found === undefined) return;
  throw packing.refusal(
    `a plugin imports ${found}, which may hold secrets. ` +
      'Give a plugin its secrets in plugin-settings. If the file has none, rename it.',
  );
}

export const labelOf = ({ source, folder }: Entry, root: string): string => basename(folder === root ? source : folder);

/** A package takes its place among the other plugins. */
export function pathInCart({ source, specifier }: Entry, root: string): string {
  if (source === specifier) return posix.join(PLUGINS_PATH, ...relative(root, source).split(sep));
  return posix.join(PLUGINS_PATH, specifier.replace('@', '').replace('/', '-'), 'index.js');
}

/**
 * A JavaScript plugin goes in as one module with all that it imports, so that nobody has to install anything. Scripts and
 * the folder's other files go in as they are. Returns the plugins in the order of their entries, whose top levels have been run.
 */
export async function packPlugins(packing: Packing, root: string): Promise<Plugin[]> {
  if (!existsSync(root)) return [];
  const entries = findEntries(root);
  const plugins: Plugin[] = [];
  const bundled = new Set<string>();
  let hasFennel = false;
  for (const entry of entries) {
    try {
      const script = await readPlugin(entry, root);
      const engine = serverScripting.engines.find(({ language }) => language === script.language)!;
      await engine.prepare?.();
      const evaluation = engine.load(script).evaluate!();
      evaluation.stop();
      plugins.push(evaluation.plugin);
      refusePrivateImports(packing, entry, script.files);
      hasFennel ||= script.files.some((file) => /\.fnl$/i.test(file));
      if (isSandboxed(entry.source)) continue;
      for (const file of script.files) bundled.add(await realpath(file));
      packing.add(pathInCart(entry, root), Buffer.from(await compileToShare(entry, root)));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw packing.refusal(`the plugin ${labelOf(entry, root)} does not load: ${messageOf(error)}`);
    }
  }
  // It may be the system's, which whoever is given the cart may not have.
  if (hasFennel) packing.add(posix.join(PLUGINS_PATH, FENNEL_FILE), Buffer.from((await findFennel(root))!));
  const folders = await Promise.all([root, ...entries.map(({ folder }) => folder)].map((folder) => realpath(folder)));
  const walk = {
    packing,
    reach: [packing.gameFolder, root, ...entries.map(({ folder }) => folder), ...folders],
    bundled,
  };
  for (const entry of entries)
    if (entry.source !== entry.specifier) await addFolder(walk, entry.folder, posix.dirname(pathInCart(entry, root)));
  await addFolder(walk, root, PLUGINS_PATH);
  return plugins;
}
