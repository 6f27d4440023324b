import type { Logger } from '@portalspace/common';
import type { Bus } from '../types.ts';
import type { Members } from './members.ts';

/** A node is `cut_off` from nodes that can still talk, `expelled` once its leases have gone, or `replaced` by a later release. */
export type Parting = 'cut_off' | 'expelled' | 'replaced';

/**
 * How long a node waits to hear the eldest. Each is longer than nodes may differ in noticing that the broker has gone
 * or come back. A node that has the broker waits longer, so that it is the one without that gives way.
 */
const DOUBT_MS = { withoutBroker: 3000, withBroker: 6000 };
/** What was read before a longer gap between surveys says nothing of now. */
const GAP_MS = 1000;
/** A node whose beats have not risen for this long hangs, or has lost the database. */
const STILL_MS = 1500;

/** Watches for a reason why this node should hand its worlds on. */
export class Lookout {
  readonly #members: Members;
  readonly #bus: Bus;
  readonly #log: Logger;
  #doubtSinceMs = 0;
  #lookedMs = -Infinity;
  /** The eldest's latest beat in the database, and when it was first seen. */
  #beat: { count?: number; seenMs: number } = { seenMs: -Infinity };

  constructor(members: Members, bus: Bus, log: Logger) {
    this.#members = members;
    this.#bus = bus;
    this.#log = log;
  }

  /** Call after each survey. */
  look(): Parting | undefined {
    const members = this.#members;
    const newer = members.all.find(({ stage, release }) => stage === 'serving' && release > members.about.release);
    if (newer) {
      this.#log.info({ peer: newer.name }, `The node ${newer.name} has release ${newer.release}, so this one stops`);
      return 'replaced';
    }
    const { eldest } = members;
    const nowMs = performance.now();
    if (eldest?.beats !== this.#beat.count) this.#beat = { count: eldest?.beats, seenMs: nowMs };
    // An eldest that hangs is heard by nobody, and they must not all leave for that.
    const isUnheard = eldest !== undefined && nowMs - this.#beat.seenMs < STILL_MS && members.isSilent(eldest.id);
    if (!isUnheard || nowMs - this.#lookedMs > GAP_MS) this.#doubtSinceMs = nowMs;
    this.#lookedMs = nowMs;
    if (nowMs - this.#doubtSinceMs < DOUBT_MS[this.#bus.isConnected ? 'withBroker' : 'withoutBroker']) return undefined;
    this.#log.error(
      { peer: eldest!.name },
      `This node cannot hear the node ${eldest!.name}, which has NATS. It hands its worlds on, and comes back when it can.`,
    );
    return 'cut_off';
  }
}
