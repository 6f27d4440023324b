import { Refusal } from '@portalspace/common';
import type { GamePort } from '@portalspace/plugin-api';
import type { Offers } from '@portalspace/plugin-host';
import type { Outcome, Where } from '@portalspace/sdk';
import type { ChunkKey } from '@portalspace/space';
import type { Link } from '../downlink.ts';
import type { Identity } from '../roster.ts';
import { Runtime } from '../runtime.ts';
import { GameSaves } from '../saving/game-saves.ts';
import { ChunkCache } from './chunk-cache.ts';
import { type JoinedGame, Journeys } from './journeys.ts';
import { explainNoTemplate, explainNoWorld } from './names.ts';
import { GameOffers } from './offers.ts';
import { OpenWorld } from './open-world.ts';
import { Post } from './post.ts';
import { Presence } from './presence.ts';
import type { JoinOptions } from './session.ts';
import { SharedPathfinder } from './shared-pathfinder.ts';
import type { GameOptions, GameWorld, ListedWorld, WorldName } from './types.ts';

/** Each that is no template is in memory for as long as the game runs. */
export const WORLDS_MAX = 100;
export const INSTANCES_MAX = 500;

/** Nobody can stand at a world's spawn point. */
export class NoSpawn extends Refusal {
  readonly worldId: string;

  constructor(worldId: string) {
    super(`There is nowhere to stand at the spawn point of ${worldId}. Give that world another "spawn".`);
    this.worldId = worldId;
  }
}

/** What the instances of one world share. */
interface Template {
  listed: ListedWorld;
  chunks: ChunkCache;
  paths: SharedPathfinder;
  opened: number;
}

/** A game's worlds, and the ways between them. Like a runtime it has no clock and no sockets: its owner calls `tick`. */
export class Game {
  readonly presence: Presence;
  readonly #options: GameOptions;
  readonly #lasting: readonly ListedWorld[];
  readonly #templates = new Map<string, Template>();
  readonly #worlds = new Map<string, OpenWorld>();
  readonly #cleanups = new Map<OpenWorld, (() => unknown) | void>();
  readonly #saves: GameSaves;
  readonly #journeys: Journeys;
  readonly #post: Post;
  readonly #offers = new GameOffers();
  readonly #work = new Set<Promise<unknown>>();
  #instanceCount = 0;
  #tick = 0;
  #isClosed = false;

  constructor(options: GameOptions) {
    const { worlds, storage, log } = options;
    if (worlds.length > WORLDS_MAX)
      throw new Refusal(
        `A game may have ${WORLDS_MAX} worlds, and this has ${worlds.length}. Open copies as instances.`,
      );
    this.#options = options;
    this.#lasting = worlds.filter(({ instanced }, index) => index === 0 || !instanced);
    for (const listed of worlds.filter(({ instanced }) => instanced))
      this.#templates.set(listed.id, { listed, chunks: new ChunkCache(), paths: new SharedPathfinder(), opened: 0 });
    const saves = (this.#saves = new GameSaves(
      storage,
      this.#lasting.map(({ id }) => id),
    ));
    this.presence = new Presence(this.#worlds, saves);
    this.#journeys = new Journeys({ saves, worlds: this.#worlds, log, track: (work) => this.#track(work) });
    this.#post = new Post(this.#worlds, log);
  }

  /** Opens the worlds, and tries each template. Call `close` even if it rejects. */
  async start(): Promise<void> {
    for (const listed of this.#lasting) await this.#open(listed, listed.id);
    for (const { listed } of this.#templates.values()) await this.#end(await this.#create(listed, `${listed.id}#0`));
  }

  get first(): GameWorld {
    return this.#worlds.get(this.#lasting[0].id)!;
  }

  get(id: string): GameWorld | undefined {
    return this.#worlds.get(id);
  }

  /** The settings' worlds in their order, and then the instances, oldest first. */
  all(): GameWorld[] {
    return [...this.#worlds.values()];
  }

  /** A world of the settings, if it runs, and its instances. */
  copiesOf(listedId: string): GameWorld[] {
    return this.all().filter((world) => world.listedId === listedId);
  }

  worldOf(key: string): GameWorld | undefined {
    return this.presence.worldOf(key);
  }

  /** The names of all that have loaded, whether or not they run. */
  get pluginNames(): string[] {
    return this.first.runtime.plugins.host.names;
  }

  /** Adds, replaces and removes plugins, in every world now and later. Resolves with the failures, which are logged too. */
  offer(offers: Offers): Promise<string[]> {
    return this.#offers.offer(offers);
  }

  join(identity: Identity, link: Link, options: JoinOptions = {}): Promise<JoinedGame> {
    return this.#journeys.join(identity, link, options);
  }

  /** Takes a player to another world than the one that they are in. It never rejects. */
  async travel(key: string, to: string, at?: Where): Promise<Outcome> {
    const from = this.#worlds.get(this.worldOf(key)?.id ?? '');
    const destination = this.#worlds.get(to);
    if (!from || from === destination) return 'interrupted';
    if (destination) return this.#journeys.travel(from.runtime.roster.byKey(key)!, from, destination, at);
    this.#options.log.warn({}, `${this.presence.byKey(key)!.name} cannot travel. ${this.#explainNoWorld(to)}`);
    return 'unreachable';
  }

  async openInstance(templateId: string): Promise<GameWorld> {
    const template = this.#templates.get(templateId);
    const listedIds = this.#options.worlds.map(({ id }) => id);
    if (!template) throw new Error(explainNoTemplate(templateId, listedIds, [...this.#templates.keys()]));
    if (this.#instanceCount >= INSTANCES_MAX)
      throw new RangeError(`${INSTANCES_MAX} instances are open, which is the limit. Close one, or try again later.`);
    this.#instanceCount++;
    try {
      return await this.#track(this.#open(template.listed, `${templateId}#${++template.opened}`));
    } catch (error) {
      this.#instanceCount--;
      throw error;
    }
  }

  /** Sends its players back to the worlds that they came from. Resolves with whether it was open. */
  async closeInstance(id: string): Promise<boolean> {
    const world = this.#worlds.get(id);
    if (!world) return false;
    if (!world.isInstance) throw new Error(`${id} is no instance, so it stays open for as long as the game runs.`);
    await (world.closing ??= this.#evacuate(world));
    return true;
  }

  /** These chunks of a world of the settings have changed, or without `keys` all have. */
  reloadChunks(listedId: string, keys?: readonly ChunkKey[]): void {
    this.#templates.get(listedId)?.chunks.forget(keys);
    for (const { runtime } of this.copiesOf(listedId))
      for (const key of keys ?? runtime.streaming.keys()) runtime.streaming.reload(key);
  }

  /** For a player who is away, and whose rows the store is deleting. */
  forget(key: string): void {
    this.#saves.forget(key);
  }

  /** A game of one world runs it with nobody there, too. */
  tick(): void {
    this.#journeys.update();
    if (this.#options.worlds.length === 1) this.#worlds.get(this.first.id)!.wake();
    for (const world of this.#worlds.values()) {
      world.tick();
      if (world.isAbandoned && !world.closing)
        this.closeInstance(world.id).catch((error) => this.#report(world, error));
    }
    this.#post.endTick();
    this.#saves.update(++this.#tick);
  }

  /** Whether a world is opening or a journey is being prepared. */
  get isBusy(): boolean {
    return this.#work.size > 0;
  }

  async idle(): Promise<void> {
    while (this.isBusy) await Promise.all(this.#work);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const world of this.#worlds.values()) world.closing ??= Promise.resolve();
    await Promise.all([...this.#worlds.values()].toReversed().map((world) => this.#end(world)));
  }

  #track<Result>(work: Promise<Result>): Promise<Result> {
    const tracked: Promise<unknown> = Promise.allSettled([work]).then(() => this.#work.delete(tracked));
    this.#work.add(tracked);
    return work;
  }

  #report({ id }: WorldName, error: unknown): void {
    this.#options.log.error({ err: error }, `The world ${id} could not be closed`);
  }

  #explainNoWorld(id: string): string {
    return explainNoWorld(id, [...this.#worlds.keys()], [...this.#templates.keys()]);
  }

  async #create(listed: ListedWorld, id: string): Promise<OpenWorld> {
    const name: WorldName = { id, listedId: listed.id, isInstance: id !== listed.id };
    const options = await this.#options.optionsOf(name);
    const template = name.isInstance ? this.#templates.get(listed.id) : undefined;
    const { startPathfinder } = options;
    const runtime = new Runtime({
      ...options,
      id,
      startPathfinder: startPathfinder && (template?.paths.share(startPathfinder) ?? startPathfinder),
      membership: {
        saves: this.#saves,
        port: this.#portOf(() => world),
        template: template?.listed.id,
        chunks: template?.chunks,
        plugins: listed.plugins,
      },
    });
    const world = new OpenWorld(name, runtime);
    try {
      if (!(await runtime.start()) && !this.#options.needsNoSpawn) throw new NoSpawn(listed.id);
      if (this.#isClosed) throw new Error('The game has stopped.');
      return world;
    } catch (error) {
      await this.#end(world);
      throw error;
    }
  }

  async #open(listed: ListedWorld, id: string): Promise<OpenWorld> {
    const world = await this.#create(listed, id);
    this.#worlds.set(id, world);
    try {
      this.#cleanups.set(world, this.#options.onOpen?.(world));
    } catch (error) {
      this.#worlds.delete(id);
      await this.#end(world);
      throw error;
    }
    await this.#offers.add(world.runtime.plugins.host);
    return world;
  }

  async #evacuate(world: OpenWorld): Promise<void> {
    const { roster, plugins } = world.runtime;
    await Promise.all(
      Array.from(roster.keys(), async (key) => {
        const member = roster.byKey(key)!;
        await this.#journeys.finished(member);
        for (const to of new Set([this.#saves.lastingWorldOf(member.id), this.first.id]))
          if (roster.has(key)) await this.travel(key, to);
      }),
    );
    await this.#journeys.when(
      () => plugins.host.isSettled,
      () => {
        world.runtime.dismissAll('world_closed', 'The world that you were in has closed. Join again.');
        this.#worlds.delete(world.id);
        this.#instanceCount--;
        return this.#end(world);
      },
    );
  }

  async #end(world: OpenWorld): Promise<void> {
    const cleanup = this.#cleanups.get(world);
    this.#cleanups.delete(world);
    this.#offers.remove(world.runtime.plugins.host);
    const closed = world.runtime.close();
    if (world.isInstance) this.#saves.detach(world.id);
    await closed;
    await cleanup?.();
  }

  #portOf(self: () => OpenWorld): GamePort {
    return {
      templates: Object.freeze([...this.#templates.keys()]),
      list: () =>
        [...this.#worlds.values()]
          .filter(({ closing }) => !closing)
          .map(({ id, listedId, isInstance, runtime }) => ({
            id,
            template: isInstance ? listedId : undefined,
            players: runtime.roster.size,
          })),
      open: async (template) => ({ id: (await this.openInstance(template)).id }),
      close: (id) => this.closeInstance(id),
      travel: async (playerId, to, at) => {
        const member = self().runtime.roster.byId(playerId);
        return member ? this.travel(member.key, to, at) : 'interrupted';
      },
      send: (letter) => {
        const { plugin, to } = letter;
        if (to === undefined || this.#worlds.has(to)) this.#post.send(letter);
        else this.#options.log.warn({ plugin }, `${letter.event} was not sent. ${this.#explainNoWorld(to)}`);
      },
      wake: () => self().wake(),
    };
  }
}
