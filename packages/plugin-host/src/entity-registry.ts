import type { Entity } from '@portalspace/sdk';
import type { Change, Simulation } from '@portalspace/sim';
import type { EventBus } from './event-bus.ts';
import { isPlayerHandle, liveHandle, staticHandle, type Tell } from './handles.ts';

/**
 * The entities that plugins have been told of. An entity is listed just before its event goes out, so a subscriber
 * gets it either live or in the replay, and never both.
 */
export class EntityRegistry {
  readonly entities = new Map<number, Entity>();
  readonly #detachers = new Map<number, () => void>();
  readonly #sim: Simulation;
  readonly #events: EventBus;
  readonly #tell: Tell;

  constructor(sim: Simulation, events: EventBus, tell: Tell) {
    this.#sim = sim;
    this.#events = events;
    this.#tell = tell;
  }

  follow(change: Change): void {
    if (change.type === 'loaded') for (const item of change.statics) this.#add(staticHandle(item));
    else if (change.type === 'unloaded') for (const { id } of change.statics) this.#remove(id);
    else if (change.type === 'removed') this.#remove(change.id);
    else if (change.type === 'spawned') {
      const { entity, detach } = liveHandle(this.#sim, change.id, change.slot, this.#tell);
      this.#detachers.set(entity.id, detach);
      this.#add(entity);
    }
  }

  #add(entity: Entity): void {
    this.entities.set(entity.id, entity);
    this.#events.emit('entitySpawned', entity);
    if (isPlayerHandle(entity)) this.#events.emit('playerJoined', entity);
  }

  #remove(id: number): void {
    const entity = this.entities.get(id);
    if (!entity) return;
    if (isPlayerHandle(entity)) this.#events.emit('playerLeft', entity);
    this.#detachers.get(id)?.();
    this.#detachers.delete(id);
    this.entities.delete(id);
    this.#events.emit('entityRemoved', entity);
  }
}
