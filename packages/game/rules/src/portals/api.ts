import { type Cancellable, defineEvent, type Place, type Player, type SpawnedEntity, type Where } from 'portalspace';

/** A player is about to go through a portal. A handler may change `to`. */
export interface PortalEntered extends Cancellable {
  readonly player: Player;
  readonly portal: SpawnedEntity;
  to: Place;
}
export const PortalEntered = defineEvent<PortalEntered>('portals.entered');

/** A player is about to go through a portal to another world. A handler may change `world`, as to an instance, and `to`. */
export interface PortalCrossed extends Cancellable {
  readonly player: Player;
  readonly portal: SpawnedEntity;
  /** For a template, the player gets a new instance. */
  world: string;
  /** Without it, that world's spawn point. */
  to: Where | undefined;
}
export const PortalCrossed = defineEvent<PortalCrossed>('portals.crossed');
