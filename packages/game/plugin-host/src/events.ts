import type { EventMap } from '@portalspace/sdk';
import type { Call, Owner } from './owner.ts';
import type { Runner } from './runner.ts';

export const ENGINE_EVENTS: Record<keyof EventMap, true> = {
  entitySpawned: true,
  entityRemoved: true,
  playerAdmitted: true,
  playerJoined: true,
  playerResumed: true,
  playerFell: true,
  playerLeft: true,
  chat: true,
  use: true,
  teleport: true,
  bodyFell: true,
  contact: true,
  animationEvent: true,
  vehicleEntered: true,
  vehicleLeft: true,
  triggerEntered: true,
  triggerLeft: true,
  mapViewed: true,
  tick: true,
};

export interface Listener<Event = never> {
  owner: Owner;
  /** For the log. */
  what: string;
  handler: (event: Event) => unknown;
  priority?: number;
  /** A listener that has this also hears events while its plugin starts, and so misses none after its replay. */
  accepts?: (event: Event) => boolean;
}

const isCancelled = (event: unknown): boolean => (event as { cancelled?: unknown } | undefined)?.cancelled === true;
const compare = (a: Listener, b: Listener): number =>
  (b.priority ?? 0) - (a.priority ?? 0) || a.owner.plugin.rank - b.owner.plugin.rank;

/** Whoever subscribes during an event does not get it, and whoever unsubscribes gets no more. */
export class EventBus {
  readonly #runner: Runner;
  readonly #channels = new Map<unknown, { listeners: Set<Listener>; sorted: Listener[] | undefined }>();

  constructor(runner: Runner) {
    this.#runner = runner;
  }

  on<Event>(channel: unknown, listener: Listener<Event>): () => void {
    const entry = this.#channels.get(channel) ?? { listeners: new Set(), sorted: undefined };
    const unsubscribe = listener.owner.own(() => {
      entry.listeners.delete(listener);
      entry.sorted = undefined;
      if (entry.listeners.size === 0) this.#channels.delete(channel);
    });
    this.#channels.set(channel, entry);
    entry.sorted = undefined;
    entry.listeners.add(listener);
    return unsubscribe;
  }

  /** One call for each listener, in order. */
  callsFor(channel: unknown, event: unknown): Call[] {
    const entry = this.#channels.get(channel);
    if (!entry) return [];
    const { starting } = this.#runner;
    return (entry.sorted ??= [...entry.listeners].toSorted(compare))
      .filter(({ owner: { plugin }, accepts }) => {
        if (accepts) return accepts(event as never);
        return plugin === starting || (plugin.isRunning && plugin.rank !== starting?.rank);
      })
      .map((listener) => ({
        owner: listener.owner,
        what: listener.what,
        code: () => entry.listeners.has(listener) && !isCancelled(event) && listener.handler(event as never),
      }));
  }

  /** Call from a step: the handlers run right after it, and `then` after them. */
  queue<Name extends keyof EventMap>(name: Name, event: EventMap[Name], then?: () => void): void {
    for (const call of this.callsFor(name, event)) this.#runner.soon(call);
    if (then) this.#runner.soon(then);
  }

  emit(channel: unknown, event: unknown): void {
    for (const call of this.callsFor(channel, event)) if (!call.owner.plugin.broken) this.#runner.invoke(call);
  }
}
