import { check, type EventBus, type Runner, type Writes } from '@portalspace/plugin-host';
import type { Entity, Player, SpawnedEntity } from '@portalspace/sdk';
import type { Change } from '@portalspace/sim';
import { z } from 'zod';
import type { Models } from '../assets/models.ts';
import type { Engine } from '../engine.ts';
import { LiveHandle } from './live.ts';
import { chassisOfStyle } from './vehicles.ts';

interface Needs {
  engine: Pick<Engine, 'sim' | 'inbox'>;
  writes: Writes;
  models: Pick<Models, 'vehiclePartsOf'>;
}

interface SeatingNeeds {
  avatars: ReadonlyMap<number, Player>;
  directory: { get(id: number): Entity | undefined };
  events: EventBus;
  runner: Runner;
}

export interface Ride {
  vehicle: SpawnedEntity;
  seat: number;
}

/** One player's seat. It lives in the simulation, and a plugin's wish answers for it only until that has been applied. */
export class Rides {
  readonly #needs: Needs;
  readonly #id: number;
  /** `sentAt` is the inbox's count of flushes when its command was pushed. */
  #wish: { ride: Ride | undefined; sentAt?: number } = { ride: undefined };

  constructor(needs: Needs, playerId: number) {
    this.#needs = needs;
    this.#id = playerId;
  }

  get current(): Ride | undefined {
    const { sim, inbox } = this.#needs.engine;
    const { ride, sentAt = inbox.flushes } = this.#wish;
    if (!ride?.vehicle.exists) return undefined;
    return sentAt === inbox.flushes || sim.riders.get(this.#id)?.vehicle.id === ride.vehicle.id ? ride : undefined;
  }

  /** `taken` has the other players' rides. False if there is no room. */
  enter(vehicle: SpawnedEntity, wanted: number | undefined, taken: readonly Ride[]): boolean {
    const entity: unknown = vehicle;
    if (entity instanceof LiveHandle) entity.assertExists();
    const chassis = entity instanceof LiveHandle && chassisOfStyle(this.#needs, LiveHandle.stateOf(entity).style);
    if (!chassis) throw new TypeError('enter needs an entity that has the vehicle trait, such as a car.');
    const asked = check(
      z
        .int()
        .min(0)
        .max(chassis.seats.length - 1)
        .optional(),
      wanted,
      'seat',
    );
    const { current } = this;
    if (current?.vehicle === vehicle && (asked ?? current.seat) === current.seat) return true;
    const isFree = (seat: number): boolean => !taken.some((ride) => ride.vehicle === vehicle && ride.seat === seat);
    const seat = (asked === undefined ? [...chassis.seats.keys()] : [asked]).find(isFree);
    if (seat !== undefined) this.#change({ vehicle, seat });
    return seat !== undefined;
  }

  exit(): void {
    if (this.current) this.#change(undefined);
  }

  #change(ride: Ride | undefined): void {
    const { engine, writes } = this.#needs;
    const [id, before] = [this.#id, this.#wish];
    const wish: typeof before = (this.#wish = { ride });
    const send = (): void => {
      engine.inbox.push(ride ? { type: 'enter', id, vehicle: ride.vehicle.id, seat: ride.seat } : { type: 'exit', id });
      wish.sentAt = engine.inbox.flushes;
    };
    writes.push(send, () => (this.#wish = before));
  }
}

/** By player: the vehicle that plugins last heard them enter, which may be gone by the time they hear them leave. */
const announced = new WeakMap<Player, SpawnedEntity>();

export function followSeating(
  { avatars, directory, events, runner }: SeatingNeeds,
  { id, vehicle: vehicleId, isAboard }: Extract<Change, { type: 'seated' }>,
): void {
  const player = avatars.get(id);
  if (!player) return;
  const vehicle = isAboard ? (directory.get(vehicleId) as SpawnedEntity | undefined) : announced.get(player);
  if (isAboard && vehicle) announced.set(player, vehicle);
  else announced.delete(player);
  if (vehicle) runner.later(() => events.queue(isAboard ? 'vehicleEntered' : 'vehicleLeft', { player, vehicle }));
}
