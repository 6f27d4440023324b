import type { Player, PluginContext, Where } from 'portalspace';
import type { Fighter, FighterStats } from './api.ts';

/** How one kind of fighter shows its health, and what becomes of it at none. */
export interface HealthHooks {
  changed(health: number): void;
  died(respawnAt: Where): void;
}

export interface FighterState {
  readonly entity: Fighter;
  readonly owner: PluginContext;
  readonly stats: FighterStats;
  readonly hooks: HealthHooks;
  readonly hurtBy: Set<Player>;
  health: number;
  /** In the world's seconds. */
  hurtAt: number;
  swingEndsAt: number;
  readyAt: number;
}
