import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { signatureOf } from '@portalspace/common/node';
import {
  type CompiledModel,
  compilerVersion,
  filesOfModel,
  isBlend,
  ModelCompiler,
  PLACEHOLDER,
} from '@portalspace/gltf';
import type { ModelFile } from '@portalspace/plugin-api';
import { messageOf } from '@portalspace/plugin-host';
import { type StartWatch } from '../watch.ts';
import { digest, pathIn } from './paths.ts';

/** Of each plugin, and how many folders down they are looked for. */
const MODELS_LISTED_MAX = 10_000;
const FOLDER_DEPTH_MAX = 8;
/** An exporter writes a model in many steps. */
const REST_MS = 300;

export async function findModels(folder: string, depth = 0): Promise<string[]> {
  const found: string[] = [];
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const names = new Set(entries.map(({ name }) => name));
  // A Blender file that lies beside its export is only the source of that.
  const isModel = (name: string): boolean =>
    isBlend(name) ? !names.has(name.replace(/\w+$/, 'glb')) : /\.(?:glb|gltf|vrm)$/i.test(name);
  for (const entry of entries) {
    const { name } = entry;
    if (!entry.isDirectory()) found.push(...(isModel(name) ? [name] : []));
    else if (depth < FOLDER_DEPTH_MAX && !/^(?:\.|node_modules$)/.test(name))
      found.push(...(await findModels(join(folder, name), depth + 1)).map((inner) => `${name}/${inner}`));
  }
  return found.toSorted().slice(0, MODELS_LISTED_MAX);
}

/** The glTF files that a world has open, which are the only ones served. */
export class ModelFiles {
  readonly #compiler: ModelCompiler;
  readonly #watch: StartWatch;
  readonly #open = new Set<{ revision: string; compiled: Promise<{ model: CompiledModel }> }>();

  constructor(cacheFolder: string | undefined, watch: StartWatch) {
    this.#compiler = new ModelCompiler({ cacheFolder });
    this.#watch = watch;
  }

  open(folder: string, file: string, onChange: () => void): ModelFile {
    const location = { folder, path: pathIn(folder, file) };
    const paths = filesOfModel(location);
    const signature = (): string => paths.map(signatureOf).join();
    const known = signature();
    const entry = {
      revision: digest(compilerVersion() + location.path + known),
      compiled: this.#compiler
        .compile(location)
        .catch((error: unknown) => ({ model: PLACEHOLDER, wasCached: false, failure: messageOf(error) })),
    };
    const unwatch = this.#watch({ paths, signature, known, restMs: REST_MS, onChange });
    this.#open.add(entry);
    return {
      ...entry,
      close: () => {
        unwatch();
        this.#open.delete(entry);
      },
    };
  }

  find(revision: string): Promise<CompiledModel> | undefined {
    for (const file of this.#open) if (file.revision === revision) return file.compiled.then(({ model }) => model);
    return undefined;
  }
}
