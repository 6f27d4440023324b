import { STILL_MOTIONS } from '@portalspace/animation/humanoid';
import { type Shape, shapeOfTriangles } from '@portalspace/mover';
import { type Instance, messageOf, type Reporter } from '@portalspace/plugin-host';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import {
  isModelFile,
  type ModelVariant,
  ONLY_CLIPS,
  revisedModelName,
  revisionOfModel,
  type Rig,
  shownCollision,
  splitVariant,
  UPLOAD_PREFIX,
  variantModelName,
  type VehiclePart,
} from '@portalspace/space';
import type { Engine } from '../engine.ts';
import { describeLack, type NameKind } from './model-names.ts';
import { folderOf, type Holder, type ModelFacts, type ModelFile, type PluginFiles } from './plugin-files.ts';
import { type Borrowing, describeBones, faultInLoan, isNearlyHuman, Repertoires, rigOfFacts } from './repertoires.ts';

const PLUGIN_MODEL = /^plugin:([^/]+)\/(.+)$/i;
/** Each is kept compiled, and its file is watched. */
const MODELS_MAX = 512;
/** This often, those that no entity has are dropped. */
const SWEEP_PERIOD_TICKS = 60 * TICKS_PER_SECOND;
const LOAN_TICKS = 10 * SWEEP_PERIOD_TICKS;
/** Past this many, the names that have been looked for are forgotten, and may be warned of again. */
const CHECKED_NAMES_MAX = 4096;

interface Model {
  plugin: Holder;
  path: string;
  file: ModelFile;
  isCompiled: boolean;
  /** Its files have been saved since it was opened. */
  isStale: boolean;
  /** This takes its place once it is compiled. */
  successor?: Model;
  /** A builder is looking at it. */
  lentTick?: number;
  /** Once it is compiled, unless it cannot be used. */
  facts?: ModelFacts;
  /** A vehicle has asked for its parts too soon. */
  isAwaited?: boolean;
}

type World = Pick<Engine, 'sim' | 'log' | 'track' | 'loadRig' | 'loadShape'>;

/** Lets a tick run. Unlike a timer, a message is not delayed. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener('message', () => resolve(port1.close()));
    port1.start();
    port2.postMessage(undefined);
  });
}

function close({ file, successor }: Model): void {
  file.close();
  successor?.file.close();
}

const asSentence = (text: string): string => text.replace(/\.?$/, '.');

/** Whatever has a model. */
export interface Wearer {
  readonly model: string;
  readonly clips?: readonly string[];
  /** One of its files has a new revision. */
  refresh(): void;
}

const filesOf = ({ model, clips = [] }: Wearer): string[] => [model, ...clips];

/** Keeps open the files that entities have as models, and moves each entity on when its file is saved. */
export class Models {
  readonly #engine: World;
  readonly #reporter: Reporter;
  readonly #plugins = new Map<string, Instance>();
  /** By model name. */
  readonly #files = new Map<string, Model>();
  readonly #source: PluginFiles;
  readonly #checkedNames = new Set<string>();
  readonly #repertoires = new Repertoires();

  constructor(engine: World, source: PluginFiles, reporter: Reporter) {
    this.#engine = engine;
    this.#reporter = reporter;
    this.#source = source;
  }

  /** From now on, names can refer to this plugin's folder. */
  addPlugin(plugin: Instance): void {
    this.#plugins.set(plugin.name, plugin);
  }

  /** Starts on a plugin's model, or throws if its name leads nowhere. A file that is missing or bad is reported later. */
  prepare(model: string): void {
    if (isModelFile(model) && !this.#files.has(model) && this.#files.size >= MODELS_MAX)
      throw new RangeError(`A world may use ${MODELS_MAX} model files at a time, and this one does.`);
    this.#fileOf(model);
  }

  /** What the simulation and clients call a model. For a plugin's, that changes with its files and its variant. */
  currentName(model: string, variant: ModelVariant = {}): string {
    const file = this.#fileOf(model);
    return file ? revisedModelName(variantModelName(model, variant), file.file.revision) : model;
  }

  /** Its current name, which is served for a while even if no entity has it. Throws as `prepare` does. */
  lend(model: string): string {
    this.prepare(model);
    const file = this.#files.get(model);
    if (file) file.lentTick = this.#engine.sim.tick;
    return this.currentName(model);
  }

  /** None until it is compiled, and then its wearers are refreshed. */
  vehiclePartsOf(name: string): VehiclePart[] {
    const model = this.#fileOf(name);
    if (model && !model.isCompiled) model.isAwaited = true;
    return model?.facts?.vehicleParts ?? [];
  }

  find(revision: string): Promise<ModelFacts> | undefined {
    for (const { file } of this.#files.values())
      if (file.revision === revision) return file.compiled.then(({ model }) => model);
    return undefined;
  }

  /** The uploads, and the model files in these plugins' folders. Where plugins share a folder, the first has them. */
  async list(plugins: readonly Instance[]): Promise<string[]> {
    const owners = new Map(plugins.toReversed().map(({ name, candidate }) => [candidate.folder, name]));
    const names = new Map<string, string>();
    // The deepest folder comes last, so a model goes by the plugin that is nearest to it.
    for (const folder of [...owners.keys()].filter((path) => path !== undefined).toSorted()) {
      for (const [key, path] of await this.#source.open(folder).listModels())
        names.set(key, `plugin:${owners.get(folder)}/${path}`);
    }
    const { uploads } = this.#source;
    for (const [key, path] of uploads === undefined ? [] : await this.#source.open(uploads).listModels())
      names.set(key, UPLOAD_PREFIX + path);
    return [...names.values()].toSorted();
  }

  /** Of any model, by its current name. */
  async loadShape(name: string): Promise<Shape | undefined> {
    const revision = revisionOfModel(name);
    if (revision === undefined) return this.#engine.loadShape(name);
    const compiled = await this.find(revision);
    if (!compiled) return undefined;
    return shapeOfTriangles(shownCollision(compiled.collision, compiled.nodes, splitVariant(name).variant), nextTurn);
  }

  /** Resolves when `rigOf` has all that it needs. */
  async whenCompiled(model: string, { clips = [] }: Borrowing = {}): Promise<void> {
    await Promise.all([model, ...clips].flatMap((name) => this.#files.get(name)?.file.compiled ?? []));
  }

  isCompiled(model: string, { clips = [] }: Borrowing): boolean {
    return [model, ...clips].every((name) => this.#files.get(name)?.isCompiled !== false);
  }

  /** That of a model from a file, as it was saved. Nothing until it is compiled, or if it cannot be used. */
  rigOf(model: string): Rig | undefined {
    const facts = this.#files.get(model)?.facts;
    return facts && rigOfFacts(facts);
  }

  /** What any rig can play, as the page has it, with those of its files of clips that are compiled. */
  withClips(rig: Rig, traits: Borrowing, ours?: Rig): Rig {
    const lenders = (traits.clips ?? []).flatMap((name) => this.#files.get(name)?.facts ?? []).map(rigOfFacts);
    return this.#repertoires.of(rig, traits, lenders, ours);
  }

  /** Logs, once, that a model has nothing of this name. */
  warnIfLacking(model: string, kind: NameKind, name: string, clips: readonly string[] = []): void {
    if (!this.#isFirstTime(kind, name, ...[model, ...clips].map((each) => this.#keyOf(each)))) return;
    const { file, plugin } = this.#files.get(model) ?? {};
    const check = async (): Promise<void> => {
      await this.whenCompiled(model, { clips });
      const compiled = await file?.compiled;
      const files = [model, ...clips].flatMap((each) => this.#files.get(each)?.facts ?? []);
      const borrowed = files.flatMap(({ model: { motions } }) => motions.map((motion) => motion.name));
      if (compiled?.failure !== undefined || (STILL_MOTIONS.includes(name) && compiled?.model.model.figure?.humanoid))
        return;
      const lack = describeLack(compiled?.model.summary, kind, name, borrowed);
      if (lack && this.#isFirstTime(lack, this.#keyOf(model)))
        this.#engine.log.warn({ plugin: plugin?.name }, `The model ${model} ${lack}`);
    };
    this.#engine.track(check());
  }

  /** Logs, once, that a file has no bones for an attachment to name. */
  warnIfNotHuman(model: string): void {
    if (!this.#files.has(model) || !this.#isFirstTime('bones', this.#keyOf(model))) return;
    const check = async (): Promise<void> => {
      await this.whenCompiled(model);
      const { facts, plugin } = this.#files.get(model) ?? {};
      const lack = facts?.missingBones.length && `lacks ${describeBones(facts.missingBones)}`;
      if (lack)
        this.#engine.log.warn(
          { plugin: plugin?.name },
          `The model ${model} ${lack}, so equipment does not show on it.`,
        );
    };
    this.#engine.track(check());
  }

  /** Reports, once, a file of clips that is used as a model, and each reason why the model cannot play its clips. */
  checkFigure(model: string, clips: readonly string[] = []): void {
    const names = [model, ...clips];
    if (!names.some((name) => this.#files.has(name)) || !this.#isFirstTime(...names.map((name) => this.#keyOf(name))))
      return;
    const check = async (): Promise<void> => {
      await this.whenCompiled(model, { clips });
      const { facts, plugin } = this.#files.get(model) ?? {};
      if (facts?.summary.triangles === 0 && this.#isFirstTime(ONLY_CLIPS, this.#keyOf(model)))
        this.#announce(model, plugin!, ONLY_CLIPS);
      const rig = isModelFile(model) ? this.rigOf(model) : await this.#engine.loadRig(model, []);
      for (const name of clips) {
        const lender = this.#files.get(name);
        const loan = rig && lender?.facts && faultInLoan(lender.facts, rig, facts?.missingBones);
        // A VRM says what it lacks as it is compiled.
        if (!loan || (loan.of === 'model' && facts?.summary.vrm)) continue;
        if (!this.#isFirstTime(loan.fault, this.#keyOf(loan.of === 'model' ? model : name))) continue;
        const subject = loan.of === 'model' ? 'it' : 'that file';
        this.#engine.log.warn(
          { plugin: lender.plugin.name },
          `The model ${model} cannot play the clips of ${name}, since ${subject} ${loan.fault}.`,
        );
      }
    };
    this.#engine.track(check());
  }

  /** Call once a tick. */
  update(wearers: () => Wearer[]): void {
    if (this.#files.size === 0) return;
    const { tick } = this.#engine.sim;
    const worn = tick % SWEEP_PERIOD_TICKS === 0 && new Set(wearers().flatMap(filesOf));
    for (const [name, model] of this.#files) {
      const { successor, lentTick } = model;
      if (worn && !worn.has(name) && tick - (lentTick ?? -Infinity) >= LOAN_TICKS) {
        close(model);
        this.#files.delete(name);
      } else if (successor?.isCompiled) {
        this.#succeed(
          name,
          model,
          successor,
          wearers().filter((wearer) => filesOf(wearer).includes(name)),
        );
      } else if (model.isAwaited && model.isCompiled) {
        model.isAwaited = false;
        for (const wearer of wearers()) if (wearer.model === name) wearer.refresh();
      } else if (model.isStale && !successor) this.#reopen(name, model);
    }
  }

  close(): void {
    for (const model of this.#files.values()) close(model);
  }

  #keyOf(model: string): string {
    return `${model}#${this.#files.get(model)?.file.revision ?? ''}`;
  }

  #isFirstTime(...parts: string[]): boolean {
    const key = JSON.stringify(parts);
    if (this.#checkedNames.has(key)) return false;
    if (this.#checkedNames.size >= CHECKED_NAMES_MAX) this.#checkedNames.clear();
    this.#checkedNames.add(key);
    return true;
  }

  /** A save that would break a figure is not taken: clips that cannot be read, or a humanoid that has lost a bone. */
  #succeed(name: string, model: Model, successor: Model, wearers: Wearer[]): void {
    const { facts } = successor;
    const hasLostBones = model.facts?.model.figure?.humanoid && facts && isNearlyHuman(facts);
    if (hasLostBones && !facts.summary.vrm)
      this.#engine.log.warn(
        { plugin: model.plugin.name },
        `The model ${name} now lacks ${describeBones(facts.missingBones)}, so it stays as it was.`,
      );
    const isOnlyLent = wearers.length > 0 && wearers.every((wearer) => wearer.model !== name);
    if (hasLostBones || (model.facts && !facts && isOnlyLent)) {
      successor.file.close();
      Object.assign(model, { successor: undefined, isStale: model.isStale || successor.isStale });
      return;
    }
    model.file.close();
    this.#files.set(name, Object.assign(successor, { lentTick: model.lentTick }));
    for (const wearer of wearers) wearer.refresh();
  }

  #reopen(name: string, model: Model): void {
    model.isStale = false;
    try {
      model.successor = this.#open(name, model.plugin, model.path);
    } catch (error) {
      this.#announce(name, model.plugin, messageOf(error)); // a link that leads outside has taken its place
    }
  }

  /** Whose folder a model is in, and its path there. Nothing unless it is a file. */
  #locate(model: string): [Holder, string] | undefined {
    if (model.toLowerCase().startsWith(UPLOAD_PREFIX)) {
      const { uploads: folder } = this.#source;
      if (folder === undefined) throw new Error(`Only a server has uploads, such as ${model}.`);
      return [{ name: 'uploads', candidate: { folder } }, model.slice(UPLOAD_PREFIX.length)];
    }
    const [, name, inner] = PLUGIN_MODEL.exec(model) ?? [];
    if (name === undefined) return undefined;
    const plugin = this.#plugins.get(name);
    if (!plugin) throw new Error(`There is no plugin "${name}" to have ${model}. Name it in "dependencies".`);
    return [plugin, inner];
  }

  #fileOf(model: string): Model | undefined {
    const [plugin, inner = ''] = this.#locate(model) ?? [];
    if (!plugin) return undefined;
    const refusal = this.#source.refusalOfModel(inner);
    if (refusal) throw new TypeError(`The model ${model} cannot be used: ${refusal}.`);
    const known = this.#files.get(model);
    if (known && known.plugin.candidate.folder === plugin.candidate.folder) return Object.assign(known, { plugin });
    const opened = this.#open(model, plugin, inner);
    if (known) close(known);
    this.#files.set(model, opened);
    return opened;
  }

  #open(name: string, plugin: Holder, path: string): Model {
    const { log, track } = this.#engine;
    const file = folderOf(this.#source, plugin).openModel(path, () => (model.isStale = true));
    const model: Model = { plugin, path, file, isCompiled: false, isStale: false };
    const fields = { plugin: plugin.name };
    track(
      file.compiled.then(({ model: facts, wasCached, failure }) => {
        Object.assign(model, { isCompiled: true, facts: failure === undefined ? facts : undefined });
        if (failure !== undefined) return this.#announce(name, plugin, failure);
        log.debug(fields, `The model ${name} was ${wasCached ? 'read from the cache' : 'compiled'}.`);
        for (const warning of facts.warnings) log.warn(fields, `The model ${name} ${asSentence(warning)}`);
      }),
    );
    return model;
  }

  #announce(name: string, plugin: Holder, failure: string): void {
    this.#reporter.announce(plugin.name, `The model ${name} cannot be used: ${asSentence(failure)}`);
  }
}
