import { isModelFile, OUR_FIGURE, type Rig } from '@portalspace/space';
import type { CheckedTraits } from '@portalspace/sdk/traits';
import type { Models } from '../assets/models.ts';
import type { Engine } from '../engine.ts';

/** Past this many, those of the dats and the bundled models are forgotten, and read again when they are needed. */
const LIBRARY_RIGS_MAX = 512;
const COMMAND = /^0x[\da-f]{8}$/i;

/** What a figure's rig follows from. */
export interface Dress {
  model: string;
  traits: CheckedTraits;
  /** The names of clips that it should have. Those that are commands of a motion table are read only if asked for. */
  wanted?: readonly string[];
}

interface Entry {
  read: Promise<unknown>;
  isRead?: boolean;
  rig?: Rig;
}

type RigModels = Pick<Models, 'isCompiled' | 'rigOf' | 'whenCompiled' | 'withClips'>;

const commandsOf = ({ wanted = [] }: Dress): string[] => wanted.filter((name) => COMMAND.test(name));
const keyOf = (dress: Dress): string => [dress.model, ...commandsOf(dress)].join();

/** The rig of any figure, as its pages have it. */
export class Rigs {
  readonly #engine: Pick<Engine, 'loadRig'>;
  readonly #models: RigModels;
  readonly #library = new Map<string, Entry>();

  constructor(engine: Pick<Engine, 'loadRig'>, models: RigModels) {
    this.#engine = engine;
    this.#models = models;
  }

  /** Nothing until all its files have been read, or if they cannot be. */
  peek(dress: Dress): Rig | undefined {
    const { model, traits } = dress;
    const models = this.#models;
    if (!models.isCompiled(model, traits)) return undefined;
    const own = isModelFile(model) ? models.rigOf(model) : this.#library.get(keyOf(dress))?.rig;
    if (!own?.humanoid || !isModelFile(model)) return own && models.withClips(own, traits);
    const ours = this.#library.get(OUR_FIGURE);
    return ours?.isRead ? models.withClips(own, traits, ours.rig) : undefined;
  }

  async load(dress: Dress): Promise<Rig | undefined> {
    const { model, traits } = dress;
    await this.#models.whenCompiled(model, traits);
    if (!isModelFile(model)) await this.#read(dress);
    else if (this.#models.rigOf(model)?.humanoid) await this.#read({ model: OUR_FIGURE, traits: {} });
    return this.peek(dress);
  }

  #read(dress: Dress): Promise<unknown> {
    const key = keyOf(dress);
    if (!this.#library.has(key)) {
      if (this.#library.size >= LIBRARY_RIGS_MAX) this.#library.clear();
      const loading = this.#engine.loadRig(dress.model, commandsOf(dress));
      const entry: Entry = { read: loading.then((rig) => Object.assign(entry, { rig, isRead: true })) };
      this.#library.set(key, entry);
    }
    return this.#library.get(key)!.read;
  }
}
