import { Refusal } from '@portalspace/common';
import type { GamePort, Letter } from '@portalspace/plugin-api';
import type { Offers } from '@portalspace/plugin-host';
import type { Outcome, RunningWorld, Where } from '@portalspace/sdk';
import type { ChunkKey } from '@portalspace/space';
import type { Link } from '../downlink.ts';
import type { Identity } from '../roster.ts';
import type { GameSaves } from '../saving/game-saves.ts';
import { SoleSaves } from '../saving/sole-saves.ts';
import { type JoinedGame, Journeys, STOPPING } from './journeys.ts';
import { explainNoTemplate, explainNoWorld } from './names.ts';
import type { OpenWorld } from './open-world.ts';
import { Post } from './post.ts';
import { Presence } from './presence.ts';
import { createSoleReach, type Here, type Reach } from './reach.ts';
import type { JoinOptions } from './session.ts';
import type { GameOptions, GameSettings, GameWorld, ListedWorld, WorldName } from './types.ts';
import { Worlds } from './worlds.ts';

/** Each that is no template is in memory for as long as the game runs. */
export const WORLDS_MAX = 100;
/** In one process. */
export const INSTANCES_MAX = 500;

/** The ids of those that run as themselves, the first one first. */
export const lastingIdsOf = (worlds: readonly ListedWorld[]): string[] =>
  worlds.filter(({ instanced }, index) => index === 0 || !instanced).map(({ id }) => id);

/**
 * A game's worlds, and the ways between them. Like a runtime it has no clock and no sockets: its owner calls `tick`.
 * In a cluster it has only the worlds of one node, and its `reach` leads to the others.
 */
export class Game {
  readonly presence: Presence;
  /** Of the world in which newcomers start. */
  readonly firstId: string;
  readonly #settings: GameSettings;
  readonly #worlds: Worlds;
  readonly #running: Map<string, OpenWorld>;
  readonly #journeys: Journeys;
  readonly #reach: Reach;
  readonly #post: Post;
  readonly #work = new Set<Promise<unknown>>();
  #openingCount = 0;
  #tick = 0;

  constructor(options: GameOptions | (GameSettings & { reachOf(here: Here): Reach })) {
    const { worlds, log } = options;
    if (worlds.length > WORLDS_MAX)
      throw new Refusal(
        `A game may have ${WORLDS_MAX} worlds, and this has ${worlds.length}. Open copies as instances.`,
      );
    const savesOf = (): GameSaves => this.#reach.saves;
    this.firstId = worlds[0].id;
    this.#settings = options;
    this.#worlds = new Worlds(options, { savesOf, portOf: (self) => this.#portOf(self) });
    this.#running = this.#worlds.running;
    this.#journeys = new Journeys({ savesOf, worlds: this.#running, log, track: (work) => this.#track(work) });
    const here = { worlds: this.#worlds, journeys: this.#journeys };
    this.#reach =
      'reachOf' in options
        ? options.reachOf(here)
        : createSoleReach(new SoleSaves(options.storage, lastingIdsOf(worlds)), here);
    this.presence = new Presence(this.#running, savesOf);
    this.#post = new Post((letter, ids) => this.#reach.deliver(letter, ids), log);
  }

  /** Opens the worlds, and tries each template. Call `close` even if it rejects. */
  async start(): Promise<void> {
    await this.#reach.start();
    await this.#worlds.tryTemplates();
  }

  get first(): GameWorld {
    const first = this.get(this.firstId);
    if (first) return first;
    throw new Error(`The world ${this.firstId} does not run on this node.`);
  }

  get(id: string): GameWorld | undefined {
    return this.#running.get(id);
  }

  /** The settings' worlds in their order, and then the instances, oldest first. */
  all(): GameWorld[] {
    return [...this.#running.values()];
  }

  /** Those that take players, wherever they run. */
  list(): RunningWorld[] {
    return this.#reach.list();
  }

  /** A world of the settings, if it runs, and its instances. */
  copiesOf(listedId: string): GameWorld[] {
    return this.all().filter((world) => world.listedId === listedId);
  }

  worldOf(key: string): GameWorld | undefined {
    return this.presence.worldOf(key);
  }

  /** The names of all that have loaded, whether or not they run. A node that runs no world has loaded none. */
  get pluginNames(): string[] {
    return this.all().at(0)?.runtime.plugins.host.names ?? [];
  }

  /** Adds, replaces and removes plugins, in every world now and later. Resolves with the failures, which are logged too. */
  offer(offers: Offers): Promise<string[]> {
    return this.#worlds.offers.offer(offers);
  }

  async join(identity: Identity, link: Link, options: JoinOptions = {}): Promise<JoinedGame> {
    const joined = await this.#journeys.join(identity, link, options);
    return !joined.ok && joined.code === 'elsewhere' ? STOPPING : joined;
  }

  /** Takes a player who is here to another world than the one that they are in. It never rejects. */
  async travel(key: string, to: string, at?: Where): Promise<Outcome> {
    const from = this.#running.get(this.worldOf(key)?.id ?? '');
    if (!from || from.id === to) return 'interrupted';
    const member = from.runtime.roster.byKey(key)!;
    if (this.#reach.has(to) || (await this.#reach.learn(to)))
      return this.#journeys.begin(member, from, to, (isOff) => this.#reach.travel(member, { from, to, at }, isOff));
    this.#settings.log.warn({}, `${member.name} cannot travel. ${this.#explainNoWorld(to)}`);
    return 'unreachable';
  }

  /** Opens an instance on whichever node suits. Resolves with its id. */
  async placeInstance(templateId: string): Promise<string> {
    this.#checkTemplate(templateId);
    const elsewhere = this.#reach.openElsewhere(templateId);
    return (elsewhere && (await elsewhere)) ?? (await this.openInstance(templateId)).id;
  }

  /** Opens an instance here. */
  async openInstance(templateId: string): Promise<GameWorld> {
    this.#checkTemplate(templateId);
    if (this.#openingCount + this.all().filter(({ isInstance }) => isInstance).length >= INSTANCES_MAX)
      throw new RangeError(`${INSTANCES_MAX} instances are open, which is the limit. Close one, or try again later.`);
    // It counts among the worlds from before its plugins start.
    let counted = 1;
    const uncount = (): void => {
      this.#openingCount -= counted;
      counted = 0;
    };
    this.#openingCount++;
    return this.#track(this.#reach.openHere(templateId, uncount).finally(uncount));
  }

  /** Sends its players back to the worlds that they came from. Resolves with whether it was open. */
  async closeInstance(id: string): Promise<boolean> {
    if (this.#reach.saves.lasting.includes(id))
      throw new Error(`${id} is no instance, so it stays open for as long as the game runs.`);
    const world = this.#running.get(id);
    if (!world) return this.#reach.closeElsewhere(id);
    await (world.closing ??= this.#evacuate(world));
    return true;
  }

  /** These chunks of a world of the settings have changed, or without `keys` all have. */
  reloadChunks(listedId: string, keys?: readonly ChunkKey[]): void {
    this.#worlds.forgetChunks(listedId, keys);
    for (const { runtime } of this.copiesOf(listedId))
      for (const key of keys ?? runtime.streaming.keys()) runtime.streaming.reload(key);
  }

  /** For a player who is away, and whose rows the store is deleting. */
  forget(key: string): void {
    this.#reach.saves.forget(key);
  }

  /** A game of one world runs it with nobody there, too. */
  tick(): void {
    this.#reach.update();
    this.#journeys.update();
    if (this.#settings.worlds.length === 1) this.#running.get(this.firstId)?.wake();
    for (const world of this.#running.values()) {
      world.tick();
      if (world.isAbandoned && !world.closing)
        this.closeInstance(world.id).catch((error) => this.#report(world, error));
    }
    this.#post.endTick();
    this.#reach.saves.update(++this.#tick);
  }

  /** Whether a world is opening or a journey is being prepared. */
  get isBusy(): boolean {
    return this.#work.size > 0;
  }

  async idle(): Promise<void> {
    while (this.isBusy) await Promise.all(this.#work);
  }

  close(): Promise<void> {
    return this.#worlds.close();
  }

  #track<Result>(work: Promise<Result>): Promise<Result> {
    const tracked: Promise<unknown> = Promise.allSettled([work]).then(() => this.#work.delete(tracked));
    this.#work.add(tracked);
    return work;
  }

  #report({ id }: WorldName, error: unknown): void {
    this.#settings.log.error({ err: error }, `The world ${id} could not be closed`);
  }

  #checkTemplate(id: string): void {
    const { templates } = this.#worlds;
    const listedIds = this.#settings.worlds.map((listed) => listed.id);
    if (!templates.includes(id)) throw new Error(explainNoTemplate(id, listedIds, templates));
  }

  #explainNoWorld(id: string): string {
    return explainNoWorld(id, this.#reach.ids(), this.#worlds.templates);
  }

  async #evacuate(world: OpenWorld): Promise<void> {
    const { roster } = world.runtime;
    await Promise.all(
      Array.from(roster.keys(), async (key) => {
        const member = roster.byKey(key)!;
        await this.#journeys.finished(member);
        for (const to of new Set([this.#reach.saves.lastingWorldOf(member.id), this.firstId]))
          if (roster.has(key) && !world.hasEnded) await this.travel(key, to);
      }),
    );
    await this.#journeys.when(
      () => this.#journeys.mayLeave(world),
      () => {
        if (world.hasEnded) return undefined;
        world.runtime.dismissAll('world_closed', 'The world that you were in has closed. Join again.');
        this.#running.delete(world.id);
        return this.#worlds.end(world);
      },
    );
  }

  #send(letter: Letter): void {
    const { plugin, from, to } = letter;
    if (to === undefined || this.#reach.has(to))
      this.#post.send(letter, to === undefined ? this.#reach.ids().filter((id) => id !== from) : [to]);
    else this.#settings.log.warn({ plugin }, `${letter.event} was not sent. ${this.#explainNoWorld(to)}`);
  }

  #portOf(self: () => OpenWorld): GamePort {
    return {
      templates: Object.freeze(this.#worlds.templates),
      list: () => this.list(),
      open: async (template) => ({ id: await this.placeInstance(template) }),
      close: (id) => this.closeInstance(id),
      travel: async (playerId, to, at) => {
        const member = self().runtime.roster.byId(playerId);
        return member ? this.travel(member.key, to, at) : 'interrupted';
      },
      send: (letter) => this.#send(letter),
      wake: () => self().wake(),
    };
  }
}
