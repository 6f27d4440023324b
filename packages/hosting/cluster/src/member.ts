import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from '@portalspace/common';
import type { ClusterStore } from '@portalspace/store';
import type { Broker } from './bus/broker.ts';
import { BrokerBus } from './bus/bus.ts';
import type { Usage } from './nodes/about.ts';
import { enter, type Manifest } from './nodes/entry.ts';
import { Keeper, type WorldHost } from './nodes/keeper.ts';
import { Lookout, type Parting } from './nodes/lookout.ts';
import { Members } from './nodes/members.ts';

export interface MemberOptions {
  store: ClusterStore;
  broker: Broker;
  name: string;
  release: number;
  log: Logger;
}

const SETTLE_POLL_MS = 20;

/** One run of a node: it enters the cluster, serves, and drains or is fenced out. */
export class Member {
  readonly bus: BrokerBus;
  readonly placement: Members;
  /** Resolves if this node ought to hand its worlds on and go. */
  readonly parting: Promise<Parting>;
  readonly #options: MemberOptions;
  #part!: (parting: Parting) => void;
  #keeper: Keeper | undefined;
  #isLeaving = false;
  #isExpelled = false;

  constructor(options: MemberOptions) {
    const { store, broker, log } = options;
    this.#options = options;
    this.bus = new BrokerBus(store.leases.node, broker, log);
    this.placement = new Members({ ...options, leases: store.leases, bus: this.bus });
    this.parting = new Promise((resolve) => (this.#part = resolve));
    // The feed is polled as well, so a nudge that is lost only delays it.
    store.feed.onAppend(() => this.bus.publish('feed', undefined));
    this.bus.listen('feed', () => void store.feed.catchUp().catch(() => {}));
    this.bus.listen('expelled', () => {
      if (this.#isLeaving || !this.#keeper) return;
      this.#isLeaving = this.#isExpelled = true;
      log.warn({}, 'The other nodes have taken over from this one. It drops its worlds unsaved, and joins again.');
      this.#part('expelled');
    });
  }

  /** By this machine's clock. While it is false, no world may tick, since another node may be running it. */
  get isSure(): boolean {
    return this.#options.store.leases.isSure;
  }

  get state(): 'well' | 'cut_off' | 'leaving' {
    return this.#isLeaving ? 'leaving' : this.problem() === undefined ? 'well' : 'cut_off';
  }

  isHome(): boolean {
    return this.#keeper?.holds(this.placement.firstWorld) ?? false;
  }

  /** Why this node should be sent no new clients, if so. */
  problem(): string | undefined {
    if (this.#isLeaving) return 'This node is draining.';
    if (!this.isSure) return 'This node is cut off from the database.';
    return this.bus.isConnected ? undefined : 'This node is cut off from NATS.';
  }

  /** Rejects with a `Refusal` if the nodes that are there have other files, or a later release. */
  async enter(firstWorld: string, manifest: Manifest): Promise<void> {
    this.placement.firstWorld = firstWorld;
    await enter({ members: this.placement, bus: this.bus, log: this.#options.log }, manifest);
  }

  /** Takes this node's share of the worlds from now on. Resolves once each has an owner, or rejects if one cannot open here. */
  async serve(worlds: readonly string[], host: WorldHost, measure: () => Usage): Promise<void> {
    const { store, log } = this.#options;
    const members = this.placement;
    const keeper = (this.#keeper = new Keeper({ worlds, host, leases: store.leases, members, log }));
    const lookout = new Lookout(members, this.bus, log);
    let failure: { error: unknown } | undefined;
    keeper.onFailure = (_, error) => (failure ??= { error });
    members.measure = measure;
    members.onSurvey(() => {
      const parting = this.#isLeaving ? undefined : lookout.look();
      if (parting) this.#part(parting);
      keeper.review();
    });
    await members.announce({ stage: 'serving' });
    while (!failure && !keeper.isSettled && !members.isStopped) await delay(SETTLE_POLL_MS);
    if (failure) throw failure.error;
    keeper.onFailure = (world, error) =>
      log.error({ err: error, world }, `The world ${world} could not be opened here, and is left to the other nodes`);
  }

  /** Commits this node's worlds and frees their leases. It waits for as long as the database is away. */
  async drain(): Promise<void> {
    if (this.#isExpelled) return;
    this.#isLeaving = true;
    const announced = this.placement.announce({ stage: 'draining' });
    await Promise.all([announced, this.#keeper?.drain()]);
  }

  /** What has not been handed on by now is lost with the leases. */
  stop(): void {
    this.#isLeaving = true;
    this.#keeper?.forsake();
    this.placement.stop();
  }
}
