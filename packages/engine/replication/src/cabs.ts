import { LEVER_STEPS, type ServerMessage } from '@portalspace/protocol';
import type { Simulation, Vehicle } from '@portalspace/sim';
import type { Interest } from './interest.ts';

type Cab = ServerMessage<'vehicle'>;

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

/** Tells clients who is in each vehicle and what its driver is doing, when that changes. */
export class Cabs {
  readonly #sim: Simulation;
  readonly #sent = new WeakMap<Vehicle, Cab>();
  readonly #changed: Vehicle[] = [];

  constructor(sim: Simulation) {
    this.#sim = sim;
  }

  /** Call once a tick, before `write`. */
  prepare(): void {
    this.#changed.length = 0;
    for (const vehicle of this.#sim.vehicles.values()) {
      const [cab, before] = [cabOf(vehicle), this.#sent.get(vehicle)];
      if (before && isSame(cab, before)) continue;
      this.#sent.set(vehicle, { ...cab, riders: [...cab.riders] });
      this.#changed.push(vehicle);
    }
  }

  /** `entered` has the slots that have just come into this viewer's sight. */
  write(interest: Interest, entered: readonly number[], out: ServerMessage[]): void {
    const { vehicles, components } = this.#sim;
    if (vehicles.size === 0) return;
    for (const slot of entered) {
      const vehicle = vehicles.get(components.Identity.id[slot]);
      if (vehicle && !this.#changed.includes(vehicle)) out.push(this.#sent.get(vehicle)!);
    }
    for (const vehicle of this.#changed) if (interest.knows(vehicle.slot)) out.push(this.#sent.get(vehicle)!);
  }
}
