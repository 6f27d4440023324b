import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, posix, relative, sep } from 'node:path';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { ASSETS_PATH, SOLO_ATTRIBUTE } from '@portalspace/protocol';

export const PAGE_FILE = 'index.html';
/** All that an export puts at the top of its folder. Anything else there, such as `.git` or `CNAME`, is left alone. */
const OWN_NAMES = ['app', ASSETS_PATH, 'face', 'licences.md', PAGE_FILE];
/** The paths that an export has written, by which the next one tells them from files that someone has added. */
const LIST_FILE = `${ASSETS_PATH}/exported.txt`;
const LEFT_BY_A_FILE_MANAGER = new Set(['.DS_Store', 'Thumbs.db', 'desktop.ini']);

/** A file that replacing the earlier export would delete, and that the export did not write. */
async function findAddedFile(folder: string): Promise<string | undefined> {
  const list = await readFile(join(folder, LIST_FILE), 'utf8').catch(() => '');
  const written = new Set([LIST_FILE, ...list.split(/\r?\n/)]);
  for (const own of OWN_NAMES) {
    const found = await readdir(join(folder, own), { recursive: true, withFileTypes: true }).catch(() => []);
    const added = found
      .filter((entry) => !entry.isDirectory() && !LEFT_BY_A_FILE_MANAGER.has(entry.name))
      .map(({ parentPath, name }) => relative(folder, join(parentPath, name)).split(sep).join('/'))
      .find((path) => !written.has(path));
    if (added !== undefined) return added;
  }
  return undefined;
}

async function refuseToOverwrite(folder: string): Promise<void> {
  const taken = (await readdir(folder)).filter((name) => OWN_NAMES.includes(name));
  const page = await readFile(join(folder, PAGE_FILE), 'utf8').catch(() => '');
  if (taken.length > 0 && !page.includes(`${SOLO_ATTRIBUTE}=`))
    throw new Refusal(`${folder} has ${taken.join(' and ')} of its own, so it was left alone. Choose another folder.`);
  const added = await findAddedFile(folder);
  if (added !== undefined)
    throw new Refusal(
      `${folder} was left alone, since a new export would delete ${added}, which the last one did not write. ` +
        'Move that file, or choose another folder.',
    );
}

/** The folder of an export. What is written replaces an earlier export only once it is whole. */
export class SiteFolder {
  bytes = 0;
  readonly #written: string[] = [];
  readonly #folder: string;
  readonly #staging: string;
  /** The outermost folder that was made for it. */
  readonly #made: string | undefined;

  private constructor(folder: string, staging: string, made: string | undefined) {
    this.#folder = folder;
    this.#staging = staging;
    this.#made = made;
  }

  static async open(folder: string): Promise<SiteFolder> {
    try {
      const made = await mkdir(folder, { recursive: true });
      await refuseToOverwrite(folder);
      return new SiteFolder(folder, await mkdtemp(join(folder, '.exporting-')), made);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const isFile = (error as NodeJS.ErrnoException).code === 'EEXIST';
      throw new Refusal(`${folder} ${isFile ? 'is a file. Give --out a folder.' : describeFileError(error)}`);
    }
  }

  get files(): number {
    return this.#written.length;
  }

  async write(path: string, content: Uint8Array | string): Promise<void> {
    const file = join(this.#staging, path);
    if (existsSync(file)) return;
    try {
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, content);
    } catch (error) {
      throw new Refusal(`Nothing was exported: ${this.#folder} ${describeFileError(error)}`);
    }
    this.#written.push(posix.normalize(path));
    this.bytes += Buffer.byteLength(content);
  }

  /** Under a name that follows from the content, so that no cache can hold another version. Returns its path. */
  async add(content: Uint8Array | string, extension: string): Promise<string> {
    const path = `${ASSETS_PATH}/files/${createHash('sha256').update(content).digest('hex').slice(0, 16)}${extension}`;
    await this.write(path, content);
    return path;
  }

  async finish(): Promise<void> {
    await this.write(LIST_FILE, this.#written.toSorted().join('\n'));
    for (const name of OWN_NAMES) {
      await rm(join(this.#folder, name), { recursive: true, force: true });
      if (existsSync(join(this.#staging, name))) await rename(join(this.#staging, name), join(this.#folder, name));
    }
    await rm(this.#staging, { recursive: true });
  }

  abandon(): Promise<void> {
    return rm(this.#made ?? this.#staging, { recursive: true, force: true });
  }
}
