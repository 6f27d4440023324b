import { readFile, stat } from 'node:fs/promises';
import { describeFileError } from '@portalspace/dat-files';
import type { CompiledModel } from '@portalspace/gltf';
import { type Shape, shapeOfTriangles } from '@portalspace/physics';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import { revisedModelName, revisionOfModel } from '@portalspace/world';
import { messageOf } from '../core/errors.ts';
import type { Instance } from '../core/instance.ts';
import type { Reporter } from '../core/reporter.ts';
import type { Engine } from '../engine.ts';
import { digest, pathIn, signatureOf, WATCH_PERIOD_TICKS } from './files.ts';

const PLUGIN_MODEL = /^plugin:([^/]+)\/(.+)$/i;
/** Each is kept compiled, and its file is watched. */
const MODELS_MAX = 512;
/** This often, those that no entity has are dropped. */
const SWEEP_PERIOD_TICKS = 60 * TICKS_PER_SECOND;
const LOAN_TICKS = 10 * SWEEP_PERIOD_TICKS;

interface ModelFile {
  plugin: string;
  path: string;
  signature: string;
  /** At the last look. A file that is still being written differs each time. */
  seen: string;
  revision: string;
  compiled: Promise<CompiledModel>;
  /** A builder is looking at it. */
  lentTick?: number;
}

/** Whatever has a model. */
interface Wearer {
  readonly model: string;
  /** Its model has a new revision. */
  refresh(): void;
}

/** The `.glb` files that entities have as models, which are the only ones served. */
export class Models {
  readonly #engine: Engine;
  readonly #reporter: Reporter;
  readonly #plugins = new Map<string, Instance>();
  /** By model name. */
  readonly #files = new Map<string, ModelFile>();
  /** One is compiled at a time. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine, reporter: Reporter) {
    this.#engine = engine;
    this.#reporter = reporter;
  }

  /** From now on, names can refer to this plugin's folder. */
  addPlugin(plugin: Instance): void {
    this.#plugins.set(plugin.name, plugin);
  }

  /** Starts on a plugin's model, or throws if its name leads nowhere. A file that is missing or bad is reported later. */
  prepare(model: string): void {
    if (PLUGIN_MODEL.test(model) && !this.#files.has(model) && this.#files.size >= MODELS_MAX)
      throw new RangeError(`A world may use ${MODELS_MAX} .glb files at a time, and this one does.`);
    this.#fileOf(model);
  }

  /** What the simulation and clients call a model. For a plugin's, that changes whenever its file does. */
  currentName(model: string): string {
    const file = this.#fileOf(model);
    return file ? revisedModelName(model, file.revision) : model;
  }

  /** Its current name, which is served for a while even if no entity has it. Throws as `prepare` does. */
  lend(model: string): string {
    this.prepare(model);
    const file = this.#files.get(model);
    if (file) file.lentTick = this.#engine.sim.tick;
    return this.currentName(model);
  }

  find(revision: string): Promise<CompiledModel> | undefined {
    for (const file of this.#files.values()) if (file.revision === revision) return file.compiled;
    return undefined;
  }

  /** Of any model, by its current name. */
  async loadShape(name: string): Promise<Shape | undefined> {
    const revision = revisionOfModel(name);
    if (revision === undefined) return this.#engine.loadShape(name);
    const compiled = await this.find(revision);
    return compiled && shapeOfTriangles(compiled.collision);
  }

  /** Call once a tick. */
  update(wearers: () => Wearer[]): void {
    const { tick } = this.#engine.sim;
    if (this.#files.size === 0 || tick % WATCH_PERIOD_TICKS !== 0) return;
    const worn = tick % SWEEP_PERIOD_TICKS === 0 && new Set(wearers().map(({ model }) => model));
    for (const [model, file] of this.#files) {
      const before = file.seen;
      file.seen = signatureOf(file.path);
      const isLent = tick - (file.lentTick ?? -Infinity) < LOAN_TICKS;
      if (worn && !worn.has(model) && !isLent) this.#files.delete(model);
      else if (file.seen !== file.signature && file.seen === before) {
        this.#open(model, file.plugin, file.path);
        for (const wearer of wearers()) if (wearer.model === model) wearer.refresh();
      }
    }
  }

  #fileOf(model: string): ModelFile | undefined {
    const [, name, inner] = PLUGIN_MODEL.exec(model) ?? [];
    if (name === undefined) return undefined;
    const plugin = this.#plugins.get(name);
    if (!plugin) throw new Error(`There is no plugin "${name}" to have ${model}. Name it in "dependencies".`);
    const path = pathIn(plugin, inner);
    const known = this.#files.get(model);
    return known?.path === path ? known : this.#open(model, name, path);
  }

  #open(model: string, plugin: string, path: string): ModelFile {
    const signature = signatureOf(path);
    const compiled = this.#queue.then(() => this.#compile(model, plugin, path));
    const file = { plugin, path, signature, seen: signature, revision: digest(path + signature), compiled };
    this.#queue = compiled.catch(() => undefined);
    this.#engine.track(compiled);
    this.#files.set(model, file);
    return file;
  }

  async #compile(model: string, plugin: string, path: string): Promise<CompiledModel> {
    const { BadModel, checkFileSize, compileGlb, compilePlaceholder } = await import('@portalspace/gltf');
    try {
      checkFileSize((await stat(path)).size);
      return await compileGlb(await readFile(path));
    } catch (error) {
      const cause = error instanceof BadModel ? messageOf(error) : `${path} ${describeFileError(error)}`;
      this.#reporter.announce(plugin, `The model ${model} cannot be used: ${cause.replace(/\.?$/, '.')}`);
      return compilePlaceholder();
    }
  }
}
