import type { Logger } from '@portalspace/common';
import type { Lease, Leases, Survey } from '@portalspace/store';
import type { BrokerBus } from '../bus/bus.ts';
import { Listeners } from '../listeners.ts';
import type { NodeId, NodeStatus, Owner, Placement, Stop } from '../types.ts';
import { type About, isAtWork, type Member, NEWCOMER, readMember, type Usage } from './about.ts';
import { pickLightest, weightOf, WORLD_WEIGHT } from './weights.ts';

export interface MembersParts {
  leases: Leases;
  bus: BrokerBus;
  name: string;
  release: number;
  log: Logger;
}

const SURVEY_MS = 200;
const BEAT_MS = 500;
const SILENCE_MS = 3 * BEAT_MS;
/** An instance that was sent to a node shows in its figures by then. */
const CHOICE_MS = 1500;

/** Runs one at a time. The calls made during a run share the next. */
function inTurn(run: () => Promise<boolean>): () => Promise<boolean> {
  let latest = Promise.resolve(true);
  let isWaiting = false;
  return () => {
    if (!isWaiting) latest = latest.then(() => ((isWaiting = false), run()));
    isWaiting = true;
    return latest;
  };
}

/** Who is in the cluster and who holds which lease, from the database, and who can be heard, from the broker. */
export class Members implements Placement {
  readonly self: NodeId;
  /** Its owner is home. It is known once the worlds have been read. */
  firstWorld = '';
  measure: () => Usage | undefined = () => undefined;
  readonly #parts: MembersParts;
  readonly #changes: Listeners<[]>;
  readonly #surveys: Listeners<[]>;
  readonly #timers: NodeJS.Timeout[];
  /** This node knows its own leases before a survey shows them. */
  readonly #held = new Map<string, Lease>();
  /** By node that has the broker: since when it could have been heard, and has not been. */
  readonly #quietSinceMs = new Map<NodeId, number>();
  #about: About;
  #announced = '';
  #members: Member[] = [];
  #leases = new Map<string, Lease>();
  #choices: { node: NodeId; atMs: number }[] = [];
  #picture = '';

  constructor(parts: MembersParts) {
    const { leases, bus, name, release, log } = parts;
    this.self = leases.node;
    this.#parts = parts;
    this.#about = { ...NEWCOMER, name, release };
    this.#changes = new Listeners(log);
    this.#surveys = new Listeners(log);
    bus.listen('beat', (_, from) => this.#quietSinceMs.has(from) && this.#quietSinceMs.set(from, performance.now()));
    bus.listen('survey', () => void this.survey());
    this.#timers = [setInterval(() => void this.survey(), SURVEY_MS), setInterval(() => this.#beat(), BEAT_MS)];
  }

  get about(): About {
    return this.#about;
  }

  /** Every node that has the database, of any release and at any stage, in the order in which they joined. */
  get all(): readonly Member[] {
    return this.#members;
  }

  /** The node that has served longest of those that have the broker. Whoever cannot hear it is the one that is cut off. */
  get eldest(): Member | undefined {
    return this.#colleagues().find(({ stage, hasBroker }) => stage === 'serving' && hasBroker);
  }

  get isStopped(): boolean {
    return this.#timers.length === 0;
  }

  get home(): NodeId | undefined {
    return this.ownerOf(this.firstWorld)?.node;
  }

  ownerOf(worldId: string): Owner | undefined {
    const lease = this.leaseOf(worldId);
    if (lease?.node === this.self) return this.#held.get(worldId);
    return lease && this.#colleagues().some(({ id }) => id === lease.node) ? lease : undefined;
  }

  /** Whoever holds it, even a node of another release. */
  leaseOf(worldId: string): Lease | undefined {
    return this.#held.get(worldId) ?? this.#leases.get(worldId);
  }

  nodes(): NodeStatus[] {
    return this.#colleagues().map(({ id, name, stage, load, players, instances, sockets }) => ({
      id,
      name,
      state: stage === 'draining' ? stage : this.isSilent(id) ? 'silent' : 'serving',
      load,
      players,
      worlds: instances + this.#leaseCountOf(id),
      sockets,
    }));
  }

  choose(): NodeId {
    const atMs = performance.now();
    const weights = this.weights();
    this.#choices = this.#choices.filter((choice) => atMs - choice.atMs < CHOICE_MS && weights.has(choice.node));
    for (const { node } of this.#choices) weights.set(node, weights.get(node)! + WORLD_WEIGHT);
    for (const node of weights.keys()) if (node !== this.self && !this.#canReach(node)) weights.delete(node);
    const node = pickLightest(weights) ?? this.self;
    this.#choices.push({ node, atMs });
    return node;
  }

  /** Of the nodes that may be given a world, oldest first. Those without the broker count only if none has it. */
  weights(): Map<NodeId, number> {
    const serving = this.#colleagues().filter(({ stage }) => stage === 'serving');
    const linked = serving.filter(({ hasBroker }) => hasBroker);
    return new Map(
      (linked.length > 0 ? linked : serving).map((node) => [node.id, weightOf(node, this.#leaseCountOf(node.id))]),
    );
  }

  /** Whether a node that says it has the broker has not been heard for a while. */
  isSilent(node: NodeId): boolean {
    return performance.now() - (this.#quietSinceMs.get(node) ?? Infinity) > SILENCE_MS;
  }

  onChange(listener: () => void): Stop {
    return this.#changes.add(listener);
  }

  /** After every survey, whether or not anything has changed. */
  onSurvey(listener: () => void): Stop {
    return this.#surveys.add(listener);
  }

  /** This node has taken a lease, or without one has released it. */
  noteLease(worldId: string, lease: Lease | undefined): void {
    if (lease) this.#held.set(worldId, lease);
    else this.#held.delete(worldId);
    this.#leases.delete(worldId);
    this.#noteChange();
    this.#nudge();
  }

  /** Resolves with whether the database has taken it. If not, a later beat tries again. */
  async announce(change: Partial<About>): Promise<boolean> {
    this.#about = { ...this.#about, ...change };
    const isWritten = await this.#write();
    this.#nudge();
    return isWritten;
  }

  /** Looks at the database, no earlier than now. Resolves with whether it answered: the store reports why not. */
  readonly survey = inTurn(async () => {
    const survey = await this.#parts.leases.survey().catch(() => undefined);
    if (survey && !this.isStopped) this.#read(survey);
    return survey !== undefined;
  });

  stop(): void {
    for (const timer of this.#timers.splice(0)) clearInterval(timer);
  }

  #colleagues(): Member[] {
    return this.#members.filter(
      (node) => node.id === this.self || (isAtWork(node) && node.release === this.#about.release),
    );
  }

  #canReach(node: NodeId): boolean {
    return this.#parts.bus.isConnected && this.#quietSinceMs.has(node) && !this.isSilent(node);
  }

  #leaseCountOf(node: NodeId): number {
    return [...this.#leases.values()].filter((lease) => lease.node === node).length;
  }

  #nudge(): void {
    this.#parts.bus.publish('survey', undefined);
    void this.survey();
  }

  readonly #write = inTurn(async () => {
    const about = JSON.stringify({ ...this.#about, hasBroker: this.#parts.bus.isConnected });
    try {
      if (about !== this.#announced) await this.#parts.leases.announce(about);
      this.#announced = about;
      return true;
    } catch {
      this.#announced = '';
      return false;
    }
  });

  #beat(): void {
    const { bus } = this.#parts;
    bus.publish('beat', undefined);
    for (const { id } of this.#members) bus.remind(id);
    this.#about = { ...this.#about, ...this.measure(), beats: this.#about.beats + 1 };
    void this.#write();
  }

  #read({ nodes, leases }: Survey): void {
    const { bus, log } = this.#parts;
    const before = this.#members;
    const members = (this.#members = nodes.map(readMember));
    this.#leases = new Map(leases.map((lease) => [lease.name, lease]));
    for (const node of members.filter(({ id }) => id !== this.self)) {
      const isNew = isAtWork(node) && !before.some((known) => known.id === node.id && isAtWork(known));
      if (isNew) log.info({ peer: node.name }, `The node ${node.name} is in the cluster`);
      if (!node.hasBroker || node.release !== this.#about.release) this.#quietSinceMs.delete(node.id);
      else if (!this.#quietSinceMs.has(node.id)) this.#quietSinceMs.set(node.id, performance.now());
    }
    for (const { id, name, stage } of before) {
      if (id === this.self || members.some((node) => node.id === id)) continue;
      if (stage === 'serving') log.warn({ peer: name }, `The node ${name} has died, or lost the database`);
      if (stage === 'draining') log.info({ peer: name }, `The node ${name} has left the cluster`);
      this.#quietSinceMs.delete(id);
      // If it has lost only the database, it cannot learn of this from there, and its players would wait for nothing.
      bus.publish('expelled', undefined, id);
      bus.giveUp(id, 'it has left the cluster');
    }
    this.#noteChange();
    this.#surveys.call();
  }

  #noteChange(): void {
    const owners = [...this.#leases.keys(), ...this.#held.keys()].map((name) => [name, this.ownerOf(name)?.epoch]);
    const picture = JSON.stringify([owners, this.nodes().map(({ id, state }) => [id, state])]);
    if (picture === this.#picture) return;
    this.#picture = picture;
    this.#changes.call();
  }
}
