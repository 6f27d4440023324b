import { dot, type Point, subtract } from '@portalspace/space';
import type Jolt from 'jolt-physics/wasm';
import { jolt } from './jolt/load.ts';
import { copyOf } from './jolt/values.ts';

/** Things that meet more slowly were touching already, and one of them has woken or slid onto another triangle. */
export const CONTACT_SPEED_MIN = 0.4;

/** A body has struck something. */
export interface Contact {
  id: number;
  /** Absent for the ground, a building or scenery. */
  other: number | undefined;
  point: Point;
  /** How fast they were closing, in metres a second. */
  speed: number;
}

export const pairOf = (a: number, b: number): string => (a < b ? `${a} ${b}` : `${b} ${a}`);

/** Hears the contacts of one region's steps. */
export class Contacts {
  readonly listener = new jolt.ContactListenerJS();
  /** How many the last step had to solve. */
  count = 0;
  /** The pairs of bodies that a joint holds together, which pass through each other. */
  readonly joined = new Set<string>();
  /** The hardest for each pair. */
  readonly #begun = new Map<string, Contact>();
  readonly #origin: { x: number; y: number };

  constructor(origin: { x: number; y: number }) {
    this.#origin = origin;
    const { listener } = this;
    const accept = jolt.ValidateResult_AcceptAllContactsForThisBodyPair;
    const reject = jolt.ValidateResult_RejectAllContactsForThisBodyPair;
    listener.OnContactValidate = (a, b) => (this.joined.size > 0 && this.joined.has(pairOf(a, b)) ? reject : accept);
    listener.OnContactRemoved = () => undefined;
    listener.OnContactPersisted = () => {
      this.count++;
    };
    listener.OnContactAdded = (a, b, manifold) => {
      this.count++;
      const { wrapPointer, Body, ContactManifold } = jolt;
      this.#begin(wrapPointer(a, Body), wrapPointer(b, Body), wrapPointer(manifold, ContactManifold));
    };
  }

  get begun(): Iterable<Contact> {
    return this.#begun.values();
  }

  reset(): void {
    this.count = 0;
    if (this.#begun.size > 0) this.#begun.clear();
  }

  #begin(a: Jolt.Body, b: Jolt.Body, manifold: Jolt.ContactManifold): void {
    const closing = subtract(copyOf(a.GetLinearVelocity()), copyOf(b.GetLinearVelocity()));
    const speed = dot(closing, copyOf(manifold.mWorldSpaceNormal));
    if (speed < CONTACT_SPEED_MIN) return;
    const [id, other] = (a.IsDynamic() ? [a, b] : [b, a]).map((body) => body.GetUserData() >>> 0);
    const pair = pairOf(id, other);
    if (id === other || (this.#begun.get(pair)?.speed ?? 0) >= speed) return;
    const [x, y, z] = copyOf(manifold.GetWorldSpaceContactPointOn1(0));
    const point = { x: x + this.#origin.x, y: y + this.#origin.y, z };
    this.#begun.set(pair, { id, other: other || undefined, point, speed });
  }
}
