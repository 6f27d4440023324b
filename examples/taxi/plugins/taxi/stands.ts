// The people who are waiting for a taxi. Every driver sees them, and the first to stop gets the fare.
import { distance, type Door, type PluginContext, type Point, type Scope } from 'portalspace';
import type { Fare } from './shift.ts';

export const GREEN = '#4be37a';
/** Each driver has this many within `NEAR_METERS`. Those that no driver is near go home. */
const CHOICES = 3;
const NEAR_METERS = 170;
const RIDE_METERS = { min: 150, max: 320 };
const PEOPLE = ['mayor', 'innkeeper', 'baker', 'apothecary', 'priest', 'weaver', 'merchant'];

export interface Stand {
  door: Door;
  fare: Fare;
  scope: Scope;
}

export class Stands {
  readonly #ctx: PluginContext;
  readonly #doors: Door[];
  readonly #stands = new Set<Stand>();

  constructor(ctx: PluginContext, doors: Door[]) {
    this.#ctx = ctx;
    this.#doors = doors;
    ctx.time.every(1, () => this.#renew());
    ctx.events.on('mapViewed', ({ pins }) => {
      for (const { door } of this.#stands) pins.push({ at: door.stop, label: 'Fare', color: '#1c8a44' });
    });
  }

  /** The nearest first. */
  near(point: Point): Stand[] {
    return [...this.#stands].toSorted((a, b) => distance(a.door.stop, point) - distance(b.door.stop, point));
  }

  close(stand: Stand): void {
    stand.scope.dispose();
    this.#stands.delete(stand);
  }

  /** A door that is from `min` to `max` metres away, or else the one that comes nearest to that. */
  #pickDoor(from: Point, min: number, max: number, doors = this.#doors): Door | undefined {
    const miss = ({ stop }: Door): number => Math.max(0, min - distance(stop, from), distance(stop, from) - max);
    const least = Math.min(...doors.map(miss));
    return doors.length > 0 ? this.#ctx.random.pick(doors.filter((door) => miss(door) === least)) : undefined;
  }

  #renew(): void {
    // A driver who is out in the country counts as being at the nearest door.
    const drivers = this.#ctx.players.all().map(({ position }) => this.#pickDoor(position, 0, 0)!.stop);
    const isNear = ({ door }: Stand, driver: Point): boolean => distance(door.stop, driver) < NEAR_METERS;
    for (const stand of this.#stands) if (!drivers.some((driver) => isNear(stand, driver))) this.close(stand);
    for (const driver of drivers) {
      const stands = [...this.#stands];
      if (stands.filter((stand) => isNear(stand, driver)).length >= CHOICES) continue;
      const taken = [...drivers, ...stands.map(({ door }) => door.stop)];
      const free = this.#doors.filter(({ stop }) => taken.every((other) => distance(other, stop) > 25));
      const door = this.#pickDoor(driver, 40, 120, free);
      if (door && distance(door.stop, driver) < NEAR_METERS) this.#open(door);
    }
  }

  #open(door: Door): void {
    const scope = this.#ctx.scope();
    const model = `bundled:${scope.random.pick(PEOPLE)}`;
    const person = scope.entities.spawn({ model, at: door.pavement, heading: door.heading });
    scope.entities.spawn({ model: 'plugin:taxi/art/ring.glb', at: door.stop, tint: GREEN });
    scope.ui.show('everyone', `hail-${person.id}`, {
      type: 'label',
      at: person,
      text: 'Taxi!',
      color: GREEN,
      range: 80,
    });
    scope.time.every(2, () => person.animate('wave'));
    const to = this.#pickDoor(door.stop, RIDE_METERS.min, RIDE_METERS.max)!;
    this.#stands.add({ door, fare: { model, to }, scope });
  }
}
