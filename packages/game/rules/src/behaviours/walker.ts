import { distance, type Outcome, type Position, type SpawnedEntity, type WalkOptions, type Where } from 'portalspace';
import type { Fighter } from '../combat/api.ts';
import { ahead } from '../common/spots.ts';
import { type BehaviourServices, placeOf } from './services.ts';

/** A room's way out is taken to be the nearest door, if one is this near. */
const DOOR_METERS = 12;
const HANDLE_METERS = 1.1;

/** One behaviour's walk. */
export interface Walk {
  outcome: Outcome | undefined;
}

/** Takes an entity on one walk at a time, and opens the doors on its way. */
export class Walker {
  current: Walk | undefined;
  readonly #services: BehaviourServices;
  readonly #entity: SpawnedEntity;
  readonly #opensDoors: boolean;

  constructor(services: BehaviourServices, entity: SpawnedEntity, opensDoors: boolean) {
    this.#services = services;
    this.#entity = entity;
    this.#opensDoors = opensDoors;
  }

  walk(to: Where | Fighter, options: WalkOptions | undefined, onEnd?: () => void): Walk {
    const walk: Walk = { outcome: undefined };
    this.stop();
    this.current = walk;
    this.#services.ctx.task(async () => {
      try {
        walk.outcome ??= await this.#go(walk, to, options);
      } finally {
        walk.outcome ??= 'unreachable';
        if (this.current === walk) this.current = undefined;
        onEnd?.();
      }
    });
    return walk;
  }

  stop(): void {
    if (!this.current) return;
    this.current.outcome = 'interrupted';
    this.current = undefined;
    if (this.#entity.exists) this.#entity.stop();
  }

  async #go(walk: Walk, to: Where | Fighter, options: WalkOptions | undefined): Promise<Outcome> {
    const entity = this.#entity;
    for (const { room, isLeaving } of this.#roomsBetween(to)) {
      const door = this.#shutDoorOf(room);
      if (!door) continue;
      const [inside, outside] = [1, -1]
        .map((side) => ahead(door.position, door.heading, side * HANDLE_METERS))
        .toSorted((a, b) => distance(a, room) - distance(b, room));
      const outcome = await entity.walkTo(isLeaving ? inside : outside, { ...options, within: undefined });
      if (this.current !== walk || !entity.exists) return 'interrupted';
      if (outcome !== 'arrived') return outcome;
      if (door.exists) this.#services.doors?.open(door);
    }
    return entity.walkTo(to, options);
  }

  /** The room that it has to leave, and the one that it has to enter. A search for a way through a shut door is dear. */
  #roomsBetween(to: Where | Fighter): { room: Position; isLeaving: boolean }[] {
    if (!this.#opensDoors) return [];
    const { world } = this.#services.ctx;
    const from = this.#entity.position;
    const place = typeof to === 'object' && 'kind' in to ? to.position : placeOf(this.#services.ctx, to);
    const goal = { x: place.x, y: place.y, z: place.z ?? from.z, cell: place.cell ?? 0 };
    const rooms = goal.cell === from.cell ? [] : [from, goal].filter((end) => world.isIndoors(end));
    return rooms.map((room) => ({ room, isLeaving: room === from }));
  }

  #shutDoorOf(near: Position): SpawnedEntity | undefined {
    const { ctx, doors } = this.#services;
    const door = doors && ctx.entities.find({ kind: 'spawned', archetype: 'door', near, within: DOOR_METERS }).at(0);
    return door && !door.props.locked && !doors.isOpen(door) ? door : undefined;
  }
}
