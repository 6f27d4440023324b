import { defineService, type SpawnedEntity } from 'portalspace';

/** Each takes an entity of the archetype `door`, and throws for any other. */
export interface Doors {
  isOpen(door: SpawnedEntity): boolean;
  /** Locked or not. If it is open already, it stays so for its whole time again. */
  open(door: SpawnedEntity): void;
  /** As soon as nobody stands in it. */
  close(door: SpawnedEntity): void;
}
export const Doors = defineService<Doors>('doors');
