import {
  type Body,
  carryBody,
  type CollisionSpace,
  facingOf,
  fadeRide,
  LOWER_SPHERE_HEIGHT,
  type MoveInput,
  trackCell,
  walker,
} from '@portalspace/mover';
import {
  add,
  isIndoors,
  lerp,
  magnitude,
  outdoorCellAt,
  type Position,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';
import type { DeckView } from './deck-view.ts';
import type { EntityState } from './track.ts';

/** A disagreement below this is not counted as a correction. */
const CORRECTION_METERS = 0.01;
/** One above this is shown at once, since sliding there would look worse. */
const SNAP_METERS = 3;
/** What is left of a correction after each tick: it is nine tenths gone in a quarter of a second. */
const ERROR_KEPT = 0.75;

interface Pending {
  sequence: number;
  move: MoveInput;
  /** The moment that the player was seeing. */
  viewTick: number;
}

/** The player's own body, run ahead of the server on the inputs that it has yet to confirm. */
export class Prediction {
  corrections = 0;
  largestCorrectionMeters = 0;
  readonly #decks: DeckView;
  readonly #space: CollisionSpace;
  #body: Body | undefined;
  #pending: Pending[] = [];
  #move: MoveInput = { forward: 0, strafe: 0, heading: 0, run: false, jump: false };
  /** What is shown moves from here to the body plus the error over the course of a tick. */
  #shownFrom: Vec3 = [0, 0, 0];
  #error: Vec3 = [0, 0, 0];
  /** The deck that the body was last shown on, and how far that put it from where it is predicted. */
  #shownOn: { deck: number; lag: Vec3 } | undefined;

  constructor(space: CollisionSpace, decks: DeckView) {
    this.#decks = decks;
    this.#space = space;
  }

  get position(): Position | undefined {
    return this.#body;
  }

  get deck(): number | undefined {
    return this.#body?.deck;
  }

  /** For a new connection, on which inputs are numbered afresh. */
  restart(): void {
    this.#pending = [];
  }

  step(sequence: number, move: MoveInput, viewTick: number): void {
    if (!this.#body) return;
    this.hold();
    this.#pending.push({ sequence, move, viewTick });
    this.#move = move;
    this.#advance(this.#body, move, viewTick);
  }

  /** Call after each snapshot, once the colliders have moved. */
  followDeck(): void {
    const body = this.#body;
    if (!body?.deck) return;
    const { x, y, z } = body;
    fadeRide(body);
    carryBody(body, this.#space);
    this.#shownFrom = add(this.#shownFrom, [body.x - x, body.y - y, body.z - z]);
  }

  /** A tick passes with no input. */
  hold(): void {
    if (this.#body) this.#shownFrom = this.#shownTo(this.#body);
    this.#error = times(this.#error, magnitude(this.#error) > 1e-4 ? ERROR_KEPT : 0);
  }

  /** Takes the server's exact state, and repeats the inputs that came after it. */
  reconcile(saved: Position & Partial<Body>, ack: number, placedHeading: number | undefined): void {
    const before = this.#body;
    const body = (this.#body = walker.restore(saved));
    this.#pending = this.#pending.filter(({ sequence }) => sequence > ack);
    for (const { move, viewTick } of this.#pending) this.#advance(body, move, viewTick);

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
      this.#shownOn = undefined;
    }
  }

  /** `fraction` is how much of a tick has passed since the last step. */
  stateAt(fraction: number, viewTick: number): EntityState | undefined {
    const body = this.#body;
    if (!body) return undefined;
    const between = (): Vec3 =>
      this.#shownTo(body).map((to, axis) => lerp(this.#shownFrom[axis], to, fraction)) as Vec3;
    const lag = this.#decks.lagOf(body.deck, between(), viewTick);
    if (this.#shownOn && this.#shownOn.deck !== body.deck) {
      // Getting on or off would otherwise show as a jump.
      const jump = subtract(this.#shownOn.lag, lag);
      this.#error = add(this.#error, jump);
      this.#shownFrom = add(this.#shownFrom, jump);
    }
    this.#shownOn = { deck: body.deck, lag };
    const [x, y, z] = add(between(), lag);
    return {
      position: { x, y, z, cell: this.#cellAt(body, x, y, z) },
      heading: facingOf(body, this.#move),
      gait: walker.gaitOf(body, this.#move),
    };
  }

  /** The server turns a move in the same way, by how far the deck has turned since the player saw it. */
  #advance(body: Body, move: MoveInput, viewTick: number): void {
    const degrees = body.deck === 0 ? 0 : this.#decks.turnSince(body.deck, viewTick);
    walker.step(body, degrees === 0 ? move : { ...move, heading: move.heading + degrees }, this.#space);
  }

  /** What is shown trails the body a little, and may still be on the other side of a doorway. */
  #cellAt(body: Body, x: number, y: number, z: number): number {
    if (x === body.x && y === body.y) return body.cell;
    const cell = trackCell(
      this.#space,
      { x: body.x, y: body.y, z: body.z + LOWER_SPHERE_HEIGHT, cell: body.cell },
      { x, y, z: z + LOWER_SPHERE_HEIGHT },
    );
    return isIndoors(cell) ? cell : outdoorCellAt(x, y);
  }

  #shownTo({ x, y, z }: Body): Vec3 {
    return [x + this.#error[0], y + this.#error[1], z + this.#error[2]];
  }
}
