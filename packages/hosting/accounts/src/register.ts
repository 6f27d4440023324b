import type { Decision } from './decision.ts';
import type { Source } from './source.ts';

/** A socket that has been let in, as the node that holds it describes it. */
export interface Entry {
  /** Counts up on that node. */
  ticket: number;
  since: number;
  source: Source;
  /** Absent for a spectator. */
  player?: { key: string; tokenId: string };
  /** The code that a spectator came in by, in an invite-only world. */
  invite?: string;
}

export interface Spectator {
  /** Counts up from 1 at each start, and whenever the home node changes. */
  number: number;
  node: string;
  ticket: number;
  since: number;
  invite: string | undefined;
}

/** All that one node holds. */
export interface Roll {
  node: string;
  entries: Entry[];
  /** The tickets of hellos that it has no answer to yet. */
  pending: number[];
  lastTicket: number;
}

/** Takes one of an address's places. */
export type Claim = (address: string) => Decision<{ release(): void }>;

interface Held extends Entry {
  node: string;
  number?: number;
  release?: () => void;
}

/** The home node's list of the sockets on every node. It is not saved: the nodes tell a new home what they hold. */
export class Register {
  readonly #byNode = new Map<string, Map<number, Held>>();
  readonly #byPlayer = new Map<string, Set<Held>>();
  readonly #spectators = new Set<Held>();
  #lastNumber = 0;

  /** The node that holds a player's newest socket. */
  nodeOf(key: string): string | undefined {
    const held = this.#byPlayer.get(key);
    return held && [...held].at(-1)!.node;
  }

  /** From the one who came first. */
  spectators(): Spectator[] {
    return Array.from(this.#spectators, ({ number, node, ticket, since, invite }) => ({
      number: number!,
      node,
      ticket,
      since,
      invite,
    }));
  }

  add(node: string, entry: Entry, release: (() => void) | undefined): void {
    const held: Held = { ...entry, node, release, number: entry.player ? undefined : ++this.#lastNumber };
    this.#byNode.set(node, (this.#byNode.get(node) ?? new Map<number, Held>()).set(entry.ticket, held));
    const key = entry.player?.key;
    if (key === undefined) this.#spectators.add(held);
    else this.#byPlayer.set(key, (this.#byPlayer.get(key) ?? new Set<Held>()).add(held));
  }

  delete(node: string, ticket: number): void {
    const held = this.#byNode.get(node)?.get(ticket);
    if (!held) return;
    this.#byNode.get(node)!.delete(ticket);
    this.#spectators.delete(held);
    const sockets = held.player && this.#byPlayer.get(held.player.key);
    if (sockets?.delete(held) && sockets.size === 0) this.#byPlayer.delete(held.player!.key);
    held.release?.();
  }

  /** Drops what a node no longer holds, and returns the entries that are missing here. */
  compare({ node, entries, pending, lastTicket }: Roll): Entry[] {
    const known = this.#byNode.get(node);
    const current = new Set([...pending, ...entries.map(({ ticket }) => ticket)]);
    for (const ticket of known?.keys() ?? [])
      if (ticket <= lastTicket && !current.has(ticket)) this.delete(node, ticket);
    return entries.filter(({ ticket }) => !known?.has(ticket));
  }

  /** Forgets the sockets of every other node. */
  keepOnly(nodes: readonly string[]): void {
    for (const [node, held] of this.#byNode) {
      if (nodes.includes(node)) continue;
      for (const ticket of held.keys()) this.delete(node, ticket);
      this.#byNode.delete(node);
    }
  }
}
