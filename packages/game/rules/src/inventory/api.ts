import { defineEvent, defineService, type Player, type PluginContext, type Position } from 'portalspace';
import type { Weapon } from '../combat/api.ts';

export type Slot = 'hand' | 'arm' | 'back' | 'head';

export interface Item {
  readonly name: string;
  /** An emoji. */
  readonly icon?: string;
  readonly description?: string;
  /** How it looks on the ground, default `bundled:pouch`. One that is equipped shows on any humanoid. */
  readonly model?: string;
  /** It cannot be dropped or given away, as suits what a quest needs. */
  readonly bound?: boolean;
  /** Lets it be equipped. That happens by itself if the slot is free when a player gets it. */
  readonly slot?: Slot;
  /** These count while it is equipped. */
  readonly weapon?: Weapon;
  readonly armour?: number;
  /** Using it restores this much health, and uses it up. */
  readonly heals?: number;
  /** Lets it be used. Return true to use one up. */
  use?(player: Player): boolean | void;
}

/**
 * Items are counted by kind. A change happens whole or not at all, and returns which. It is saved together with
 * everything else that changes in the same tick. Each `count` is a whole number, and defaults to 1.
 */
export interface Inventory {
  /** Declares items by their ids, until `owner` ends. Packs keep an item whose kind is no longer declared. */
  define(owner: PluginContext, items: Readonly<Record<string, Item>>): void;
  itemOf(item: string): Item | undefined;
  /** Counts by id. `{ id }` reaches a player who is away. */
  packOf(player: Pick<Player, 'id'>): Record<string, number>;
  count(player: Pick<Player, 'id'>, item: string): number;
  equippedBy(player: Pick<Player, 'id'>): Partial<Record<Slot, string>>;
  /** Makes new ones. Throws for an id that is not declared. */
  add(player: Player, item: string, count?: number): boolean;
  /** Destroys them. */
  remove(player: Player, item: string, count?: number): boolean;
  /** Both players get a line in their chat. */
  give(from: Player, to: Player, item: string, count?: number): boolean;
  /** They lie at the player's feet until someone picks them up, or until the ground is so full that they are given back. */
  drop(player: Player, item: string, count?: number): boolean;
  /** Makes new ones on the ground, as loot. Walking over them picks them up, and they are gone after five minutes. */
  spill(at: Position, item: string, count?: number): boolean;
  /** All that is on the ground, in loaded chunks or not. */
  lying(): { item: string; count: number; at: Position }[];
  use(player: Player, item: string): boolean;
  /** With `false`, takes it off. */
  equip(player: Player, item: string, equipped?: boolean): boolean;
}
export const Inventory = defineService<Inventory>('inventory');

/** What a player has or wears has changed. */
export interface PackChanged {
  readonly player: Player;
}
export const PackChanged = defineEvent<PackChanged>('inventory.packChanged');

/** Gathers the lines of a player's character sheet, which is part of their pack's panel. */
export interface SheetWriting {
  readonly player: Player;
  readonly lines: string[];
}
export const SheetWriting = defineEvent<SheetWriting>('inventory.sheetWriting');
