import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** With its symbolic links followed, for as much of it as exists. */
function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

function contains(folder: string, path: string): boolean {
  const inner = relative(folder, path);
  return inner.split(sep)[0] !== '..' && !isAbsolute(inner);
}

/** The full path, unless it leaves the folder, as it is written or through a symbolic link. It need not exist. */
export function resolveInside(folder: string, path: string): string | undefined {
  const full = resolve(folder, path);
  return contains(folder, full) && contains(realPathOf(resolve(folder)), realPathOf(full)) ? full : undefined;
}
