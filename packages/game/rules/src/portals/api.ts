import { type Cancellable, defineEvent, type Place, type Player, type SpawnedEntity } from 'portalspace';

/** A player is about to go through a portal. A handler may change `to`. */
export interface PortalEntered extends Cancellable {
  readonly player: Player;
  readonly portal: SpawnedEntity;
  to: Place;
}
export const PortalEntered = defineEvent<PortalEntered>('portals.entered');
