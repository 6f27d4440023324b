import { type Logger, PluginHost } from '@portalspace/plugin-host';
import {
  countEntities,
  createSimulation,
  ENTITIES_MAX,
  endTick,
  type Simulation,
  stepSimulation,
} from '@portalspace/sim';
import type { Place, Position, Result, Terrain } from '@portalspace/world';
import { type Connection, Connections } from './connections.ts';
import { Inbox, type Journal } from './inbox.ts';
import type { LandblockSource } from './landblocks.ts';
import { Navigation, type NavigationOptions } from './navigation.ts';
import { type Identity, Roster } from './roster.ts';
import { Saves } from './saving/saves.ts';
import { createMemoryStorage, type WorldStorage } from './saving/storage.ts';
import type { Link } from './seat.ts';
import { Streaming } from './streaming.ts';

export interface RuntimeOptions {
  seed: number;
  spawn: Place;
  log: Logger;
  /** Absent in a world that is only a `terrain`. */
  landblocks?: LandblockSource;
  /** Replaces the ground of the landblocks. */
  terrain?: Terrain;
  journal?: Journal;
  startPathfinder?: NavigationOptions['startPathfinder'];
  /** Without one, nothing outlasts the runtime. */
  storage?: WorldStorage;
}

/** One running world. It has no clock and no sockets: its owner calls `tick` and hands it links. */
export class Runtime {
  readonly sim: Simulation;
  readonly inbox: Inbox;
  readonly streaming: Streaming;
  readonly saves: Saves;
  readonly navigation: Navigation;
  readonly roster: Roster;
  readonly plugins: PluginHost;
  readonly #options: RuntimeOptions;
  readonly #connections: Connections;
  /** How many of this tick's changes the plugins have been told of. */
  #announced = 0;

  constructor(options: RuntimeOptions) {
    const { seed, log, landblocks, terrain, journal } = options;
    this.#options = options;
    this.sim = createSimulation({ seed, terrain });
    this.inbox = new Inbox(this.sim, journal);
    this.streaming = new Streaming({ sim: this.sim, inbox: this.inbox, log, landblocks, terrain });
    this.saves = new Saves(this.sim, options.storage ?? createMemoryStorage());
    this.navigation = new Navigation({ ...options, sim: this.sim, inbox: this.inbox, streaming: this.streaming });
    this.roster = new Roster(this.sim, this.inbox, this.saves.players);
    this.#connections = new Connections(this.sim, this.inbox, this.roster);
    this.plugins = new PluginHost(
      this.sim,
      log,
      (playerId, text) => this.#connections.tell(playerId, text),
      (plugin) => this.saves.storageOf(plugin),
    );
  }

  /** Loads the landblocks around the spawn point, and resolves with that point unless nobody can stand there. */
  async start(): Promise<Position | undefined> {
    const spawn = await this.streaming.reach(this.#options.spawn);
    if (spawn) await this.streaming.pinAround(spawn);
    this.sync();
    return spawn;
  }

  get status(): { tick: number; players: number; entities: number } {
    return { tick: this.sim.tick, players: this.roster.size, entities: countEntities(this.sim) };
  }

  /** Takes over the player's avatar if it is still here. Otherwise they start `at`, where they left, or at the spawn point. */
  async join(identity: Identity, link: Link, at?: Place): Promise<Result<Connection, 'no_ground' | 'world_full'>> {
    const { spawn } = this.#options;
    const last = this.roster.lastPlaceOf(identity.key);
    for (const place of at ? [at] : last ? [last, spawn] : [spawn]) {
      const position = await this.streaming.reach(place);
      if (!position) continue;
      const present = this.roster.byKey(identity.key);
      if (!present && this.sim.slots.size >= ENTITIES_MAX) return { ok: false, code: 'world_full' };
      const member = present ?? this.roster.add(identity, position, place.heading ?? 0);
      return { ok: true, value: this.#connections.open(link, member, position) };
    }
    return { ok: false, code: 'no_ground' };
  }

  spectate(link: Link, eye: Position): Connection {
    return this.#connections.open(link, undefined, eye);
  }

  /** The phases of a tick, in order. Nothing in it awaits. */
  tick(): void {
    this.streaming.update();
    this.inbox.flush();
    stepSimulation(this.sim);
    this.#options.journal?.stepped(this.sim);
    this.#announce();
    this.#connections.relayLines((playerId, line) => this.plugins.runCommand(playerId, line));
    this.roster.update();
    this.#announce();
    this.navigation.update();
    this.#connections.sendTick();
    endTick(this.sim);
    this.#announced = 0;
    this.saves.update();
  }

  /** Between ticks: applies what is waiting and delivers the events that follow, without time passing. */
  sync(): void {
    this.#announce();
    this.#connections.sendPosted();
  }

  async close(): Promise<void> {
    this.plugins.dispose();
    await this.navigation.close();
    await Promise.all([this.saves.commit(), this.streaming.stop()]);
  }

  #announce(): void {
    this.inbox.flush();
    while (this.#announced < this.sim.changes.length) this.plugins.follow(this.sim.changes[this.#announced++]);
  }
}
