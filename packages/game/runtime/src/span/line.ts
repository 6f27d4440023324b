import type { Logger } from '@portalspace/common';
import { noNews } from './news.ts';
import type { Peers, Question, Questions, SharedStorage } from './ports.ts';
import { Registry } from './registry.ts';
import { Watch } from './watch.ts';

/** Outlasts a takeover. */
export const PATIENCE_MS = 8000;
const RETRY_MS = 100;

/** Nobody answered for a world, or for home, in time. */
export class OutOfReach extends Error {}

type Body<Name extends keyof Questions> = Parameters<Questions[Name]>[0];
type Answer<Name extends keyof Questions> = ReturnType<Questions[Name]>;

/** One node's line to the rest of the cluster, from its start until it is fenced out. */
export class Line {
  readonly self: string;
  readonly peers: Peers;
  readonly storage: SharedStorage;
  readonly log: Logger;
  readonly registry = new Registry();
  readonly watch: Watch;
  /** What the next commit will tell. */
  news = noNews();
  /** Whether it has the first world, and with it the ids of newcomers and of instances. */
  isHome = false;
  isDraining = false;

  constructor(peers: Peers, storage: SharedStorage, log: Logger) {
    this.self = peers.self;
    this.peers = peers;
    this.storage = storage;
    this.log = log;
    this.watch = new Watch(peers);
  }

  /** The living node that runs a world or is opening it. */
  nodeOf(world: string): string | undefined {
    const node = this.registry.instances.get(world)?.node ?? this.peers.ownerOf(world);
    return node !== undefined && this.peers.has(node) ? node : undefined;
  }

  async catchUp(): Promise<void> {
    await this.watch.during(this.storage.catchUp());
  }

  ask<Name extends keyof Questions>(
    node: string,
    name: Name,
    body: Body<Name>,
    waitMs = PATIENCE_MS,
  ): Promise<Answer<Name>> {
    return this.peers.ask(node, { name, body } as Question, waitMs) as Promise<Answer<Name>>;
  }

  /** Tries until `attempt` resolves with something. One that rejects counts as unanswered. */
  async insist<Result>(what: string, attempt: () => Promise<Result | undefined>): Promise<Result> {
    let isLate = false;
    let cause: unknown;
    void this.peers.wait(PATIENCE_MS).then(() => (isLate = true));
    const goesOn = (): boolean => !isLate && !this.watch.isOver;
    while (goesOn()) {
      try {
        const result = await attempt();
        if (result !== undefined) return result;
      } catch (error) {
        cause = error;
      }
      await this.peers.wait(RETRY_MS);
    }
    throw new OutOfReach(`The node that runs ${what} does not answer. Try again later.`, { cause });
  }
}
