import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { builtFile, resolveInside } from '@portalspace/common/node';

const BUILT_IN = /^portalspace:(\w+)$/;

/** Short, and safe in a URL. */
export const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

/**
 * A built-in plugin knows no disk, and names its folder as `portalspace:island`. In a checkout that is its sources, so
 * that saving a story there reloads it. An installed package has only the build's copy.
 */
export function folderOnDisk(folder: string): string {
  const name = BUILT_IN.exec(folder)?.[1];
  if (name === undefined) return folder;
  const sources = fileURLToPath(builtFile(`../../packages/game/rules/src/${name}`));
  return existsSync(sources) ? sources : fileURLToPath(builtFile(`../plugins/${name}`));
}

export function pathIn(folder: string, path: string): string {
  const full = resolveInside(folder, path);
  if (full !== undefined) return full;
  throw new Error(`"${path}" is outside the plugin's folder.`);
}
