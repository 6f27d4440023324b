import { LEVER_STEPS } from '@portalspace/protocol';
import type { Simulation, Vehicle } from '@portalspace/sim';
import type { Cab, Scene } from './scene.ts';

const stepsOf = (lever: number): number => Math.round(lever * LEVER_STEPS) + 0;

const cabOf = ({ id, riders, rig: { input, levers }, load }: Vehicle): Cab => ({
  type: 'vehicle',
  entityId: id,
  riders,
  forward: stepsOf(input.forward),
  // The keys, and not the wheel that follows them, which would change on every tick.
  steer: stepsOf(input.strafe),
  handbrake: input.jump,
  fork: Math.round(levers.fork * 100),
  load: load?.id ?? 0,
});

const isSame = (a: Cab, b: Cab): boolean =>
  a.forward === b.forward &&
  a.steer === b.steer &&
  a.handbrake === b.handbrake &&
  a.fork === b.fork &&
  a.load === b.load &&
  a.riders.length === b.riders.length &&
  a.riders.every((rider, seat) => rider === b.riders[seat]);

/** Notes who is in each vehicle and what its driver is doing, when that changes. */
export class Cabs {
  readonly #noted = new WeakMap<Vehicle, Cab>();

  record({ vehicles }: Simulation, { cabs, news }: Scene): void {
    for (const [slot, { entityId }] of cabs) if (!vehicles.has(entityId)) news.cabs.push([slot, null]);
    for (const vehicle of vehicles.values()) {
      const [cab, before] = [cabOf(vehicle), this.#noted.get(vehicle)];
      if (before && isSame(cab, before)) continue;
      cab.riders = [...cab.riders];
      this.#noted.set(vehicle, cab);
      news.cabs.push([vehicle.slot, cab]);
    }
  }
}
