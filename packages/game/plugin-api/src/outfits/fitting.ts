// Players' own choice of outfit: how it is made, kept and shown.
import type { Owner } from '@portalspace/plugin-host';
import { eventMessage, TICKS_PER_SECOND } from '@portalspace/protocol';
import type { Values } from '@portalspace/sdk';
import { type Attire, OUTFIT_DYES, OUTFIT_SLOTS, SPECIAL_ITEMS } from '@portalspace/space';
import type { Engine } from '../engine.ts';
import type { Directory } from '../entities/directory.ts';
import { LiveHandle } from '../entities/live.ts';
import type { PlayerHandle } from '../entities/player.ts';
import type { Taste } from '../entities/state.ts';
import { finderFor, isDressed, uploadItem } from './dress.ts';
import type { Wardrobe } from './wardrobe.ts';

/** No plugin's name has a slash. Saved games depend on these two. */
const STORAGE_NAME = 'portalspace/outfits';
const KEY = 'outfit';
/** Everyone nearby is sent a change, and meshes it. One that comes sooner than this after the last waits. */
const CHANGE_TICKS = TICKS_PER_SECOND;
const REVIEW_TICKS = TICKS_PER_SECOND;
const GAME_DECIDES = 'This game decides how you look.';

interface Needs {
  engine: Pick<Engine, 'sim' | 'send' | 'storageOf' | 'memberOf'>;
  directory: Directory;
  wardrobe: Wardrobe;
}

interface Customer {
  /** When their looks last changed, and whether a later choice is waiting. */
  changedTick: number;
  isWaiting: boolean;
  /** What their page believes. */
  mayDress: boolean;
}

const pick = (from: object | undefined, keys: readonly string[]): object =>
  Object.fromEntries(
    Object.entries(from ?? {}).filter(([key, value]) => keys.includes(key) && (value ?? null) !== null),
  );

/** Without whatever else a client has sent. Nothing if it names nothing. */
function tidy(given: Attire): Attire | undefined {
  const [items, colors] = [pick(given, OUTFIT_SLOTS), pick(given.colors, OUTFIT_DYES)];
  return Object.keys({ ...items, ...colors }).length > 0 ? { ...items, colors } : undefined;
}

const tasteOf = (player: PlayerHandle): Taste => LiveHandle.stateOf(player).taste!;
const mayDress = (player: PlayerHandle): boolean => player.traits.model === undefined;

export class FittingRoom {
  readonly #needs: Needs;
  readonly #customers = new WeakMap<PlayerHandle, Customer>();
  /** Those whose upload may be replaced or removed under them, and those whose choice is waiting. */
  readonly #watched = new Set<PlayerHandle>();
  #stock = '[]';

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** The player has just joined. */
  admit(player: PlayerHandle): void {
    this.#customers.set(player, { changedTick: -Infinity, isWaiting: false, mayDress: true });
    LiveHandle.stateOf(player).taste = { chosen: undefined, unlocked: [], upload: undefined };
    if (this.chosenBy(player)) this.#wear(player);
  }

  /** The player is on a new connection. */
  resume(player: PlayerHandle): void {
    this.#customers.get(player)!.mayDress = true;
  }

  /** A `dress` message. Without an outfit, it asks for the character screen. */
  receive(player: PlayerHandle, outfit: Attire | undefined): void {
    const refusal = outfit ? this.choose(player, outfit) : this.open(player);
    if (refusal) player.tell(refusal);
  }

  chosenBy(player: PlayerHandle): Attire | undefined {
    return this.#valuesOf(player).get<Attire>(KEY);
  }

  /** Sends what the character screen needs. Returns why not, if it cannot be opened. */
  open(player: PlayerHandle): string | undefined {
    if (!mayDress(player)) return GAME_DECIDES;
    const { engine, wardrobe } = this.#needs;
    const identity = engine.memberOf(player.id)?.identity;
    const find = finderFor(wardrobe, tasteOf(player));
    const items = wardrobe.list().flatMap((item) => (find(item.name) ? wardrobe.describe(item) : []));
    if (identity?.avatar) {
      const { style: _style, ...upload } = uploadItem(identity.avatar);
      items.push(upload);
    }
    const imposed = OUTFIT_SLOTS.filter((slot) => player.traits.outfit?.[slot] !== undefined);
    const [usual, outfit] = [player.usualModel, this.chosenBy(player) ?? {}];
    engine.send(
      player.id,
      eventMessage('wardrobe', { usual, catalogue: items, outfit, imposed, mayUpload: !!identity?.mayUpload }),
    );
    return undefined;
  }

  /** Replaces all that they had chosen. Returns why not, if it cannot be worn. */
  choose(player: PlayerHandle, given: Attire): string | undefined {
    if (!mayDress(player)) return GAME_DECIDES;
    const { engine, wardrobe } = this.#needs;
    const [attire, before] = [tidy(given), this.chosenBy(player)];
    const upload = engine.memberOf(player.id)?.identity.avatar;
    // What they keep on may be from another world's catalogue.
    const changed = OUTFIT_SLOTS.filter((slot) => attire?.[slot] !== before?.[slot]);
    const fault = wardrobe.faultIn(pick(attire, changed), finderFor(wardrobe, { ...tasteOf(player), upload }));
    if (fault) return fault;
    if (attire) this.#valuesOf(player).set(KEY, attire);
    else this.#valuesOf(player).delete(KEY);
    this.#customers.get(player)!.isWaiting = true;
    this.#watched.add(player);
    return undefined;
  }

  unlock(owner: Owner, player: PlayerHandle, name: string): () => void {
    if (!this.#needs.wardrobe.find(name, owner.plugin)) throw new Error(`There is no outfit item "${name}" to unlock.`);
    player.assertExists();
    const taste = tasteOf(player);
    const change = (unlocked: readonly string[]): void => {
      taste.unlocked = unlocked;
      if (player.exists) player.refresh();
    };
    const scope = this.#needs.directory.scopeFor(player, owner);
    scope.own(() => change(taste.unlocked.toSpliced(taste.unlocked.indexOf(name), 1)));
    change([...taste.unlocked, name]);
    return () => scope.dispose();
  }

  /** Call once a tick, after the players' messages. */
  update(): void {
    const { engine, directory, wardrobe } = this.#needs;
    const { tick } = engine.sim;
    for (const player of this.#watched) {
      const { isWaiting, changedTick } = this.#customers.get(player)!;
      const { upload } = tasteOf(player);
      const isWithdrawn = upload && engine.memberOf(player.id)?.identity.avatar?.model !== upload.model;
      if (!player.exists) this.#watched.delete(player);
      else if (isWithdrawn || (isWaiting && tick >= changedTick + CHANGE_TICKS)) this.#wear(player);
    }
    if (tick % REVIEW_TICKS !== 0) return;
    for (const player of directory.players.values()) this.#announce(player);
    const stock = wardrobe.review();
    if (stock === this.#stock) return;
    this.#stock = stock;
    for (const entity of directory.live()) if (isDressed(LiveHandle.stateOf(entity))) entity.refresh();
  }

  /** Tells their page whether to offer the character screen, if that has changed. */
  #announce(player: PlayerHandle): void {
    const customer = this.#customers.get(player)!;
    if (customer.mayDress === mayDress(player)) return;
    customer.mayDress = !customer.mayDress;
    this.#needs.engine.send(player.id, eventMessage('dressing', { mayDress: customer.mayDress }));
  }

  #wear(player: PlayerHandle): void {
    const { engine } = this.#needs;
    const chosen = this.chosenBy(player);
    const upload = chosen?.body === SPECIAL_ITEMS.upload ? engine.memberOf(player.id)?.identity.avatar : undefined;
    const customer = this.#customers.get(player)!;
    if (customer.isWaiting) Object.assign(customer, { isWaiting: false, changedTick: engine.sim.tick });
    Object.assign(tasteOf(player), { chosen, upload });
    if (upload) this.#watched.add(player);
    else this.#watched.delete(player);
    player.refresh();
  }

  #valuesOf(player: PlayerHandle): Values {
    return this.#needs.engine.storageOf(STORAGE_NAME).forPlayer(player);
  }
}
