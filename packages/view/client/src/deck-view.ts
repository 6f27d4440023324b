import { type CollisionSpace, LOWER_SPHERE_HEIGHT } from '@portalspace/mover';
import {
  add,
  combineRotations,
  headingOfRotation,
  inverseRotation,
  normalizeRotation,
  type Quat,
  rotate,
  rotationOfHeading,
  subtract,
  turnBetween,
  type Vec3,
} from '@portalspace/space';
import type { EntityState } from './track.ts';

const rotationOf = ({ orientation, heading }: EntityState): Quat =>
  orientation ? normalizeRotation(orientation) : rotationOfHeading(heading);
const headingOf = (state: EntityState): number => headingOfRotation(rotationOf(state));
/** What goes with a deck is the waist, so that the feet stay on one that tilts. */
const originOf = ({ position: { x, y, z } }: EntityState): Vec3 => [x, y, z - LOWER_SPHERE_HEIGHT];

/** How far the feet of one who stands on a deck move, when the deck goes from one state to another. */
export function shiftWithDeck(feet: Vec3, from: EntityState, to: EntityState): Vec3 {
  const before = rotationOf(from);
  const turn = combineRotations(rotationOf(to), inverseRotation(before));
  return subtract(add(originOf(to), rotate(turn, subtract(feet, originOf(from)))), feet);
}

/** A deck collides as of the latest snapshot, and is drawn some ticks before that. This converts between the two. */
export class DeckView {
  /** The degrees by which decks, as they are drawn, have turned the player so far. */
  turned = 0;
  readonly #space: CollisionSpace;
  readonly #stateOf: (id: number, tick: number) => EntityState | undefined;
  #seen: { deck: number; heading: number } | undefined;

  constructor(space: CollisionSpace, stateOf: (id: number, tick: number) => EntityState | undefined) {
    this.#space = space;
    this.#stateOf = stateOf;
  }

  /** How far a deck has turned since that tick. */
  turnSince(deck: number, viewTick: number): number {
    const [seen, latest] = [this.#headingAt(deck, viewTick), this.#headingAt(deck, Infinity)];
    return seen === undefined || latest === undefined ? 0 : turnBetween(seen, latest);
  }

  /** From where a rider is predicted to where they are to be drawn. */
  lagOf(deck: number, feet: Vec3, viewTick: number): Vec3 {
    const [drawn, latest] = [this.#stateOf(deck, viewTick), this.#stateOf(deck, Infinity)];
    return drawn && latest ? shiftWithDeck(feet, latest, drawn) : [0, 0, 0];
  }

  /** How far the player's deck has been seen to turn since the last call. */
  watch(deck: number, viewTick: number): number {
    const heading = this.#headingAt(deck, viewTick);
    const degrees = heading !== undefined && this.#seen?.deck === deck ? turnBetween(this.#seen.heading, heading) : 0;
    this.#seen = heading === undefined ? undefined : { deck, heading };
    this.turned += degrees;
    return degrees;
  }

  #headingAt(deck: number, tick: number): number | undefined {
    const state = this.#space.colliders.byKey.get(deck)?.isLevel === false ? undefined : this.#stateOf(deck, tick);
    return state && headingOf(state);
  }
}
