import { isModelFile, type Rig } from '@portalspace/space';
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

type RigModels = Pick<Models, 'rigOf' | 'whenCompiled' | 'withClips'>;

const commandsOf = ({ wanted = [] }: Dress): string[] => wanted.filter((name) => COMMAND.test(name));
const keyOf = (dress: Dress): string => [dress.model, ...commandsOf(dress)].join();

/** The rig of any figure, as its pages have it. */
export class Rigs {
  readonly #engine: Pick<Engine, 'loadRig'>;
  readonly #models: RigModels;
  readonly #library = new Map<string, { loaded: Promise<unknown>; rig?: Rig }>();

  constructor(engine: Pick<Engine, 'loadRig'>, models: RigModels) {
    this.#engine = engine;
    this.#models = models;
  }

  /** Nothing until its files have been read, or if they cannot be. */
  peek(dress: Dress): Rig | undefined {
    const { model, traits } = dress;
    if (isModelFile(model)) return this.#models.rigOf(model, traits);
    const rig = this.#library.get(keyOf(dress))?.rig;
    return rig && this.#models.withClips(rig, traits);
  }

  async load(dress: Dress): Promise<Rig | undefined> {
    const { model, traits } = dress;
    const key = keyOf(dress);
    if (!isModelFile(model) && !this.#library.has(key)) {
      if (this.#library.size >= LIBRARY_RIGS_MAX) this.#library.clear();
      const entry: { loaded: Promise<unknown>; rig?: Rig } = {
        loaded: this.#engine.loadRig(model, commandsOf(dress)).then((rig) => (entry.rig = rig)),
      };
      this.#library.set(key, entry);
    }
    await Promise.all([this.#library.get(key)?.loaded, this.#models.whenCompiled(model, traits)]);
    return this.peek(dress);
  }
}
