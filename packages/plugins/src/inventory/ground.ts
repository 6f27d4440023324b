import type { Player, PluginContext, Position, SpawnedEntity } from 'portalspace';
import { GOLD } from '../common/notices.ts';
import type { Item } from './api.ts';

/** Each is an entity while its landblock is loaded. At the limit the oldest loot makes way, or nothing more is dropped. */
const PILES_MAX = 2000;
const LOOT_SECONDS = 300;
const SWEEP_SECONDS = 10;
const SCOOP_METERS = 1.1;
/** Loot that fell at someone's feet is seen to fall before it is picked up. */
const SETTLE_SECONDS = 0.7;

/** What is stored of something on the ground. Saved worlds depend on this. */
export interface Pile {
  version: 1;
  item: string;
  count: number;
  at: Position;
  /** For loot, in the world's seconds. */
  goneAt?: number;
}

export interface GroundHooks {
  itemOf(item: string): Item | undefined;
  /** If it fits in their pack, calls `clear` and puts it there. */
  take(player: Player, pile: Pile, clear: () => void): void;
}

export const describe = (name: string, count: number): string => (count > 1 ? `${name} ×${count}` : name);

/** What lies on the ground. The stored pile is the item, and its entity only shows it. */
export class Ground {
  readonly #ctx: PluginContext;
  readonly #hooks: GroundHooks;
  /** By storage key, oldest first. */
  readonly #piles = new Map<string, { pile: Pile; unplace(): void }>();

  constructor(ctx: PluginContext, hooks: GroundHooks) {
    this.#ctx = ctx;
    this.#hooks = hooks;
    ctx.archetypes.add('inventory.pile', {
      traits: { model: 'bundled:pouch', tags: ['item'], glow: { color: GOLD, radius: 0.6 } },
      setup: (entity, scope) => this.#enliven(entity, scope),
    });
    for (const key of ctx.storage.keys('pile/')) this.#place(key, ctx.storage.get<Pile>(key)!);
    ctx.time.every(SWEEP_SECONDS, () => {
      for (const [key, { pile }] of this.#piles) if ((pile.goneAt ?? Infinity) <= ctx.time.seconds) this.#clear(key);
    });
  }

  get piles(): Pile[] {
    return Array.from(this.#piles.values(), ({ pile }) => structuredClone(pile));
  }

  /** Returns false if there is no room. */
  put(item: string, count: number, { x, y, z, cell }: Position, isLoot: boolean): boolean {
    const { storage, time } = this.#ctx;
    if (this.#piles.size >= PILES_MAX) {
      const oldestLoot = [...this.#piles].find(([, { pile }]) => pile.goneAt !== undefined);
      if (!oldestLoot) return false;
      this.#clear(oldestLoot[0]);
    }
    const serial = (storage.get<number>('piles') ?? 0) + 1;
    const key = `pile/${String(serial).padStart(12, '0')}`;
    const pile: Pile = { version: 1, item, count, at: { x, y, z, cell } };
    if (isLoot) pile.goneAt = time.seconds + LOOT_SECONDS;
    this.#place(key, pile);
    storage.set('piles', serial);
    storage.set(key, pile);
    return true;
  }

  /** Call when items have been declared or withdrawn. */
  restyle(): void {
    for (const entity of this.#ctx.entities.find({ kind: 'spawned', archetype: 'inventory.pile' })) this.#style(entity);
  }

  #place(key: string, pile: Pile): void {
    const unplace = this.#ctx.placements.add({ key, archetype: 'inventory.pile', position: pile.at });
    this.#piles.set(key, { pile, unplace });
  }

  #clear(key: string): void {
    this.#piles.get(key)?.unplace();
    this.#piles.delete(key);
    this.#ctx.storage.delete(key);
  }

  #style(entity: SpawnedEntity): void {
    const pile = this.#piles.get(entity.key ?? '')?.pile;
    if (!pile) return;
    const { name = pile.item, model = 'bundled:pouch' } = this.#hooks.itemOf(pile.item) ?? {};
    entity.set({ model, prompt: `Pick up ${describe(name, pile.count)}` });
  }

  #enliven(entity: SpawnedEntity, scope: PluginContext): void {
    const { key = '' } = entity;
    const pickUp = (player: Player): void => {
      const pile = this.#piles.get(key)?.pile;
      if (pile) this.#hooks.take(player, pile, () => this.#clear(key));
    };
    this.#style(entity);
    scope.entities.onUse(entity, pickUp);
    if (this.#piles.get(key)?.pile.goneAt === undefined) return;
    scope.time.after(SETTLE_SECONDS, () =>
      scope.triggers.add({ at: entity.position, radius: SCOOP_METERS, onEnter: pickUp }),
    );
  }
}
