import type { Player, PluginContext, Position, SpawnedEntity } from 'portalspace';
import { GOLD } from '../common/notices.ts';
import type { Item } from './api.ts';

/**
 * Each pile is an entity while its chunk is loaded. Loot and what players drop have this many each, and at the limit
 * another pile makes way, so nothing is ever refused.
 */
const PILES_MAX = 2000;
const LOOT_SECONDS = 300;
const SWEEP_SECONDS = 10;
const SCOOP_METERS = 1.1;
/** Loot that fell at someone's feet is seen to fall before it is picked up. */
const SETTLE_SECONDS = 0.7;
/** An instance saves nothing, so what a player has dropped in one is also noted among their own values, under this. */
const LENT = 'lent/';
/** After every handler that might drop something. */
const LAST = { priority: -Number.MAX_VALUE };

/** What is stored of something on the ground. Saved worlds depend on this. */
export interface Pile {
  version: 1;
  item: string;
  count: number;
  at: Position;
  /** For loot, in the world's seconds. */
  goneAt?: number;
  /** The id of the player who dropped it. A pile that has neither this nor `goneAt` stays until it is picked up. */
  droppedBy?: number;
}

export interface GroundHooks {
  itemOf(item: string): Item | undefined;
  /** If it fits in their pack, calls `clear` and puts it there. */
  take(player: Player, pile: Pile, clear: () => void): void;
  /** Puts it back in the pack of the player who dropped it. */
  giveBack(playerId: number, pile: Pile, why: 'litter' | 'left'): void;
}

export const describe = (name: string, count: number): string => (count > 1 ? `${name} ×${count}` : name);

/** What lies on the ground. The stored pile is the item, and its entity only shows it. */
export class Ground {
  readonly #ctx: PluginContext;
  readonly #hooks: GroundHooks;
  /** By storage key, oldest first. An undone write can leave this out of step until the next sweep, so storage decides. */
  readonly #placed = new Map<string, Pick<Pile, 'goneAt' | 'droppedBy'> & { unplace(): void }>();

  constructor(ctx: PluginContext, hooks: GroundHooks) {
    this.#ctx = ctx;
    this.#hooks = hooks;
    ctx.archetypes.add('inventory.pile', {
      traits: { model: 'bundled:pouch', tags: ['item'], glow: { color: GOLD, radius: 0.6 } },
      setup: (entity, scope) => this.#enliven(entity, scope),
    });
    this.#sweep();
    ctx.time.every(SWEEP_SECONDS, () => this.#sweep());
    ctx.players.each((player) => this.#reclaim(player, false));
    ctx.events.on('playerLeft', (player) => this.#reclaim(player, true), LAST);
  }

  get piles(): Pile[] {
    return this.#ctx.storage.keys('pile/').flatMap((key) => this.#pileAt(key) ?? []);
  }

  /** Without `droppedBy` it is loot. */
  put(item: string, count: number, { x, y, z, cell }: Position, droppedBy?: number): void {
    const { storage, time } = this.#ctx;
    if (droppedBy === undefined) this.#makeRoomForLoot();
    else this.#makeRoomForLitter();
    const serial = (storage.get<number>('piles') ?? 0) + 1;
    const key = `pile/${String(serial).padStart(12, '0')}`;
    const origin = droppedBy === undefined ? { goneAt: time.seconds + LOOT_SECONDS } : { droppedBy };
    const pile: Pile = { version: 1, item, count, at: { x, y, z, cell }, ...origin };
    storage.set('piles', serial);
    storage.set(key, pile);
    if (droppedBy !== undefined && this.#ctx.world.template) storage.forPlayer({ id: droppedBy }).set(LENT + key, pile);
    this.#place(key, pile);
  }

  /** Call when items have been declared or withdrawn. */
  restyle(): void {
    for (const entity of this.#ctx.entities.find({ kind: 'spawned', archetype: 'inventory.pile' })) this.#style(entity);
  }

  #pileAt(key: string | undefined): Pile | undefined {
    return key?.startsWith('pile/') ? this.#ctx.storage.get<Pile>(key) : undefined;
  }

  /** What they dropped in an instance, and nobody took, is theirs again once they have left it, or after a crash. */
  #reclaim(player: Player, isLeaving: boolean): void {
    const values = this.#ctx.storage.forPlayer(player);
    for (const lent of values.keys(LENT)) {
      const key = lent.slice(LENT.length);
      const liesHere = this.#ctx.world.template !== undefined && this.#pileAt(key)?.droppedBy === player.id;
      if (liesHere && !isLeaving) continue;
      const pile = values.get<Pile>(lent)!;
      if (liesHere) this.#clear(key);
      values.delete(lent);
      this.#hooks.giveBack(player.id, pile, 'left');
    }
  }

  #makeRoomForLoot(): void {
    const loot = [...this.#placed].filter(([, { goneAt }]) => goneAt !== undefined);
    if (loot.length >= PILES_MAX) this.#clear(loot[0][0]);
  }

  /** Whoever has left the most lying about gets the oldest of it back. */
  #makeRoomForLitter(): void {
    if (this.#placed.size < PILES_MAX) return;
    const keysOf = new Map<number, string[]>();
    for (const [key, { droppedBy }] of this.#placed)
      if (droppedBy !== undefined && !keysOf.get(droppedBy)?.push(key)) keysOf.set(droppedBy, [key]);
    if ([...keysOf.values()].flat().length < PILES_MAX) return;
    // Only the world that a player is in or last left can change their pack.
    const { players, world, worlds } = this.#ctx;
    const isHeld = (id: number): boolean => (players.findKnown(id)?.world ?? worlds.list()[0].id) === world.id;
    const held = [...keysOf].filter(([id]) => isHeld(id));
    if (held.length === 0) return;
    const [playerId, [key]] = held.reduce((most, other) => (other[1].length > most[1].length ? other : most));
    const pile = this.#pileAt(key);
    this.#clear(key);
    if (pile) this.#hooks.giveBack(playerId, pile, 'litter');
  }

  /** Shows just what is stored, and removes old loot. */
  #sweep(): void {
    const { storage, time } = this.#ctx;
    const stored = new Set(storage.keys('pile/'));
    for (const key of stored) if (!this.#placed.has(key)) this.#place(key, this.#pileAt(key)!);
    for (const [key, { goneAt = Infinity }] of this.#placed)
      if (goneAt <= time.seconds || !stored.has(key)) this.#clear(key);
  }

  #place(key: string, { at, goneAt, droppedBy }: Pile): void {
    this.#placed.get(key)?.unplace();
    const unplace = this.#ctx.placements.add({ key, archetype: 'inventory.pile', position: at });
    this.#placed.set(key, { goneAt, droppedBy, unplace });
  }

  #clear(key: string): void {
    const id = this.#ctx.world.template && this.#pileAt(key)?.droppedBy;
    if (id) this.#ctx.storage.forPlayer({ id }).delete(LENT + key);
    this.#placed.get(key)?.unplace();
    this.#placed.delete(key);
    this.#ctx.storage.delete(key);
  }

  #style(entity: SpawnedEntity): void {
    const pile = this.#pileAt(entity.key);
    if (!pile) return;
    const { name = pile.item, model = 'bundled:pouch' } = this.#hooks.itemOf(pile.item) ?? {};
    entity.set({ model, prompt: `Pick up ${describe(name, pile.count)}` });
  }

  #enliven(entity: SpawnedEntity, scope: PluginContext): void {
    const { key = '' } = entity;
    const pickUp = (player: Player): void => {
      const pile = this.#pileAt(key);
      if (pile) this.#hooks.take(player, pile, () => this.#clear(key));
    };
    this.#style(entity);
    scope.entities.onUse(entity, pickUp);
    if (this.#pileAt(key)?.goneAt === undefined) return;
    scope.time.after(SETTLE_SECONDS, () =>
      scope.triggers.add({ at: entity.position, radius: SCOOP_METERS, onEnter: pickUp }),
    );
  }
}
