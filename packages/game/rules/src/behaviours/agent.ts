import type { PluginContext, SpawnedEntity } from 'portalspace';
import type { Mind } from './api.ts';
import type { BehaviourServices } from './services.ts';
import type { Walker } from './walker.ts';

export type Status = 'running' | 'success' | 'failure';

export interface Blackboard extends Pick<Mind, 'home' | 'target'> {
  /** Something has happened since its last turn, so the next is not skipped. */
  isStirred: boolean;
  /** A behaviour that is running in this turn has the walk that is under way. */
  isWalkWanted: boolean;
}

/** An entity, as its behaviours and actions act on it. */
export interface Agent {
  services: BehaviourServices;
  owner: PluginContext;
  entity: SpawnedEntity;
  blackboard: Blackboard;
  walker: Walker;
}
