import {
  type CollisionSpace,
  LOWER_SPHERE_HEIGHT,
  type Motor,
  type MoveInput,
  type SavedMotor,
  trackCell,
} from '@portalspace/mover';
import type { MotorFields } from '@portalspace/protocol';
import { isIndoors, lerp, magnitude, outdoorCellAt, type Position, times, type Vec3 } from '@portalspace/space';
import type { EntityState } from './track.ts';

/** A disagreement below this is not counted as a correction. */
const CORRECTION_METERS = 0.01;
/** One above this is shown at once, since sliding there would look worse. */
const SNAP_METERS = 3;
/** What is left of a correction after each tick: it is nine tenths gone in a quarter of a second. */
const ERROR_KEPT = 0.75;

/** The player's own motor, run ahead of the server on the inputs that it has yet to confirm. */
export class Prediction<State extends Position, Fields extends MotorFields> {
  corrections = 0;
  largestCorrectionMeters = 0;
  readonly #motor: Motor<State, Fields>;
  readonly #space: CollisionSpace;
  #body: State | undefined;
  #pending: { sequence: number; move: MoveInput }[] = [];
  #move: MoveInput = { forward: 0, strafe: 0, heading: 0, run: false, jump: false };
  /** What is shown moves from here to the body plus the error over the course of a tick. */
  #shownFrom: Vec3 = [0, 0, 0];
  #error: Vec3 = [0, 0, 0];

  constructor(motor: Motor<State, Fields>, space: CollisionSpace) {
    this.#motor = motor;
    this.#space = space;
  }

  get position(): Position | undefined {
    return this.#body;
  }

  /** For a new connection, on which inputs are numbered afresh. */
  restart(): void {
    this.#pending = [];
  }

  step(sequence: number, move: MoveInput): void {
    if (!this.#body) return;
    this.hold();
    this.#pending.push({ sequence, move });
    this.#move = move;
    this.#motor.step(this.#body, move, this.#space);
  }

  /** A tick passes with no input. */
  hold(): void {
    if (this.#body) this.#shownFrom = this.#shownTo(this.#body);
    this.#error = times(this.#error, magnitude(this.#error) > 1e-4 ? ERROR_KEPT : 0);
  }

  /** Takes the server's exact state, and repeats the inputs that came after it. */
  reconcile(saved: SavedMotor<Fields>, ack: number, placedHeading: number | undefined): void {
    const before = this.#body;
    const body = (this.#body = this.#motor.restore(saved));
    this.#pending = this.#pending.filter(({ sequence }) => sequence > ack);
    for (const { move } of this.#pending) this.#motor.step(body, move, this.#space);

    const miss: Vec3 = before ? [before.x - body.x, before.y - body.y, before.z - body.z] : [0, 0, 0];
    const metres = magnitude(miss);
    if (placedHeading !== undefined) {
      this.#move = { ...this.#move, heading: placedHeading };
    } else {
      if (metres > CORRECTION_METERS) this.corrections++;
      this.largestCorrectionMeters = Math.max(this.largestCorrectionMeters, metres);
    }
    if (placedHeading === undefined && metres <= SNAP_METERS) {
      this.#error = [this.#error[0] + miss[0], this.#error[1] + miss[1], this.#error[2] + miss[2]];
    } else {
      this.#error = [0, 0, 0];
      this.#shownFrom = this.#shownTo(body);
    }
  }

  /** `fraction` is how much of a tick has passed since the last step. */
  stateAt(fraction: number): EntityState | undefined {
    const body = this.#body;
    if (!body) return undefined;
    const [x, y, z] = this.#shownTo(body).map((to, axis) => lerp(this.#shownFrom[axis], to, fraction));
    return {
      position: { x, y, z, cell: this.#cellAt(body, x, y, z) },
      heading: this.#move.heading,
      gait: this.#motor.gaitOf(body, this.#move),
    };
  }

  /** What is shown trails the body a little, and may still be on the other side of a doorway. */
  #cellAt(body: State, x: number, y: number, z: number): number {
    if (x === body.x && y === body.y) return body.cell;
    const cell = trackCell(
      this.#space,
      { x: body.x, y: body.y, z: body.z + LOWER_SPHERE_HEIGHT, cell: body.cell },
      { x, y, z: z + LOWER_SPHERE_HEIGHT },
    );
    return isIndoors(cell) ? cell : outdoorCellAt(x, y);
  }

  #shownTo({ x, y, z }: State): Vec3 {
    return [x + this.#error[0], y + this.#error[1], z + this.#error[2]];
  }
}
