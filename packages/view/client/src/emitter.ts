import type { ChatLine, SessionEvents } from './session-types.ts';

/** Chat is kept for a first listener up to this many lines; older ones are then dropped. */
const EARLY_LINES_MAX = 200;

type Listener<Name extends keyof SessionEvents> = (detail: SessionEvents[Name]) => void;

export class SessionEmitter {
  readonly #listeners: { [Name in keyof SessionEvents]: Set<Listener<Name>> } = {
    chat: new Set(),
    ui: new Set(),
    effect: new Set(),
    teleported: new Set(),
    travelled: new Set(),
    renewed: new Set(),
    revised: new Set(),
    builder: new Set(),
    built: new Set(),
    wardrobe: new Set(),
    reconnecting: new Set(),
    reconnected: new Set(),
    closed: new Set(),
  };
  /** A greeting arrives with the first frame, before anyone can have subscribed. */
  #earlyLines: ChatLine[] | undefined = [];

  on<Name extends keyof SessionEvents>(name: Name, listener: Listener<Name>): () => void {
    const listeners: Set<Listener<Name>> | undefined = this.#listeners[name];
    if (!listeners)
      throw new Error(`There is no event "${name}". The events are ${Object.keys(this.#listeners).join(', ')}.`);
    listeners.add(listener);
    if (name === 'chat') {
      for (const line of this.#earlyLines ?? []) this.#deliver('chat', line);
      this.#earlyLines = undefined;
    }
    return () => listeners.delete(listener);
  }

  emit<Name extends keyof SessionEvents>(name: Name, detail: SessionEvents[Name]): void {
    if (name !== 'chat' || !this.#earlyLines) return this.#deliver(name, detail);
    if (this.#earlyLines.push(detail as ChatLine) > EARLY_LINES_MAX) this.#earlyLines.shift();
  }

  /**
   * Listeners run after the frame has been applied, and one that throws cannot disturb the connection. Whoever subscribes
   * on hearing of one event also hears of those that followed it in the frame.
   */
  #deliver<Name extends keyof SessionEvents>(name: Name, detail: SessionEvents[Name]): void {
    const listeners: Set<Listener<Name>> = this.#listeners[name];
    queueMicrotask(() => {
      for (const listener of Array.from(listeners)) {
        try {
          if (listeners.has(listener)) listener(detail);
        } catch (error) {
          queueMicrotask(() => {
            throw error;
          });
        }
      }
    });
  }
}
