import type { RunningWorld } from '@portalspace/sdk';
import type { Link } from '../downlink.ts';
import { Game, lastingIdsOf } from '../game/game.ts';
import { ELSEWHERE, type JoinedGame } from '../game/journeys.ts';
import type { OpenWorld } from '../game/open-world.ts';
import type { Here, Reach } from '../game/reach.ts';
import type { JoinOptions } from '../game/session.ts';
import type { GameSettings } from '../game/types.ts';
import type { Identity } from '../roster.ts';
import { Line } from './line.ts';
import type { Peers, Question, SharedStorage } from './ports.ts';
import { ClusterPresence } from './presence.ts';
import { Stewardship } from './stewardship.ts';
import { Term } from './term.ts';
import { type Identify, MOVED } from './travellers.ts';

export interface GameNodeOptions extends GameSettings {
  storage: SharedStorage;
  peers: Peers;
  /** Who has this key, unless they are banned or gone. */
  identify: Identify;
}

export interface Location {
  world: string;
  node: string;
}

/** A drain has little time, and an instance's players may be bound for a node that is stopping too. */
const EVACUATION_MS = 800;

/**
 * One node's share of a game. Whoever owns it holds the leases, and tells it which worlds to take up and give up.
 * When a player has to be seated again, here or on another node, their link is closed with the code `moved`.
 */
export class GameNode {
  /** It has only the worlds that run here. Tick it, and offer it plugins, but join through the node. */
  readonly game: Game;
  readonly presence = new ClusterPresence(() => this.#term);
  readonly #options: GameNodeOptions;
  /** Set by the game's constructor. */
  #here!: Here;
  #started: Term | undefined;
  /** By world. */
  readonly #openings = new Map<string, Promise<void>>();

  constructor(options: GameNodeOptions) {
    this.#options = options;
    this.game = new Game({ ...options, reachOf: (here) => this.#reachOf(here) });
  }

  /** Reads what belongs to the game, and tries each template. */
  start(): Promise<void> {
    return this.game.start();
  }

  /** Opens a world from its last commit, once this node has its lease. It takes players and events from the next tick. */
  takeUp(id: string): Promise<void> {
    const opening = this.#takeUp(id).finally(() => this.#openings.get(id) === opening && this.#openings.delete(id));
    this.#openings.set(id, opening);
    return opening;
  }

  /** Resolves once the world's last commit is written, when its lease can go. An instance sends its players back. */
  async giveUp(id: string): Promise<void> {
    await this.#openings.get(id)?.catch(() => {});
    const world = this.#here.worlds.running.get(id);
    if (world?.isInstance) await Promise.race([this.game.closeInstance(id), this.#options.peers.wait(EVACUATION_MS)]);
    if (world) await this.#end(world);
  }

  /** Gives up all that the node has, with a last commit. The game must go on ticking until it resolves. */
  async drain(): Promise<void> {
    const { line, saves } = this.#term;
    line.isDraining = true;
    const instances = this.game.all().filter(({ isInstance }) => isInstance);
    await Promise.all(instances.map(({ id }) => this.giveUp(id)));
    await Promise.all(saves.lasting.map((id) => this.giveUp(id)));
    await saves.keeper.written();
    saves.keeper.resign(this.#term.ids().flatMap((id) => line.nodeOf(id) ?? []));
    await saves.commit();
  }

  /** The node has been fenced out: it ends every world, and saves nothing more. It cannot start again. */
  async dropAll(): Promise<void> {
    const { worlds } = this.#here;
    this.#started?.line.watch.end();
    const all = [...worlds.running.values()];
    const ended = worlds.close();
    for (const world of all) this.#takeOut(world);
    await ended;
  }

  /** The worlds of the whole cluster. */
  list(): RunningWorld[] {
    return this.game.list();
  }

  /** Where a player has to be seated. Nothing while no node runs that world. */
  async locate(key: string): Promise<Location | undefined> {
    await this.#term.line.catchUp();
    return this.locateWorld(this.presence.holderOf(key));
  }

  /** A template's id stands for its oldest instance, unless it also runs as itself. */
  locateWorld(id: string): Location | undefined {
    const term = this.#term;
    const world = term.has(id) ? id : term.instances.list().find(({ template }) => template === id)?.id;
    const node = world === undefined ? undefined : term.line.nodeOf(world);
    return node === undefined ? undefined : { world: world!, node };
  }

  /** As `Game.join`. After `elsewhere`, locate the player again. */
  async join(identity: Identity, link: Link, options: JoinOptions = {}): Promise<JoinedGame | typeof ELSEWHERE> {
    const { line, travellers } = this.#term;
    if (!this.game.get(this.presence.holderOf(identity.key))) await line.catchUp();
    const received = await travellers.receive(identity.key, link, options);
    return received ?? (line.watch.isOver ? ELSEWHERE : this.#here.journeys.join(identity, link, options));
  }

  /** Takes players to a world, whichever nodes they are on. For a template, they all go to one new instance. */
  async send(keys: readonly string[], worldId: string): Promise<void> {
    const term = this.#term;
    await term.line.catchUp();
    const to = term.has(worldId) ? worldId : await this.game.placeInstance(worldId);
    await Promise.all(
      keys.map(async (key) => {
        const node = term.line.nodeOf(this.presence.holderOf(key));
        if (node !== undefined) await term.line.ask(node, 'send', { key, to });
      }),
    );
  }

  get #term(): Term {
    if (this.#started) return this.#started;
    throw new Error('The node has not started.');
  }

  async #begin(): Promise<void> {
    const { peers, storage, log, identify, worlds } = this.#options;
    const line = new Line(peers, storage, log);
    // News that the load already has does no harm, as long as all that came after it follows.
    const missed: string[] = [];
    let hear = (news: string): void => void missed.push(news);
    const stops = [storage.follow((news) => hear(news))];
    void line.watch.until(() => false).then(() => stops.forEach((stop) => stop()));
    const home = await storage.load(storage.home);
    await storage.catchUp();
    const term = new Term({ line, here: this.#here, lasting: lastingIdsOf(worlds), identify }, home);
    hear = (news) => term.hear(news);
    missed.splice(0).forEach(hear);
    this.#started = term;
    stops.push(peers.answer((question) => this.#answer(term, question)));
    void new Stewardship(line, term.saves).run();
  }

  async #takeUp(id: string): Promise<void> {
    const { line, saves } = this.#term;
    await line.catchUp();
    const saved = await line.watch.during(line.storage.load(id));
    if (!saved || line.watch.isOver) return;
    saves.shelve(id, saved);
    if (id === this.game.firstId) line.isHome = true;
    line.watch.check();
    try {
      this.#term.opened.push(await this.#here.worlds.open(id, id, (world) => (world.isReady = false)));
    } catch (error) {
      if (line.watch.isOver) return;
      if (id === this.game.firstId) line.isHome = false;
      await saves.commit();
      saves.detach(id);
      throw error;
    }
  }

  /** Those who are still in an instance start in the worlds that they came from, as if its node had died. */
  async #end(world: OpenWorld): Promise<void> {
    const { line, saves } = this.#term;
    const { worlds, journeys } = this.#here;
    await journeys.when(
      () => world.hasEnded || journeys.mayLeave(world),
      async () => {
        if (world.hasEnded) return;
        world.runtime.sync();
        if (world.id === this.game.firstId) line.isHome = false;
        this.#takeOut(world);
        await worlds.end(world);
        saves.detach(world.id);
      },
    );
  }

  #takeOut(world: OpenWorld): void {
    this.#here.worlds.running.delete(world.id);
    world.runtime.closeLinks(MOVED, world.id);
  }

  async #answer({ line, saves, instances, travellers }: Term, { name, body }: Question): Promise<unknown> {
    if (line.watch.isOver) throw new Error('That node has lost its worlds.');
    if (name === 'admit') return travellers.admit(body);
    if (name === 'name') return instances.name(body.template);
    if (name === 'borrow') return saves.keeper.lend(body.node);
    if (name === 'save') return saves.keeper.save();
    await line.catchUp();
    if (name === 'open') return (await this.game.openInstance(body.template)).id;
    if (name === 'close') return this.game.get(body.id) !== undefined && this.game.closeInstance(body.id);
    return void this.game.travel(body.key, body.to);
  }

  #reachOf(here: Here): Reach {
    this.#here = here;
    const term = (): Term => this.#term;
    return {
      get saves() {
        return term().saves;
      },
      start: () => this.#begin(),
      update: () => term().update(),
      has: (id) => term().has(id),
      async learn(id) {
        await term().line.catchUp();
        return term().has(id);
      },
      ids: () => term().ids(),
      list: () => term().list(),
      openHere: (template, onAdd) => term().instances.openHere(template, onAdd),
      openElsewhere: (template) => term().instances.openElsewhere(template),
      closeElsewhere: (id) => term().instances.closeElsewhere(id),
      travel: (member, trip, isOff) => term().travellers.travel(member, trip, isOff),
      deliver: (letter, ids) => term().mail.send(letter, ids),
    };
  }
}
