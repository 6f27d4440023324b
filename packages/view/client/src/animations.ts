import { FIRED, parameterNamesOf, type ServerMessage, valueOfCode } from '@portalspace/protocol';
import type { AnimationTree } from '@portalspace/sdk';
import type { ClientEntity } from './session-types.ts';

/** Keeps the animation trees that the server has sent, and each entity's `tree` and `parameters` up to date. */
export class Animations {
  readonly #entities: ReadonlyMap<number, ClientEntity>;
  readonly #trees = new Map<string, { tree: AnimationTree; names: string[] }>();
  /** By entity: the code of each parameter, and how often each trigger has been fired. */
  readonly #known = new Map<number, { codes: number[]; firings: Map<string, number> }>();

  constructor(entities: ReadonlyMap<number, ClientEntity>) {
    this.#entities = entities;
  }

  /** For a keyframe. */
  restart(): void {
    this.#known.clear();
    this.#trees.clear();
  }

  forget(id: number): void {
    this.#known.delete(id);
  }

  define({ name, tree: given }: ServerMessage<'tree'>): void {
    const tree = given as AnimationTree | undefined;
    if (tree) this.#trees.set(name, { tree, names: parameterNamesOf(tree) });
    else this.#trees.delete(name);
    for (const { id, look } of this.#entities.values()) if (look?.animationTree === name) this.refresh(id);
  }

  readonly set = (id: number, index: number, code: number): void => {
    const entity = this.#entities.get(id);
    if (!entity) return;
    const known = this.#known.get(id) ?? { codes: [], firings: new Map<string, number>() };
    this.#known.set(id, known);
    const name = this.#trees.get(entity.look?.animationTree ?? '')?.names[index];
    if (code !== FIRED) known.codes[index] = code;
    else if (name !== undefined) known.firings.set(name, (known.firings.get(name) ?? 0) + 1);
    this.refresh(id);
  };

  /** Call when an entity's look has changed. */
  refresh(id: number): void {
    const entity = this.#entities.get(id)!;
    const { tree, names = [] } = this.#trees.get(entity.look?.animationTree ?? '') ?? {};
    if (!tree && !entity.tree) return;
    const { codes, firings } = this.#known.get(id) ?? {};
    const values = names.map((name, index) => {
      const parameter = tree!.parameters![name];
      return [name, parameter === 'trigger' ? (firings?.get(name) ?? 0) : valueOfCode(parameter, codes?.[index] ?? 0)];
    });
    Object.assign(entity, { tree, parameters: tree && Object.fromEntries(values) });
  }
}
