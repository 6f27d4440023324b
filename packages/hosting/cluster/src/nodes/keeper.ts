import type { Logger } from '@portalspace/common';
import type { Lease, Leases } from '@portalspace/store';
import { isAtWork } from './about.ts';
import type { Members } from './members.ts';
import { pickLightest, WORLD_WEIGHT } from './weights.ts';

/** What runs the worlds whose leases a node holds. */
export interface WorldHost {
  /** Opens a world from its last commit. */
  takeUp(worldId: string): Promise<void>;
  /** Commits a world and closes it. Its players' sockets stay open. */
  giveUp(worldId: string): Promise<void>;
  /** The same for every world, and it closes the instances. */
  drain(): Promise<void>;
  playersIn(worldId: string): number;
}

export interface KeeperParts {
  /** The lasting worlds, the first one first. */
  worlds: readonly string[];
  host: WorldHost;
  leases: Leases;
  members: Members;
  log: Logger;
}

/** A free world that its chosen node has not taken by then is anyone's. */
const DEFERENCE_MS = 700;
/** After a world has failed to open here, which leaves the others time to try. */
const RETRY_MS = 5000;
/** A move is a restart to a world's plugins, so it waits until nobody has been there for a while. */
const EMPTY_MS = 60_000;

const NEWS = {
  world_taken: 'Took up the world',
  world_released: 'Gave up the world',
  world_lost: 'Lost the lease of the world',
};

/** Takes this node's share of the lasting worlds, and hands them on. */
export class Keeper {
  /** Hears of a world that could not be opened. */
  onFailure: (worldId: string, error: unknown) => void = () => {};
  readonly #parts: KeeperParts;
  readonly #held = new Map<string, { lease: Lease; visitedMs: number; isLeaving?: boolean }>();
  /** By world: its opening or closing. */
  readonly #work = new Map<string, Promise<void>>();
  readonly #freeSinceMs = new Map<string, number>();
  readonly #failedMs = new Map<string, number>();
  #isStopped = false;

  constructor(parts: KeeperParts) {
    this.#parts = parts;
  }

  /** Whether every world has an owner, and those of this node are open. */
  get isSettled(): boolean {
    const { worlds, members } = this.#parts;
    return this.#work.size === 0 && worlds.every((world) => members.ownerOf(world));
  }

  get worlds(): string[] {
    return [...this.#held.keys()];
  }

  /** Whether this node has the lease, and has not begun to release it. */
  holds(worldId: string): boolean {
    const held = this.#held.get(worldId);
    return held !== undefined && !held.isLeaving;
  }

  /** Call after each survey. */
  review(): void {
    const { leases, members } = this.#parts;
    const { release } = members.about;
    // Two releases never run worlds at once, since their plugins would share players' values.
    const isShared = members.all.some((node) => isAtWork(node) && node.release !== release);
    if (this.#isStopped || !leases.isSure || isShared) return;
    this.#takeFree();
    this.#shed();
  }

  async drain(): Promise<void> {
    this.#isStopped = true;
    await Promise.all(this.#work.values());
    await this.#parts.host.drain();
    await Promise.all(this.worlds.map((world) => this.#release(world)));
  }

  /** The leases have gone, or go with the store. */
  forsake(): void {
    this.#isStopped = true;
    for (const { lease } of this.#held.values()) this.#tell('world_lost', lease);
    this.#held.clear();
  }

  #tell(event: keyof typeof NEWS, { name: world, epoch }: Lease): void {
    const { members, log } = this.#parts;
    const fields = { event, world, node: members.about.name, epoch };
    log[event === 'world_lost' ? 'warn' : 'info'](fields, `${NEWS[event]} ${world}`);
  }

  #begin(world: string, work: Promise<void>): void {
    const reported = work.catch((error: unknown) =>
      this.#parts.log.error({ err: error, world }, `The world ${world} could not be handed on`),
    );
    this.#work.set(
      world,
      reported.finally(() => this.#work.delete(world)),
    );
  }

  #takeFree(): void {
    const { worlds, members } = this.#parts;
    const weights = members.weights();
    const isFit = weights.has(members.self);
    const nowMs = performance.now();
    for (const world of worlds) {
      const lease = members.leaseOf(world);
      if (lease) this.#freeSinceMs.delete(world);
      else if (!this.#freeSinceMs.has(world)) this.#freeSinceMs.set(world, nowMs);
      const chosen = lease ? lease.node : pickLightest(weights);
      const isOverdue = isFit && nowMs - (this.#freeSinceMs.get(world) ?? nowMs) > DEFERENCE_MS;
      const isResting = nowMs - (this.#failedMs.get(world) ?? -Infinity) < RETRY_MS;
      if ((chosen === members.self || isOverdue) && !isResting && !this.#held.has(world) && !this.#work.has(world))
        this.#begin(world, this.#take(world));
    }
  }

  /** Empty worlds go only to younger nodes, so none goes back and forth. The first stays, since it makes its node home. */
  #shed(): void {
    const { worlds, members, host } = this.#parts;
    const nowMs = performance.now();
    for (const [world, held] of this.#held) if (host.playersIn(world) > 0) held.visitedMs = nowMs;
    const weights = members.weights();
    const [order, own] = [[...weights.keys()], weights.get(members.self)];
    const lightest = pickLightest(weights)!;
    if (own === undefined || !this.isSettled || order.indexOf(lightest) <= order.indexOf(members.self)) return;
    if (own - weights.get(lightest)! < WORLD_WEIGHT / 2) return;
    const world = worlds.slice(1).findLast((id) => nowMs - (this.#held.get(id)?.visitedMs ?? nowMs) > EMPTY_MS);
    if (world !== undefined)
      this.#begin(
        world,
        host.giveUp(world).then(() => this.#release(world)),
      );
  }

  async #take(world: string): Promise<void> {
    const { leases, members, host } = this.#parts;
    // If the answer is lost and the lease was taken, the next survey shows it, and this is tried again.
    const lease = await leases.take(world).catch(() => undefined);
    if (lease?.node !== members.self) return;
    this.#held.set(world, { lease, visitedMs: -Infinity });
    members.noteLease(world, lease);
    this.#tell('world_taken', lease);
    try {
      await host.takeUp(world);
    } catch (error) {
      if (!this.#held.has(world)) return;
      this.#failedMs.set(world, performance.now());
      this.onFailure(world, error);
      await host.giveUp(world);
      await this.#release(world);
    }
  }

  async #release(world: string): Promise<void> {
    const { leases, members } = this.#parts;
    const held = this.#held.get(world);
    if (!held) return;
    held.isLeaving = true;
    await leases.release(world);
    if (!this.#held.delete(world)) return;
    members.noteLease(world, undefined);
    this.#tell('world_released', held.lease);
  }
}
