import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { signatureOf } from '@portalspace/common/node';
import { refusalOfFileName } from '@portalspace/gltf';
import { compileInk } from '@portalspace/ink';
import type { Folder, PluginFiles } from '@portalspace/plugin-api';
import type { CompiledInk, InkSource } from '@portalspace/sdk';
import { type StartWatch, watchFiles } from '../watch.ts';
import { MediaFiles } from './media.ts';
import { findModels, ModelFiles } from './models.ts';
import { folderOnDisk, pathIn } from './paths.ts';

/** Of a file, or of those directly in a folder. */
function deepSignatureOf(path: string): string {
  try {
    return readdirSync(path)
      .map((name) => name + signatureOf(join(path, name)))
      .join();
  } catch {
    return signatureOf(path);
  }
}

const keyOfInk = ({ file, texts, functions }: InkSource): string =>
  JSON.stringify([file, [...texts], Object.entries(functions).map(([name, { takes, pure }]) => [name, takes, pure])]);

/** Plugins' files as they lie on disk. */
export class DiskFiles implements PluginFiles {
  readonly models: ModelFiles;
  readonly sounds = new MediaFiles('sound');
  readonly pictures = new MediaFiles('picture');
  readonly uploads: string | undefined;
  readonly #watch: StartWatch;
  readonly #preparedInk = new Map<string, CompiledInk>();

  /** `modelCache` is the folder in which compiled models are kept between starts. */
  constructor({
    modelCache,
    uploads,
    watch = watchFiles,
  }: { modelCache?: string; uploads?: string; watch?: StartWatch } = {}) {
    this.uploads = uploads;
    this.#watch = watch;
    this.models = new ModelFiles(modelCache, watch);
  }

  open(name: string): Folder {
    const folder = folderOnDisk(name);
    return {
      read: (path) => readFileSync(pathIn(folder, path)),
      list: (path) => readdirSync(pathIn(folder, path)),
      watch: (path, onChange) => {
        const full = pathIn(folder, path);
        return this.#watch({ paths: [full], signature: () => deepSignatureOf(full), onChange });
      },
      soundUrl: (path) => this.sounds.urlOf(folder, path),
      pictureUrl: (path) => this.pictures.urlOf(folder, path),
      openModel: (path, onChange) => this.models.open(folder, path, onChange),
      listModels: async () => new Map((await findModels(folder)).map((path) => [join(folder, path), path])),
    };
  }

  refusalOfModel(path: string): string | undefined {
    return refusalOfFileName(path);
  }

  compileInk(source: InkSource): Promise<CompiledInk> {
    const prepared = this.#preparedInk.size > 0 && this.#preparedInk.get(keyOfInk(source));
    return prepared ? Promise.resolve(structuredClone(prepared)) : compileInk(source);
  }

  /** As `compileInk`, which from then on has this very source ready. Each is kept for good. */
  async prepareInk(source: InkSource): Promise<CompiledInk> {
    const compiled = await this.compileInk(source);
    this.#preparedInk.set(keyOfInk(source), structuredClone(compiled));
    return compiled;
  }
}
