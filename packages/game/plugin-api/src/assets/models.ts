import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  type CompiledModel,
  compilerVersion,
  filesOfModel,
  ModelCompiler,
  type ModelLocation,
  PLACEHOLDER,
  refusalOfFileName,
} from '@portalspace/gltf';
import { type Shape, shapeOfTriangles } from '@portalspace/mover';
import { type Instance, messageOf, type Reporter } from '@portalspace/plugin-host';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import {
  type ModelVariant,
  revisedModelName,
  revisionOfModel,
  shownCollision,
  splitVariant,
  variantModelName,
} from '@portalspace/space';
import type { Engine } from '../engine.ts';
import { digest, pathIn, signatureOf, WATCH_PERIOD_TICKS } from './files.ts';
import { describeLack, type NameKind } from './model-names.ts';

const PLUGIN_MODEL = /^plugin:([^/]+)\/(.+)$/i;
/** Each is kept compiled, and its file is watched. */
const MODELS_MAX = 512;
/** This often, those that no entity has are dropped. */
const SWEEP_PERIOD_TICKS = 60 * TICKS_PER_SECOND;
const LOAN_TICKS = 10 * SWEEP_PERIOD_TICKS;
/** Past this many, the names that have been looked for are forgotten, and may be warned of again. */
const CHECKED_NAMES_MAX = 4096;

interface ModelFile {
  plugin: string;
  folder: string;
  /** Its own, and then those of the files that it refers to. */
  paths: string[];
  signature: string;
  /** At the last look. A file that is still being written differs each time. */
  seen: string;
  revision: string;
  compiled: Promise<CompiledModel>;
  isCompiled: boolean;
  /** It has been saved again, and this takes its place once it is compiled. */
  successor?: ModelFile;
  /** A builder is looking at it. */
  lentTick?: number;
}

const signatureOfAll = (paths: string[]): string => paths.map(signatureOf).join();
const asSentence = (text: string): string => text.replace(/\.?$/, '.');

/** Whatever has a model. */
interface Wearer {
  readonly model: string;
  /** Its model has a new revision. */
  refresh(): void;
}

/** The glTF files that entities have as models, which are the only ones served. */
export class Models {
  readonly #engine: Engine;
  readonly #reporter: Reporter;
  readonly #plugins = new Map<string, Instance>();
  /** By model name. */
  readonly #files = new Map<string, ModelFile>();
  readonly #compiler: ModelCompiler;
  readonly #checkedNames = new Set<string>();

  constructor(engine: Engine, reporter: Reporter) {
    this.#engine = engine;
    this.#reporter = reporter;
    this.#compiler = new ModelCompiler({ cacheFolder: engine.modelCache });
  }

  /** From now on, names can refer to this plugin's folder. */
  addPlugin(plugin: Instance): void {
    this.#plugins.set(plugin.name, plugin);
  }

  /** Starts on a plugin's model, or throws if its name leads nowhere. A file that is missing or bad is reported later. */
  prepare(model: string): void {
    if (PLUGIN_MODEL.test(model) && !this.#files.has(model) && this.#files.size >= MODELS_MAX)
      throw new RangeError(`A world may use ${MODELS_MAX} model files at a time, and this one does.`);
    this.#fileOf(model);
  }

  /** What the simulation and clients call a model. For a plugin's, that changes with its files and its variant. */
  currentName(model: string, variant: ModelVariant = {}): string {
    const file = this.#fileOf(model);
    return file ? revisedModelName(variantModelName(model, variant), file.revision) : model;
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
    if (!compiled) return undefined;
    return shapeOfTriangles(shownCollision(compiled.collision, compiled.nodes, splitVariant(name).variant), nextTurn);
  }

  /** Logs, once, that a model has nothing of this name. */
  warnIfLacking(model: string, kind: NameKind, name: string): void {
    const file = this.#files.get(model);
    const key = JSON.stringify([model, file?.revision, kind, name]);
    if (this.#checkedNames.has(key)) return;
    if (this.#checkedNames.size >= CHECKED_NAMES_MAX) this.#checkedNames.clear();
    this.#checkedNames.add(key);
    const check = async (): Promise<void> => {
      const compiled = await file?.compiled;
      const lack = compiled !== PLACEHOLDER && describeLack(compiled?.summary, kind, name);
      if (lack) this.#engine.log.warn({ plugin: file?.plugin }, `The model ${model} ${lack}`);
    };
    this.#engine.track(check());
  }

  /** Call once a tick. */
  update(wearers: () => Wearer[]): void {
    const { tick } = this.#engine.sim;
    if (this.#files.size === 0 || tick % WATCH_PERIOD_TICKS !== 0) return;
    const worn = tick % SWEEP_PERIOD_TICKS === 0 && new Set(wearers().map(({ model }) => model));
    for (const [model, file] of this.#files) {
      const isLent = tick - (file.lentTick ?? -Infinity) < LOAN_TICKS;
      if (worn && !worn.has(model) && !isLent) this.#files.delete(model);
      else if (!file.successor) this.#watch(model, file);
      else if (file.successor.isCompiled) {
        this.#files.set(model, Object.assign(file.successor, { lentTick: file.lentTick }));
        for (const wearer of wearers()) if (wearer.model === model) wearer.refresh();
      }
    }
  }

  #watch(model: string, file: ModelFile): void {
    const { plugin, folder, paths, signature, seen } = file;
    file.seen = signatureOfAll(paths);
    if (file.seen !== signature && file.seen === seen) file.successor = this.#open(model, plugin, folder, paths[0]);
  }

  #fileOf(model: string): ModelFile | undefined {
    const [, name, inner] = PLUGIN_MODEL.exec(model) ?? [];
    if (name === undefined) return undefined;
    const plugin = this.#plugins.get(name);
    if (!plugin) throw new Error(`There is no plugin "${name}" to have ${model}. Name it in "dependencies".`);
    const refusal = refusalOfFileName(inner);
    if (refusal) throw new TypeError(`The model ${model} cannot be used: ${refusal}.`);
    const known = this.#files.get(model);
    if (known && known.folder === plugin.candidate.folder) return known;
    const file = this.#open(model, name, plugin.candidate.folder!, pathIn(plugin, inner));
    this.#files.set(model, file);
    return file;
  }

  #open(model: string, plugin: string, folder: string, path: string): ModelFile {
    const paths = filesOfModel({ folder, path });
    const signature = signatureOfAll(paths);
    const revision = digest(compilerVersion() + path + signature);
    const compiled = this.#compile(model, plugin, { folder, path }).finally(() => (file.isCompiled = true));
    const file: ModelFile = {
      plugin,
      folder,
      paths,
      signature,
      seen: signature,
      revision,
      compiled,
      isCompiled: false,
    };
    this.#engine.track(compiled);
    return file;
  }

  async #compile(model: string, plugin: string, location: ModelLocation): Promise<CompiledModel> {
    const { log } = this.#engine;
    try {
      const { model: compiled, wasCached } = await this.#compiler.compile(location);
      log.debug({ plugin }, `The model ${model} was ${wasCached ? 'read from the cache' : 'compiled'}.`);
      for (const warning of compiled.warnings) log.warn({ plugin }, `The model ${model} ${asSentence(warning)}`);
      return compiled;
    } catch (error) {
      this.#reporter.announce(plugin, `The model ${model} cannot be used: ${asSentence(messageOf(error))}`);
      return PLACEHOLDER;
    }
  }
}
