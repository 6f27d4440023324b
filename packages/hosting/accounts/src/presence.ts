import { everywhere } from './errands.ts';
import type { Peers } from './peers.ts';
import type { Register, Spectator } from './register.ts';
import type { Sockets } from './sockets.ts';

/** The players who are in the world, by account id. */
export interface Presence {
  has(id: string): boolean;
  tell(id: string, text: string): void;
  /** Ends their connection, and takes their avatar out. */
  dismiss(id: string, code: string, message: string): void;
}

/** Those who watch with no name. Having no account, they stay only for as long as they could come in. */
export interface Spectators {
  /** From the one who came first. */
  list(): Spectator[];
  dismiss(spectator: Spectator, code: string, message: string): void;
  /** Drops those on this node who would now be refused. Each other node looks for itself. */
  review(): void;
}

interface Reach {
  peers: Peers;
  register: Register;
  sockets: Sockets;
}

/** The players of the whole cluster, for its home node. `local` reaches those whose avatars are on this node. */
export function presenceAcross({ peers, register, sockets }: Reach, local: Presence): Presence {
  const tell = everywhere<[string, string]>(peers, 'tell', ([id, text]) => local.tell(id, text));
  const dismiss = everywhere<[string, string, string]>(peers, 'dismiss', ([id, code, message]) => {
    local.dismiss(id, code, message);
    // They may be between two worlds, or still joining.
    sockets.closeAllOf(id, code, message);
  });
  return {
    has: (id) => local.has(id) || register.nodeOf(id) !== undefined,
    tell: (...told) => tell(told),
    dismiss: (...notice) => dismiss(notice),
  };
}

export function spectatorsAcross({ peers, register, sockets }: Reach): Spectators {
  const dismiss = everywhere<[string, number, string, string]>(peers, 'dismissSpectator', ([node, ...notice]) => {
    if (node === peers.self) sockets.close(...notice);
  });
  return {
    list: () => register.spectators(),
    dismiss({ node, ticket }, code, message) {
      dismiss([node, ticket, code, message]);
      register.delete(node, ticket);
    },
    review: () => sockets.review(),
  };
}
