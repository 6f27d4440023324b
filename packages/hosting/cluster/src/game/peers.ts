import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import type { Peers } from '@portalspace/runtime/span';
import type { Bus, Placement } from '../types.ts';

const TOPIC = 'game';

/** The other nodes, as a `GameNode` reaches them. */
export function createPeers(bus: Bus, placement: Placement): Peers {
  return {
    self: bus.node,
    ownerOf: (world) => placement.ownerOf(world)?.node,
    has: (node) => node === bus.node || placement.nodes().some(({ id }) => id === node),
    choose: () => placement.choose(),
    ask: (node, question, waitMs) => bus.request(node, TOPIC, question, waitMs),
    answer: (handler) => bus.answer(TOPIC, handler),
    wait: (ms) => (ms === 0 ? nextTurn() : delay(ms, undefined, { ref: false })),
  };
}
