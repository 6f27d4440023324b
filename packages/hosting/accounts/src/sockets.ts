import type { Link } from '@portalspace/runtime';
import type { Failure } from './decision.ts';
import type { Entry } from './register.ts';

interface Socket {
  entry: Entry;
  link: Pick<Link, 'close'>;
  /** Why they may no longer stay, if so. */
  check(): Failure | undefined;
}

/** The sockets that this node has let in, wherever their worlds run. */
export class Sockets {
  readonly #byTicket = new Map<number, Socket>();
  /** Spectators are under `undefined`. */
  readonly #byPlayer = new Map<string | undefined, Set<Socket>>();

  entries(): Entry[] {
    return Array.from(this.#byTicket.values(), ({ entry }) => entry);
  }

  /** Returns a function to call when it has ended. */
  add(socket: Socket): () => void {
    const { ticket, player } = socket.entry;
    const group = this.#byPlayer.get(player?.key) ?? new Set();
    this.#byTicket.set(ticket, socket);
    this.#byPlayer.set(player?.key, group.add(socket));
    return () => {
      this.#byTicket.delete(ticket);
      if (group.delete(socket) && group.size === 0) this.#byPlayer.delete(player?.key);
    };
  }

  close(ticket: number, code: string, message: string): void {
    this.#byTicket.get(ticket)?.link.close(code, message);
  }

  closeAllOf(key: string, code: string, message: string): void {
    for (const { link } of this.#byPlayer.get(key) ?? []) link.close(code, message);
  }

  /** Drops those of a player, or without one those of spectators, that would now be refused. */
  review(key?: string): void {
    for (const socket of this.#byPlayer.get(key) ?? []) {
      const refusal = socket.check();
      if (refusal) socket.link.close(refusal.code, refusal.message);
    }
  }
}
