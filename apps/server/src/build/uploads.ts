// The models that builders have added: plain files in the data folder, which every world of the game can use.
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { extname, join, resolve } from 'node:path';
import { Refusal } from '@portalspace/common';
import { BadModel, ModelCompiler } from '@portalspace/gltf';
import { UPLOAD_LIMITS } from '@portalspace/protocol';
import { ONLY_CLIPS } from '@portalspace/space';
import { UPLOADS_FOLDER } from '@portalspace/store';

export interface Upload {
  /** A placement calls it `upload:NAME`. */
  name: string;
  path: string;
  bytes: number;
}

const STEM_LENGTH_MAX = 48;
/** The same file on every system, whatever it makes of letter case. */
const NAME =
  /^(?!(?:con|prn|aux|nul|com\d|lpt\d)\.)[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}][\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}_-]{0,63}\.(?:glb|gltf|vrm)$/u;
/** A file lies here alone while it is checked. Neither the library nor a backup looks inside. */
const STAGING_FOLDER = '.incoming';

export const uploadsFolder = (data: string): string => resolve(data, UPLOADS_FOLDER);

/** By name. */
export async function listUploads(data: string): Promise<Upload[]> {
  const folder = uploadsFolder(data);
  const entries = existsSync(folder) ? await readdir(folder, { withFileTypes: true }) : [];
  const names = entries.flatMap((entry) => (entry.isFile() && NAME.test(entry.name) ? entry.name : [])).toSorted();
  return Promise.all(
    names.map(async (name) => ({ name, path: join(folder, name), bytes: (await stat(join(folder, name))).size })),
  );
}

/** Why a file of this name and size cannot be added, whatever is in it. It completes "It cannot be added: …". */
export function faultInOffer(name: string, bytes: number): string | undefined {
  if (bytes > UPLOAD_LIMITS.fileBytes)
    return `it is over ${UPLOAD_LIMITS.fileBytes >> 20} MiB. Make its textures smaller, and export it again`;
  // Blender is never run on an upload.
  if (!/\.(?:glb|gltf|vrm)$/i.test(name))
    return 'only .glb and .gltf files can be added, besides .vrm. Export it as .glb';
  return bytes === 0 ? 'it is empty' : undefined;
}

function faultInSizes(sizes: number[]): string | undefined {
  const { files, totalBytes } = UPLOAD_LIMITS;
  if (sizes.length <= files && sizes.reduce((sum, size) => sum + size, 0) <= totalBytes) return undefined;
  return `a game may have ${files} uploaded models, of ${totalBytes >> 20} MiB in all. Remove some from the library`;
}

/** Calls back with the path of a copy that is safely on disk, for the callback to move into place. */
async function stage(
  data: string,
  name: string,
  content: Uint8Array,
  use: (path: string) => Promise<void>,
): Promise<void> {
  const folder = join(uploadsFolder(data), STAGING_FOLDER);
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  try {
    await writeFile(join(folder, name), content, { flush: true });
    await use(join(folder, name));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Copies them in, as from a cart, over any of the same names. If any is refused, none is copied. They are compiled when first used. */
export async function importUploads(data: string, files: readonly Pick<Upload, 'name' | 'path'>[]): Promise<void> {
  const staying = (await listUploads(data)).filter(({ name }) => !files.some((file) => file.name === name));
  const sizes = staying.map(({ bytes }) => bytes);
  for (const { name, path } of files) {
    sizes.push((await stat(path)).size);
    const fault = NAME.test(name)
      ? (faultInOffer(name, sizes.at(-1)!) ?? faultInSizes(sizes))
      : 'no upload has such a name';
    if (fault) throw new Refusal(`The model ${JSON.stringify(name)} cannot be added: ${fault}.`);
  }
  for (const { name, path } of files)
    await stage(data, name, await readFile(path), (staged) => rename(staged, join(uploadsFolder(data), name)));
}

/** `Old Oak (2).GLB` gives `old-oak-2.glb`, then `old-oak-2-2.glb`, and so on. */
function* namesFor(given: string): Generator<string> {
  const extension = extname(`x${given}`).toLowerCase();
  const words = given
    .slice(0, -extension.length)
    .toLowerCase()
    .normalize('NFC')
    .match(/[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}_]+/gu);
  const wanted = Array.from(words?.join('-') ?? '')
    .slice(0, STEM_LENGTH_MAX)
    .join('');
  const stem = NAME.test(wanted + extension) ? wanted : `model${wanted && '-'}${wanted}`;
  yield stem + extension;
  for (let number = 2; ; number++) yield `${stem}-${number}${extension}`;
}

/** Adds and removes uploads, one at a time. Whatever stands in the way is a `Refusal`. */
export class Uploads {
  readonly #data: string;
  readonly #compiler: ModelCompiler;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(data: string) {
    this.#data = data;
    this.#compiler = new ModelCompiler({ cacheFolder: join(data, 'model-cache') });
  }

  /** It replaces nothing: another file of the same name gets a number, and the same file again is the one that is there. */
  add(given: string, content: Buffer): Promise<{ name: string; warnings: string[] }> {
    return this.#inTurn(async () => {
      const present = await listUploads(this.#data);
      for (const name of namesFor(given)) {
        const holder = present.find((upload) => upload.name === name);
        if (!holder) return { name, warnings: await this.#store(given, name, content, present) };
        if (holder.bytes === content.length && content.equals(await readFile(holder.path)))
          return { name, warnings: [] };
      }
      throw new Error('There is always a free name.');
    });
  }

  /** `removeFile` is the store's, which may keep a copy. */
  remove(name: string, removeFile: (path: string) => Promise<void>): Promise<void> {
    return this.#inTurn(async () => {
      const upload = (await listUploads(this.#data)).find((known) => known.name === name);
      if (upload) await removeFile(upload.path);
    });
  }

  async #store(given: string, name: string, content: Buffer, present: Upload[]): Promise<string[]> {
    const refuse = (fault: string): Refusal => new Refusal(`${given} cannot be added: ${fault.replace(/\.$/, '')}.`);
    const fault = faultInSizes([...present.map(({ bytes }) => bytes), content.length]);
    if (fault) throw refuse(fault);
    let warnings: string[] = [];
    await stage(this.#data, name, content, async (path) => {
      try {
        const { model } = await this.#compiler.compile({ folder: resolve(path, '..'), path });
        if (model.summary.triangles === 0) throw new BadModel(ONLY_CLIPS);
        ({ warnings } = model);
      } catch (error) {
        if (!(error instanceof BadModel)) throw error;
        const missing = /^it refers to (.*?), (?:which|and) /s.exec(error.message)?.[1];
        if (missing === undefined) throw refuse(error.message.replaceAll(path, 'it'));
        throw refuse(`it needs another file, ${missing}. Export it as one .glb, with its textures inside`);
      }
      await rename(path, join(uploadsFolder(this.#data), name));
    });
    return warnings;
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }
}
