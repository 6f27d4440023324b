import { type ClientMessage, eventMessage, PROTOCOL_VERSION, type ServerMessage } from '@portalspace/protocol';
import type { Connection, GameWorld } from '@portalspace/runtime';

/** What a client is first told of a world. */
export type Arrival = [ServerMessage<'world'>, ...ServerMessage[]];

/** A connection, and the world that it is in now. */
export type Seat = Connection & { readonly world: GameWorld };

export function arrivalOf(
  { entityId, world }: Pick<Seat, 'entityId' | 'world'>,
  description: ServerMessage<'world'>['world'],
): Arrival {
  const clock = world.runtime.day.setting;
  return [
    { type: 'world', entityId, epochSeconds: clock.epochSeconds, world: description },
    ...(clock.stopped ? [eventMessage('clock', clock)] : []),
  ];
}

/** The first arrival on a connection. */
export function welcome(connection: Connection, [arrival, ...events]: Arrival, token: string): void {
  connection.post({ ...arrival, type: 'welcome', version: PROTOCOL_VERSION, token });
  for (const event of events) connection.post(event);
}

/** They mean the same in any world. */
export const TIMELESS = new Set<ClientMessage['type']>(['command', 'complete', 'ping']);

const isTimeless = (message: ServerMessage): boolean =>
  message.type === 'pong' || (message.type === 'event' && ['chat', 'completions'].includes(message.name));

/** Keeps two worlds apart on one connection, in both directions. */
export class Crossing {
  /** A `world` message and what has followed it, until that world's first snapshot. */
  #held: ServerMessage[] | undefined;
  #unanswered = 0;

  /** Whether client and server agree on the world. */
  get isIdle(): boolean {
    return this.#unanswered === 0 && !this.#held;
  }

  /** Whether a client's message is meant for the world that its player is in. */
  admits({ type }: ClientMessage): boolean {
    if (type === 'entered') this.#unanswered = Math.max(0, this.#unanswered - 1);
    return this.isIdle || TIMELESS.has(type);
  }

  /** The client is in another world from now on. It never hears of one that it left before the first snapshot. */
  begin(arrival: Arrival): void {
    this.#held = [...arrival, ...(this.#held ?? []).filter(isTimeless)];
  }

  /** What to send now, if anything, in place of a frame of the world that the client is in. */
  frameFor(messages: readonly ServerMessage[]): readonly ServerMessage[] | undefined {
    if (!this.#held) return messages;
    const held = (this.#held = [...this.#held, ...messages]);
    if (!messages.some(({ type }) => type === 'snapshot')) return undefined;
    this.#held = undefined;
    this.#unanswered++;
    return held;
  }
}
