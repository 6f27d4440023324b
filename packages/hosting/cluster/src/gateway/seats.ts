// The owner's side of seating, which is the same for a socket on this node and for one on another.
import { type Decision, type Door, fail } from '@portalspace/accounts';
import type { ClientLink, Usher } from '@portalspace/edge';
import type { Connection, Game } from '@portalspace/runtime';
import { MOVED } from '@portalspace/runtime/span';

/** What a gateway says of a client that it wants seated. */
export interface Ticket {
  /** Absent for a spectator. */
  key: string | undefined;
  world: string;
  /** Absent once the client has been welcomed. */
  token: string | undefined;
  loads: boolean | undefined;
}

export const ELSEWHERE = fail('elsewhere', 'That world is not on this node.');

export interface SeatParts {
  game: Game;
  door: Door;
  usher: Usher;
}

/** `onMoved` hears in place of the link that the world has let go of the client. It never rejects. */
export async function seatHere(
  { game, door, usher }: SeatParts,
  ticket: Ticket,
  client: ClientLink,
  onMoved: () => void,
): Promise<Decision<{ value: Connection }>> {
  const link: ClientLink = {
    get relay() {
      return client.relay;
    },
    send: (messages) => client.send(messages),
    cross: (arrival) => client.cross(arrival),
    close: (code, message) => (code === MOVED ? onMoved() : client.close(code, message)),
  };
  if (ticket.key === undefined) {
    const world = game.get(ticket.world);
    return world ? { ok: true, value: usher.seatSpectator(world, link, ticket) } : ELSEWHERE;
  }
  const identity = await door.identify(ticket.key);
  // A newcomer's account may not have got here yet. One who is banned is sent away by their gateway's door.
  return identity ? usher.seatPlayer(identity, link, ticket) : ELSEWHERE;
}
