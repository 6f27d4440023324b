import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/**
 * Where a built-in plugin's own files are. This code runs from its source, or from dist/node. In a checkout the sources
 * come first even then, so that saving a story there reloads it; an installed package has only the build's copy.
 */
export function folderOf(name: string): string {
  const folders = [`./${name}`, `../../packages/game/rules/src/${name}`, `../plugins/${name}`];
  const paths = folders.map((folder) => fileURLToPath(new URL(folder, import.meta.url)));
  return paths.find((path) => existsSync(path)) ?? paths[0];
}
