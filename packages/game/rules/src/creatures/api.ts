import { defineService, type EntityTraits, type PluginContext } from 'portalspace';
import type { Behaviour } from '../behaviours/api.ts';
import type { FighterStats } from '../combat/api.ts';

export interface Loot {
  readonly item: string;
  /** A number, or the least and the most. Default 1. */
  readonly count?: number | readonly [number, number];
  /** From 0 to 1. Default 1. */
  readonly chance?: number;
  /** Goes straight into the pack of everyone who shares the credit. Otherwise it falls to the ground. */
  readonly forEach?: boolean;
}

export interface Creature extends FighterStats {
  readonly name: string;
  readonly model: string;
  /** Such as its scale, tint or glow. */
  readonly traits?: EntityTraits;
  /** The most urgent first. */
  readonly behaviours: readonly Behaviour[];
  readonly loot?: readonly Loot[];
}

export interface Creatures {
  /** Adds each as an archetype of that name, for spawners and placements, until `owner` ends. All have the tag `creature`. */
  define(owner: PluginContext, creatures: Readonly<Record<string, Creature>>): void;
}
export const Creatures = defineService<Creatures>('creatures');
