// What one script has taken of what it may have.
import { foldCase } from '@portalspace/plugin-api';
import type { Quota, Rights } from '@portalspace/plugin-host';
import type { Entity, PluginContext } from '@portalspace/sdk';
import type { Callback } from './callbacks.ts';
import { Errands } from './errands.ts';
import type { Machine } from './machine.ts';
import { Startup } from './startup.ts';
import type { Levels, Pool } from './pool.ts';

/** What one call of the API has handed over. It lasts for as long as anything that the call has made. */
export interface Lease {
  name: string;
  bytes: number;
  callbacks: Callback[];
  holds: number;
}

/** Of every kind together, with those that services make on its behalf. */
const HOLDINGS_MAX = 100_000;
const DATA_KEYS_MAX = 64;
const DATA_BYTES_MAX = 4 * 1024 * 1024;
/** How much may go at once, and how much more with each tick. What is sent is counted for each player, and for everyone. */
const RATES = {
  lines: { burst: 200, perTick: 2 },
  bytes: { burst: 512 * 1024, perTick: 8 * 1024 },
  log: { burst: 200, perTick: 1 },
};
const MESSAGE_BYTES_MIN = 100;
const EVERYONE = {};

type Rate = keyof typeof RATES;

/** The sizes on which the cost of a search depends, each found once a tick. */
class Census {
  readonly #ctx: PluginContext;
  #players: number | undefined;
  #entities: number | undefined;
  #names: ReadonlySet<string> | undefined;

  constructor(ctx: PluginContext) {
    this.#ctx = ctx;
  }

  get players(): number {
    return (this.#players ??= this.#ctx.players.all().length);
  }

  get entities(): number {
    return (this.#entities ??= this.#ctx.entities.count);
  }

  /** Of everyone who has played, folded. */
  get names(): ReadonlySet<string> {
    return (this.#names ??= new Set(this.#ctx.players.known().map(({ name }) => foldCase(name))));
  }
}

export class Allowance implements Quota {
  rights: Rights;
  /** Absent until its setup. */
  ctx: PluginContext | undefined;
  /** That of the call in progress. */
  lease: Lease | undefined;
  readonly commands = new Set<string>();
  readonly startup = new Startup(() => this.rights.limits.fuel);
  readonly errands: Errands;
  readonly pool: Pool | undefined;
  readonly #machine: Machine;
  readonly #release: (callback: Callback) => void;
  readonly #counts = new Map<string, number>();
  readonly #levels: Record<Rate, Levels>;
  readonly #data = new Map<Entity, Map<string, number>>();
  #census: Census | undefined;
  #tick = 0;
  #holdings = 0;
  #heldBytes = 0;
  #dataBytes = 0;

  constructor(machine: Machine, rights: Rights, release: (callback: Callback) => void, pool?: Pool) {
    this.pool = pool;
    this.#levels = { lines: new WeakMap(), bytes: new WeakMap(), log: new WeakMap(), ...pool?.levels };
    this.rights = rights;
    this.#machine = machine;
    this.#release = release;
    this.errands = new Errands(machine, pool);
  }

  get census(): Census {
    return (this.#census ??= new Census(this.ctx!));
  }

  beginTick(tick: number): void {
    this.#tick = tick;
    this.#census = undefined;
    this.errands.refuel(this.rights.limits.fuel);
  }

  /** For the host's work. It is paid before it is done. */
  charge(fuel: number): void {
    this.#machine.lua.spend(Math.min(2 ** 30, this.startup.priceOf(fuel)));
    this.#machine.assertRunning();
  }

  /** How many calls of this name have made something that is still there. */
  countOf(name: string): number {
    return this.#counts.get(name) ?? 0;
  }

  open(name: string, bytes: number, callbacks: Callback[]): Lease {
    this.#counts.set(name, this.countOf(name) + 1);
    this.#heldBytes += bytes;
    return { name, bytes, callbacks, holds: 1 };
  }

  letGo(lease: Lease): void {
    if (--lease.holds > 0) return;
    this.#counts.set(lease.name, this.countOf(lease.name) - 1);
    this.#heldBytes -= lease.bytes;
    for (const callback of lease.callbacks) this.#release(callback);
  }

  hold(): () => void {
    const { lease } = this;
    this.#holdings++;
    if (lease) lease.holds++;
    return () => {
      this.#holdings--;
      if (lease) this.letGo(lease);
    };
  }

  /** Call after a call that may have made something. */
  checkHoldings(): void {
    const { memoryMiB } = this.rights.limits;
    const most = this.pool?.limits.holdings ?? HOLDINGS_MAX;
    if (this.#holdings > most) this.#machine.stop(`it had the server hold over ${most} things for it`);
    if (this.#heldBytes > memoryMiB * 2 ** 20)
      this.#machine.stop(`it had the server hold over ${memoryMiB} MiB for it`);
  }

  send(to: readonly object[] | 'everyone', bytes: number): void {
    if (!this.#takeForEach('bytes', to, Math.max(bytes, MESSAGE_BYTES_MIN)))
      throw new RangeError(
        `A script may send a player ${RATES.bytes.burst / 1024} KiB at once, and ${RATES.bytes.perTick / 1024} KiB more with each tick. Send less.`,
      );
  }

  tell(to: readonly object[] | 'everyone', bytes: number): void {
    if (!this.#takeForEach('lines', to, 1))
      throw new RangeError(
        `A script may tell a player ${RATES.lines.burst} lines at once, and ${RATES.lines.perTick} more with each tick. Tell less.`,
      );
    this.send(to, bytes);
  }

  mayLog(): boolean {
    return this.#take('log', EVERYONE, 1);
  }

  /** What it keeps in entities' `data` lies in the host's memory. Without `bytes`, the value is being removed. */
  keepData(entity: Entity, key: string, bytes: number | undefined): void {
    const sizes = this.#data.get(entity) ?? new Map<string, number>();
    if (!sizes.has(key) && sizes.size >= DATA_KEYS_MAX)
      throw new RangeError(`A script may use ${DATA_KEYS_MAX} keys in the data of an entity.`);
    // A removal may yet be undone, so the key keeps its place.
    const growth = bytes === undefined ? 0 : bytes - (sizes.get(key) ?? 0);
    if (growth <= 0) return;
    if (this.#dataBytes + growth > DATA_BYTES_MAX) this.#forgetRemoved();
    if (this.#dataBytes + growth > DATA_BYTES_MAX)
      throw new RangeError(`A script may keep ${DATA_BYTES_MAX / 2 ** 20} MiB in the data of all entities together.`);
    this.#dataBytes += growth;
    this.#data.set(entity, sizes.set(key, bytes!));
  }

  #forgetRemoved(): void {
    this.charge(this.#data.size * 10);
    for (const [entity, sizes] of this.#data) {
      if (entity.exists) continue;
      for (const bytes of sizes.values()) this.#dataBytes -= bytes;
      this.#data.delete(entity);
    }
  }

  #takeForEach(rate: Rate, to: readonly object[] | 'everyone', amount: number): boolean {
    return to === 'everyone' ? this.#take(rate, EVERYONE, amount) : to.every((one) => this.#take(rate, one, amount));
  }

  #take(rate: Rate, who: object, amount: number): boolean {
    const { burst, perTick } = RATES[rate];
    const level = this.#levels[rate].get(who) ?? { left: burst, tick: this.#tick };
    level.left = Math.min(burst, level.left + perTick * (this.#tick - level.tick));
    level.tick = this.#tick;
    if (level.left < amount) return false;
    level.left -= amount;
    this.#levels[rate].set(who, level);
    return true;
  }
}
