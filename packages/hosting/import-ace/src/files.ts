import { closeSync, type Dirent, fstatSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';

/** Where one of these is present, its neighbours hold what a world does not need: spells, recipes, optional extras. */
const WANTED_FOLDERS = [
  /^(?:3-core|patches)$/i,
  /^(?:1 regiondesc|5 housing|6 landblock|9 weenie|b gameevent|z misc)/i,
];

function listFolder(folder: string, seen: Set<string>, files: string[]): void {
  const real = realpathSync(folder);
  if (seen.has(real)) return; // a link back up the tree
  seen.add(real);
  const isFolder = (entry: Dirent): boolean =>
    entry.isSymbolicLink()
      ? statSync(join(folder, entry.name), { throwIfNoEntry: false })?.isDirectory() === true
      : entry.isDirectory();
  // Besides .git, that leaves out what macOS adds to an archive.
  const entries = readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== '__MACOSX')
    .toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const folders = entries.filter(isFolder);
  const wanted = WANTED_FOLDERS.find((pattern) => folders.some(({ name }) => pattern.test(name)));
  for (const { name } of folders) if (wanted?.test(name) !== false) listFolder(join(folder, name), seen, files);
  for (const entry of entries) if (/\.sql$/i.test(entry.name) && !isFolder(entry)) files.push(join(folder, entry.name));
}

/** The SQL files under a folder, in the order in which they apply. A file stands for itself. */
export function listSqlFiles(given: string): string[] {
  const root = resolve(given);
  const files: string[] = [];
  try {
    if (statSync(root).isDirectory()) listFolder(root, new Set(), files);
    else if (/\.sql$/i.test(root)) files.push(root);
  } catch (error) {
    throw new Refusal(`${(error as NodeJS.ErrnoException).path ?? root} ${describeFileError(error)}`);
  }
  if (files.length > 0) return files;
  throw new Refusal(
    `${root} holds no .sql files. Name a checkout of ACE-World-16PY, and unpack it if it is an archive.`,
  );
}

/** Returns a function that reads a file. Its bytes last until the next call: a buffer for each would pile up unfreed. */
export function createFileReader(): (path: string) => Buffer {
  let buffer = Buffer.alloc(0);
  return (path) => {
    let file: number | undefined;
    try {
      file = openSync(path, 'r');
      const { size } = fstatSync(file);
      if (size > buffer.length) buffer = Buffer.allocUnsafeSlow(size);
      let length = 0;
      for (let more = 1; more > 0 && length < size; length += more)
        more = readSync(file, buffer, length, size - length, length);
      return buffer.subarray(0, length);
    } catch (error) {
      throw new Refusal(`${path} ${describeFileError(error)}`);
    } finally {
      if (file !== undefined) closeSync(file);
    }
  };
}
