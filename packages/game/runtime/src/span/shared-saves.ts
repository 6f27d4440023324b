import { GameSaves } from '../saving/game-saves.ts';
import { LAST_PLAYER_ID } from '../saving/players.ts';
import { Shelf } from '../saving/shelf.ts';
import type { LoadedWorld, SavedValue } from '../saving/storage.ts';
import { Keeper } from './keeper.ts';
import type { Line } from './line.ts';
import { encodeNews, type News, noNews } from './news.ts';
import type { SharedSave } from './ports.ts';
import { REGISTRY } from './registry.ts';

interface Parts {
  /** Lets plugins finish what they have begun. Returns whether there was anything. */
  settle(): boolean;
  /** A commit is being gathered. */
  gather(): void;
  /** Whether the player has an avatar here, or is about to. Nothing if their world does not run here. */
  isPresent(playerId: number): boolean | undefined;
  /** Takes out the avatar of a player who is being forgotten. */
  evict(key: string): void;
}

/** Plugins can answer one another for ever. */
const SETTLE_ROUNDS_MAX = 3;

/** Of the home world's values that belong to no player: whether one is the game's, and not that world's own. */
const isShared = ({ plugin }: SavedValue): boolean =>
  plugin.endsWith('/game') || plugin === REGISTRY || plugin === LAST_PLAYER_ID.plugin;

/**
 * The saves of one node. It has a copy of what belongs to the game, which other nodes' news keeps up to date, and it
 * writes only the players whom its worlds hold. A player passes to another node in the commit that names their new
 * holder, so whoever hears that has heard all that was written of them before.
 */
export class SharedSaves extends GameSaves {
  readonly home: Shelf;
  readonly keeper: Keeper;
  readonly #line: Line;
  readonly #parts: Parts;
  /** The players whose whereabouts may be out of date. */
  readonly #moved = new Set<number>();

  constructor(line: Line, lasting: readonly string[], saved: LoadedWorld, parts: Parts) {
    super(line.storage, lasting);
    this.#line = line;
    this.#parts = parts;
    this.keeper = new Keeper(line, () => this.commit());
    const values = saved.values.filter((value) => isShared(value) && value.plugin !== REGISTRY);
    this.home = new Shelf({ ...saved, values, crowd: new Float64Array() }, line.storage, (id) => this.isHere(id));
    for (const value of saved.values) if (value.plugin === REGISTRY) line.registry.hear(value);
  }

  get keepsValues(): boolean {
    return this.keeper.isHere;
  }

  withValues<Result>(purpose: 'read' | 'write', work: () => Result): Promise<Result> {
    return this.keeper.call(purpose, work);
  }

  askForQuiet(): boolean {
    return this.keeper.askForQuiet();
  }

  isOnline(playerId: number): boolean {
    const holder = this.holderOf(playerId);
    if (this.shelves.has(holder)) return this.isHere(playerId);
    const row = this.#line.registry.whereabouts.get(playerId);
    return row?.world === holder && row.isOnline;
  }

  /** A lasting world is this node's from now on. All news from before its lease must have been heard. */
  shelve(world: string, saved: LoadedWorld): void {
    const { storage, registry } = this.#line;
    // The home world's players are the game's list of them.
    const players = world === storage.home ? this.home.players : undefined;
    const values = players ? saved.values.filter((value) => !isShared(value)) : saved.values;
    players?.placeCrowd(saved.crowd);
    this.shelves.set(world, new Shelf({ ...saved, values }, storage, () => false, players));
    registry.clearWorld(world);
  }

  /** Also for a lasting world, after its last commit. */
  override detach(world: string): void {
    super.detach(world);
    this.#line.registry.removeInstance(world);
  }

  override handTo(world: string, key: string): number {
    const isNew = this.home.players.idOf(key) === undefined;
    const id = super.handTo(world, key);
    // A node that starts later must not give out the id of someone who has been forgotten by then.
    if (isNew) this.home.reserveIds();
    return id;
  }

  /** The player is on their way to a world on another node. */
  sendOff(world: string, key: string): void {
    this.#line.registry.whereabouts.set(this.handTo(world, key), { world, isOnline: true });
  }

  /** The player's avatar may have come or gone. */
  review(playerId: number): void {
    this.#moved.add(playerId);
  }

  /** Only home forgets, and the others hear of it. */
  override forget(key: string): void {
    if (!this.#line.isHome || this.home.players.idOf(key) === undefined) return;
    this.#parts.evict(key);
    super.forget(key);
    this.#line.news.forgotten.push(key);
    void this.commit();
  }

  hear({ players, values, changed, forgotten }: News): void {
    const { home } = this;
    for (const player of players) home.players.hear(player);
    for (const playerId of changed) home.values.expire(playerId);
    for (const value of values) {
      if (value.plugin !== REGISTRY) home.values.hear(value);
      else this.#line.registry.hear(value);
    }
    for (const key of forgotten) {
      const id = home.players.idOf(key);
      if (id === undefined) continue;
      this.#parts.evict(key);
      this.erase(key, id);
    }
  }

  protected instanceOf(playerId: number): string | undefined {
    const { whereabouts, instances } = this.#line.registry;
    const world = whereabouts.get(playerId)?.world;
    return world !== undefined && instances.get(world) ? world : undefined;
  }

  protected noteHolder(playerId: number, world: string | undefined): void {
    const { whereabouts } = this.#line.registry;
    if (world === undefined) whereabouts.set(playerId, undefined);
    else if (whereabouts.get(playerId)?.world !== world) whereabouts.set(playerId, { world, isOnline: false });
    this.review(playerId);
  }

  protected override get isActive(): boolean {
    return super.isActive || this.#moved.size > 0 || this.#line.registry.hasChanges;
  }

  protected override async save(): Promise<void> {
    await this.keeper.written();
    await this.commit();
    if (this.#line.watch.isOver)
      throw new Error('This node has lost its worlds to another, so their latest changes may not be saved.');
  }

  /** Once the node is fenced out, it resolves and writes nothing. */
  protected async write(onGather: () => void): Promise<void> {
    const { peers, storage, watch } = this.#line;
    for (let round = 0; round < SETTLE_ROUNDS_MAX && !watch.isOver; round++) {
      await this.keeper.beforeCommit();
      // All that follows a plugin's `await` has run by then, so the commit does not fall into the middle of it.
      await peers.wait(0);
      if (watch.isOver || (!this.#parts.settle() && !this.keeper.isAwaited)) break;
    }
    onGather();
    if (watch.isOver) return;
    const worlds = this.#gather();
    const news = encodeNews(this.#line.news);
    this.#line.news = noNews();
    if (worlds.size > 0 || news !== undefined) if (!(await watch.during(storage.commit({ worlds, news })))) watch.end();
  }

  #notePresence(): void {
    const { whereabouts } = this.#line.registry;
    for (const id of this.#moved) {
      const [world, isOnline] = [this.holderOf(id), this.#parts.isPresent(id)];
      if (isOnline !== undefined)
        whereabouts.set(id, isOnline || !this.lasting.includes(world) ? { world, isOnline } : undefined);
      // A world that is still opening is asked again.
      if (isOnline !== undefined || !this.shelves.has(world)) this.#moved.delete(id);
    }
  }

  #gather(): Map<string, SharedSave> {
    const { news, registry, storage } = this.#line;
    this.#parts.gather();
    this.keeper.gather();
    this.#notePresence();
    const due = [...this.shelves].filter(([, shelf]) => shelf.isActive || shelf.hasAged);
    const { players, values } = this.home.takeChanges();
    const game = { players, values: [...values, ...registry.takeChanges()] };
    news.players = players;
    news.values = game.values.filter(({ playerId }) => playerId === 0);
    news.changed = [...new Set(values.map(({ playerId }) => playerId))].filter((id) => id !== 0);

    const saves = due.map(([id, shelf]): [string, SharedSave] => [id, shelf.takeChanges()]);
    const worlds = new Map(saves.filter(([id]) => this.lasting.includes(id)));
    const own = worlds.get(storage.home);
    if (own || players.length + game.values.length > 0)
      worlds.set(storage.home, { ...own, players, values: [...game.values, ...(own?.values ?? [])] });
    return worlds;
  }
}
