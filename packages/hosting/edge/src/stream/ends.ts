import type { Logger } from '@portalspace/common';
import type { Connection } from '@portalspace/runtime';
import type { ClientLink, Seated } from '../client-socket.ts';

/** On an owner: a client whose socket is at the other end of a channel. Pass it to `Game.join` like any other. */
export interface RemoteLink extends ClientLink {
  /**
   * Gives the seat up and leaves the socket open, after all that was sent to it. The edge's `released` gets the note.
   * The seat's `Connection` hears nothing more, not even `end`.
   */
  release(note: unknown): void;
}

export interface OwnerParts {
  /**
   * Answers `Edge.seat`, as a `Greeter` answers a hello. It posts the `welcome`, or calls `link.cross` for a client that
   * has had one. To refuse, it closes or releases the link and resolves with nothing.
   */
  seat(
    ticket: unknown,
    client: { link: RemoteLink; missed: AbortSignal },
  ): Promise<Pick<Connection, 'receive' | 'end'> | undefined>;
  log: Pick<Logger, 'error'>;
}

/** The owner's end of a channel, for all of its worlds. It sends by itself, just after each tick. */
export interface Owner {
  readonly seats: number;
  /** Closes the channel. Each seat ends as `dropped`, as it does when the edge closes it. */
  close(): void;
}

/** Why a seat has ended while its socket is open: the owner released it, or the channel closed. */
export type Release = { why: 'released'; note: unknown } | { why: 'closed' };

/** The edge's end of a channel to one owner. A process may have many, and move a link from one to another. */
export interface Edge {
  readonly seats: number;
  /**
   * Asks the owner to seat a client. The ticket is any plain data. The connection can be used at once: the owner gets
   * its messages when it has answered. A refusal closes the link, or calls `released`, which is never called at once.
   */
  seat(ticket: unknown, link: ClientLink, released: (release: Release) => void): Seated;
  /** Closes the channel, and releases every seat. */
  close(): void;
}
