import type { Logger, Probe } from '@portalspace/common';
import { type GamePort, memoryFiles, type PluginFiles, WorldPlugins } from '@portalspace/plugin-api';
import { noScripting, type Scripting } from '@portalspace/plugin-host';
import { eventMessage, type ServerMessage } from '@portalspace/protocol';
import { countEntities, createSimulation, endTick, type Simulation, stepSimulation } from '@portalspace/sim';
import { DEFAULT_CALENDAR, type Place, type Position, type Terrain } from '@portalspace/space';
import { BodyLoads } from './body-loads.ts';
import type { ChunkSupply } from './chunks.ts';
import { type Connection, Connections } from './connections.ts';
import { DayClock } from './day-clock.ts';
import type { Link } from './downlink.ts';
import { createEngine, type EngineOptions } from './engine.ts';
import { Falls } from './falls.ts';
import type { ChunkCache } from './game/chunk-cache.ts';
import { createLonePort } from './game/lone-world.ts';
import { Inbox, type Journal } from './inbox.ts';
import { Navigation, type NavigationOptions } from './navigation.ts';
import { type DrawPicture, Pictures } from './pictures.ts';
import { Rescues } from './rescue.ts';
import { type Identity, type Member, Roster } from './roster.ts';
import type { GameSaves } from './saving/game-saves.ts';
import { Saves } from './saving/saves.ts';
import { SoleSaves } from './saving/sole-saves.ts';
import { createMemoryStorage, type WorldStorage } from './saving/storage.ts';
import { checkSpawn } from './spawn-point.ts';
import { Streaming } from './streaming.ts';
import { Works, type WorksOptions } from './works.ts';

/** What a `Game` gives each of its worlds. */
interface Membership {
  saves: GameSaves;
  port: GamePort;
  /** For an instance. */
  template: string | undefined;
  /** The game's own plugins that run here. Without a list, all do. */
  plugins: readonly string[] | undefined;
}

export interface RuntimeOptions extends EngineOptions {
  seed: number;
  spawn: Place;
  log: Logger;
  groundEditsOf?: ChunkSupply['groundEditsOf'];
  savedMaterials?: WorksOptions['savedMaterials'];
  /** The animation trees that builders have saved, by name. */
  savedTrees?: () => Iterable<[string, object]>;
  /** Replaces the ground of the chunks. */
  terrain?: Terrain;
  /** Chunks that it shares with other runtimes of the same world. */
  chunks?: ChunkCache;
  journal?: Journal;
  startPathfinder?: NavigationOptions['startPathfinder'];
  /** Without it, `ctx.world.render` rejects. */
  drawPicture?: DrawPicture;
  /** Without one, nothing outlasts the runtime. */
  storage?: WorldStorage;
  /** The script engines. Without them, no plugin loads. */
  scripting?: Scripting;
  /** Without them, plugins' folders are empty. */
  files?: PluginFiles;
  /** Without it the world is on its own, and saves to `storage` as it ticks. */
  membership?: Membership;
}

/** Handlers can answer one another's changes for ever. What is left after this many rounds waits for the next phase. */
const ROUNDS_MAX = 8;
/** Each costs memory whether or not it is used. Of these, 2,000 may be spawned ones. */
const INSTANCE_ENTITIES_MAX = 2500;
/** No plugin's name has a slash. */
const ENGINE_STORAGE = '/engine';

/** Where someone who joins is put. */
export interface Spot {
  position: Position;
  heading: number;
}

export type Refused = { ok: false; code: 'no_ground' | 'world_full' } | { ok: false; code: 'refused'; message: string };
export type Approach = { ok: true; value: Spot } | Refused;
type Joined = { ok: true; value: Connection } | Refused;

const savesOfLoneWorld = (id: string, storage: WorldStorage): GameSaves =>
  new SoleSaves({ home: id, worlds: new Map([[id, storage]]), nameOf: (key) => key }, [id]);

/** One running world. It has no clock and no sockets: its owner calls `tick` and hands it links. */
export class Runtime {
  readonly sim: Simulation;
  readonly inbox: Inbox;
  readonly streaming: Streaming;
  readonly saves: Saves;
  readonly navigation: Navigation;
  readonly roster: Roster;
  readonly day: DayClock;
  readonly works: Works;
  readonly pictures: Pictures;
  readonly plugins: WorldPlugins;
  /** Hears what each tick does, while someone is profiling. */
  probe: Probe | undefined;
  readonly #options: RuntimeOptions;
  readonly #connections: Connections;
  readonly #rescues: Rescues;
  readonly #falls: Falls;
  readonly #bodyLoads: BodyLoads;
  readonly #gameSaves: GameSaves;
  #askedSpawn: Place;
  #spawn: Position | undefined;

  constructor(options: RuntimeOptions) {
    const { seed, source, terrain = source?.terrain, journal, id = 'world', membership } = options;
    this.#options = options;
    this.#askedSpawn = options.spawn;
    this.sim = createSimulation({
      seed,
      terrain,
      entitiesMax: membership?.template ? INSTANCE_ENTITIES_MAX : undefined,
    });
    this.inbox = new Inbox(this.sim, journal, () => this.#flushBetweenTicks());
    this.#gameSaves = membership?.saves ?? savesOfLoneWorld(id, options.storage ?? createMemoryStorage());
    this.saves = new Saves(this.#gameSaves, id, this.sim);
    const values = this.saves.storageOf(ENGINE_STORAGE);
    this.works = new Works({
      ...options,
      connections: () => this.#connections,
      reload: (ids) => this.streaming.renew(ids ?? this.streaming.keys()),
    });
    this.streaming = new Streaming({
      ...options,
      groundEditsOf: (chunk) => this.works.editsOf(chunk),
      sim: this.sim,
      inbox: this.inbox,
      terrain,
      values,
    });
    this.#bodyLoads = new BodyLoads(this.sim, this.inbox, this.streaming);
    this.#rescues = new Rescues(this.sim);
    this.#falls = new Falls(this.sim, source);
    this.navigation = new Navigation({ ...options, sim: this.sim, inbox: this.inbox, streaming: this.streaming });
    this.roster = new Roster(this.sim, this.inbox, this.saves);
    const { sim, inbox, streaming, saves, roster } = this;
    const connections = new Connections(id, sim, inbox, roster, (from, message) => this.plugins.receive(from, message));
    const spawnPosition = (): Position => this.spawn;
    const applyWrites = (): void => this.#applyWrites();
    this.#connections = connections;
    this.works.announceMaterials();
    const day = (this.day = new DayClock({
      calendar: source?.calendar ?? DEFAULT_CALENDAR,
      sim,
      startAgeSeconds: saves.startAgeSeconds,
      values,
      announce: (setting) => connections.broadcast(eventMessage('clock', setting)),
    }));
    if (source?.fixedHour !== undefined) day.set(source.fixedHour, true);
    const sync = (): void => this.sync();
    this.pictures = new Pictures({ ...options, sim, streaming, day, connections, sync });
    const ofGame = {
      game: membership?.port ?? createLonePort(id, () => roster.size, options.log),
      template: membership?.template,
      pluginNames: membership?.plugins,
    };
    this.plugins = new WorldPlugins(
      createEngine({
        ...options,
        ...ofGame,
        sim,
        inbox,
        streaming,
        saves,
        day,
        works: this.works,
        roster,
        connections,
        spawnPosition,
        applyWrites,
        takePicture: (asked) => this.pictures.take(asked),
      }),
      options.scripting ?? noScripting,
      options.files ?? memoryFiles(),
    );
    this.plugins.trees.store(options.savedTrees?.() ?? []);
  }

  /** Loads the chunks around the spawn point, and resolves with that point unless nobody can stand there. */
  start(): Promise<Position | undefined> {
    return this.moveSpawn(this.#askedSpawn);
  }

  /** The same for another spawn point. If nobody can stand there, the one before it stays. */
  async moveSpawn(asked: Place): Promise<Position | undefined> {
    const settled = await this.streaming.reach(asked);
    const spawn = checkSpawn(this.sim.space, asked, settled, this.#options);
    if (spawn) [this.#askedSpawn, this.#spawn] = [asked, spawn];
    if (spawn) await this.streaming.pinAround(spawn);
    this.sync();
    return spawn;
  }

  get status(): { tick: number; players: number; entities: number } {
    return { tick: this.sim.tick, players: this.roster.size, entities: countEntities(this.sim) };
  }

  get spawn(): Position {
    return this.#spawn ?? { z: 0, cell: 0, ...this.#options.spawn };
  }

  get isFull(): boolean {
    return this.sim.slots.size >= this.sim.entitiesMax;
  }

  /** Whether it has a spectator, or has lately been pictured. */
  get isWatched(): boolean {
    return this.#connections.spectators().next().done === false || this.pictures.needsTicks;
  }

  /** Whether `sync` has anything to do. */
  get hasWork(): boolean {
    return this.plugins.hasWork || !this.inbox.isEmpty;
  }

  /** Takes over the player's avatar if it is still here. Otherwise they start `at`, where a plugin says, where they left, or at the spawn point. */
  async join(identity: Identity, link: Link, at?: Place): Promise<Joined> {
    const spot = await this.approach(identity, { at });
    return spot.ok ? this.seat(identity, link, spot.value) : spot;
  }

  /** The part of joining that takes time, and changes nothing. One who comes from another world does not start where they left. */
  async approach(identity: Identity, { at, isTraveller }: { at?: Place; isTraveller?: boolean }): Promise<Approach> {
    await this.saves.prepare(identity.key);
    const last = this.roster.lastPlaceOf(identity.key);
    const applicant = {
      name: identity.name,
      returning: last !== undefined,
      can: (wanted: string) => identity.can(wanted),
    };
    const verdict = this.roster.has(identity.key) ? {} : await this.plugins.admit(applicant);
    if (verdict.refusal !== undefined) return { ok: false, code: 'refused', message: verdict.refusal };
    for (const place of at ? [at] : [verdict.at ?? [], (!isTraveller && last) || [], this.#askedSpawn].flat()) {
      const position = await this.streaming.reach(place);
      if (position) return { ok: true, value: { position, heading: place.heading ?? 0 } };
    }
    return { ok: false, code: 'no_ground' };
  }

  /** The rest of joining. */
  seat(identity: Identity, link: Link, { position, heading }: Spot): Joined {
    const present = this.roster.byKey(identity.key);
    if (!present && this.isFull) return { ok: false, code: 'world_full' };
    if (present) this.plugins.resumed(present.id);
    return { ok: true, value: this.connect(link, present ?? this.roster.add(identity, position, heading), position) };
  }

  connect(link: Link, member: Member, eye: Position): Connection {
    return this.#connections.open(link, member, eye);
  }

  /** Between ticks: sends the player all that is owed to them, before they go to another world. */
  sendAllTo(member: Member): void {
    this.sync();
    member.downlink?.sendAll();
  }

  /** Takes the avatar out at once, and leaves its link open. The plugins have heard of it when this returns. */
  release(member: Member): void {
    this.#connections.release(member);
    this.roster.remove(member);
    this.sync();
  }

  /** Between ticks: ends every link, and takes every avatar out. */
  dismissAll(code: string, message: string): void {
    this.sync();
    this.closeLinks(code, message);
    for (const key of this.roster.keys()) this.release(this.roster.byKey(key)!);
  }

  /** Ends every link, and leaves the avatars where they stand. */
  closeLinks(code: string, message: string): void {
    this.#connections.closeAll(code, message);
  }

  /** Whether the player has left since the last tick. An id cannot come back before clients have heard that it went. */
  hasJustLost(playerId: number): boolean {
    return this.sim.changes.some((change) => change.type === 'removed' && change.id === playerId);
  }

  spectate(link: Link, eye: Position): Connection {
    return this.#connections.open(link, undefined, eye);
  }

  /** To players and spectators. */
  broadcast(message: ServerMessage): void {
    this.#connections.broadcast(message);
  }

  /** All that a tick does, in order. Nothing in it awaits. */
  tick(): void {
    const { probe } = this;
    this.plugins.inspection.reportTo(probe);

    // Whatever has come since the last tick enters the simulation: inputs, joins and chunks.
    probe?.phase('inbox');
    this.streaming.update(this.#connections.spectators());
    this.#settle();

    // Everything moves.
    probe?.phase('simulation');
    stepSimulation(this.sim, probe);
    this.#options.journal?.stepped(this.sim);

    // Plugins run players' commands, triggers, timers and their `tick` handlers.
    probe?.phase('plugins');
    this.plugins.tick();
    this.#settle();

    // Players whose link has been down for too long leave.
    this.roster.update();
    this.#settle();

    // The tick's changes go to the pathfinder, the clients and the disk. Whoever they trapped is freed in the next tick.
    probe?.phase('paths');
    this.navigation.update();
    probe?.phase('sending');
    this.#connections.sendTick();
    probe?.phase('upkeep');
    for (const teleport of this.#rescues.plan(this.#spawn)) this.inbox.push(teleport);
    for (const { id, isPlayer, from, to } of this.#falls.plan(this.#spawn)) {
      this.inbox.push({ type: 'teleport', id, position: to });
      if (isPlayer) this.plugins.fell(id, from);
    }
    endTick(this.sim);
    this.plugins.endTick();
    this.#bodyLoads.endTick();
    if (!this.#options.membership) this.#gameSaves.update(this.sim.tick);
    probe?.phase();
  }

  /** Between ticks: applies what is waiting and delivers the events that follow, without time passing. */
  sync(): void {
    this.#settle();
    this.#connections.sendPosted();
  }

  async close(): Promise<void> {
    this.pictures.close();
    this.plugins.dispose();
    this.plugins.commit();
    this.sim.physics.close();
    await this.navigation.close();
    await Promise.all([this.saves.commit(), this.streaming.stop()]);
  }

  /** Applies what is waiting, and lets plugins answer what has changed, until they have nothing to add. */
  #settle(): void {
    for (let round = 0; round < ROUNDS_MAX; round++) {
      this.#applyWrites();
      if (!this.plugins.react()) break;
    }
    this.#bodyLoads.update();
    this.plugins.sendUi();
  }

  /** A commit compares entities with the simulation, so its commands must be applied before the next. */
  #applyWrites(): void {
    this.plugins.commit();
    this.inbox.flush();
  }

  /** A tick awaits nothing, so what follows an `await` is never inside one. */
  async #flushBetweenTicks(): Promise<void> {
    await Promise.resolve();
    this.inbox.flush();
  }
}
