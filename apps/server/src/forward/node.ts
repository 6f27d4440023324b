import { setTimeout as delay } from 'node:timers/promises';
import type { Peers } from '@portalspace/accounts';
import type { Bus, Placement } from '@portalspace/cluster';
import type { GameNode } from '@portalspace/runtime/span';
import type { Store } from '@portalspace/store';

/** What the accounts, the routes and the admin page need of a cluster. A plain server has none. */
export interface ClusterNode {
  bus: Bus;
  placement: Placement;
  /** It has started. */
  span: GameNode;
  /** Whether this node has the first world's lease, has read the feed up to it, and has not begun to give it up. */
  isHome(): boolean;
  /** Why this node should be sent no new clients, if so. */
  problem(): string | undefined;
}

/** While the database is away, a node answers from what it has. */
const CATCH_UP_WAIT_MS = 1500;

export function peersOf(node: ClusterNode, store: Store): Peers {
  const { bus, placement } = node;
  return {
    self: placement.self,
    get isHome() {
      return node.isHome();
    },
    get home() {
      return placement.home;
    },
    nodes: () => placement.nodes().map(({ id }) => id),
    ask: (to, topic, body, waitMs) => bus.request(to, `people.${topic}`, body, waitMs),
    answer: (topic, handler) => void bus.answer(`people.${topic}`, handler),
    catchUp: () =>
      Promise.race([store.cluster?.feed.catchUp().catch(() => {}), delay(CATCH_UP_WAIT_MS, undefined, { ref: false })]),
  };
}
