import type { Instance } from '@portalspace/plugin-host';

const KEYS_MAX = 256;

type State = Record<string, unknown>;

const isPlainObject = (value: unknown): value is State =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** What the plugins of one world hand from each of their versions to the next. It is never saved. */
export class KeptState {
  /** By plugin, and then by key. */
  readonly #states = new Map<string, Map<string, State>>();

  /** Every version gets the same object, so nothing is lost that the old one changes while the new one sets up. */
  keep(plugin: Instance, key: unknown, initial: unknown): State {
    if (typeof key !== 'string') throw new TypeError('keep: the key must be text.');
    if (!isPlainObject(initial)) throw new TypeError('keep: the first state must be an object, such as { score: 0 }.');
    const states = this.#states.get(plugin.name) ?? new Map<string, State>();
    if (!states.has(key) && states.size >= KEYS_MAX)
      throw new RangeError(`keep: a plugin may have ${KEYS_MAX} keys. Keep a Map under one of them.`);
    const isNew = !states.has(key);
    const state = states.get(key) ?? {};
    const added = Object.keys(initial).filter((name) => !Object.hasOwn(state, name));
    for (const name of added) state[name] = initial[name];
    this.#states.set(plugin.name, states.set(key, state));
    const undo = (): void => (isNew ? void states.delete(key) : added.forEach((name) => delete state[name]));
    if (plugin.state === 'starting') plugin.draft.push({ undo });
    return state;
  }
}
