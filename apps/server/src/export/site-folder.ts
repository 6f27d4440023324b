import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Refusal } from '@portalspace/common';
import { describeFileError } from '@portalspace/common/node';
import { ASSETS_PATH, SOLO_ATTRIBUTE } from '@portalspace/protocol';

export const PAGE_FILE = 'index.html';
/** All that an export puts at the top of its folder. Anything else there, such as `.git` or `CNAME`, is left alone. */
const OWN_NAMES = ['app', ASSETS_PATH, 'face', 'licences.md', PAGE_FILE];

async function refuseToOverwrite(folder: string): Promise<void> {
  const taken = (await readdir(folder)).filter((name) => OWN_NAMES.includes(name));
  const page = await readFile(join(folder, PAGE_FILE), 'utf8').catch(() => '');
  if (taken.length > 0 && !page.includes(`${SOLO_ATTRIBUTE}=`))
    throw new Refusal(`${folder} has ${taken.join(' and ')} of its own, so it was left alone. Choose another folder.`);
}

/** The folder of an export. What is written replaces an earlier export only once it is whole. */
export class SiteFolder {
  files = 0;
  bytes = 0;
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

  async write(path: string, content: Uint8Array | string): Promise<void> {
    const file = join(this.#staging, path);
    if (existsSync(file)) return;
    try {
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, content);
    } catch (error) {
      throw new Refusal(`Nothing was exported: ${this.#folder} ${describeFileError(error)}`);
    }
    this.files++;
    this.bytes += Buffer.byteLength(content);
  }

  /** Under a name that follows from the content, so that no cache can hold another version. Returns its path. */
  async add(content: Uint8Array | string, extension: string): Promise<string> {
    const path = `${ASSETS_PATH}/files/${createHash('sha256').update(content).digest('hex').slice(0, 16)}${extension}`;
    await this.write(path, content);
    return path;
  }

  async finish(): Promise<void> {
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
