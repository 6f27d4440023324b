import { defineService, type PluginContext, type SpawnedEntity } from 'portalspace';
import type { Behaviour } from '../behaviours/api.ts';

export interface Npcs {
  /**
   * Gives an `npc` behaviours until `owner` ends, in place of any that it was given before. A conversation interrupts
   * them. While none wants the turn, it goes back to its routine, or to where it was placed.
   */
  direct(owner: PluginContext, npc: SpawnedEntity, behaviours: readonly Behaviour[]): void;
}
export const Npcs = defineService<Npcs>('npcs');
