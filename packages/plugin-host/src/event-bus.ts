import type { EventMap } from '@portalspace/sdk';

type Listener<Name extends keyof EventMap> = (event: EventMap[Name]) => void;

/** Listeners run in the order in which they subscribed. */
export class EventBus {
  readonly #listeners: { [Name in keyof EventMap]: Set<Listener<Name>> } = {
    entitySpawned: new Set(),
    entityRemoved: new Set(),
    playerJoined: new Set(),
    playerLeft: new Set(),
  };

  on<Name extends keyof EventMap>(name: Name, listener: Listener<Name>): () => void {
    if (!Object.hasOwn(this.#listeners, name)) {
      throw new Error(`There is no event "${name}". The events are ${Object.keys(this.#listeners).join(', ')}.`);
    }
    const listeners: Set<Listener<Name>> = this.#listeners[name];
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  /** Whoever subscribes meanwhile does not get this event, and whoever unsubscribes gets no more. */
  emit<Name extends keyof EventMap>(name: Name, event: EventMap[Name]): void {
    const listeners: Set<Listener<Name>> = this.#listeners[name];
    for (const listener of Array.from(listeners)) if (listeners.has(listener)) listener(event);
  }
}
