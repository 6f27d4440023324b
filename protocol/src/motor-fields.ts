import { bool, type Field, float, int, list, object, optional, uint32, type Values } from './fields.ts';

// What a motor keeps from one tick to the next, besides its position. The motor's state, the `self` message, the
// reconciling of a prediction and the simulation's hash all follow from these rows.

export interface MotorField<Value> {
  readonly wire: Field<Value>;
  readonly initial: Value;
  /** The game chooses it and the motor only reads it, so it outlasts a teleport. */
  readonly isSetting: boolean;
}

export type MotorFields = Record<
  string,
  MotorField<number> | MotorField<boolean> | MotorField<RootMotion[] | undefined>
>;
export type MotorValues<Rows extends MotorFields> = { -readonly [Name in keyof Rows]: Rows[Name]['initial'] };
export type MotorSettings<Rows extends MotorFields> = {
  -readonly [Name in keyof Rows as Rows[Name]['isSetting'] extends true ? Name : never]: Rows[Name]['initial'];
};

function variable<Value>(wire: Field<Value>, initial: Value): MotorField<Value> {
  return { wire, initial, isSetting: false };
}

function setting<Value>(wire: Field<Value>, initial: Value): MotorField<Value> & { isSetting: true } {
  return { wire, initial, isSetting: true };
}

const metres = float(-1e9, 1e9);
const metresPerSecond = float(-1e9, 1e9);

/** A minute. A longer clip cannot move an entity. */
export const ROOT_STEPS_MAX = 1800;
/** In millimetres, which is 100 m/s. */
export const ROOT_STEP_MAX = 3333;
/** The longest that a root motion waits for its player's client to hear of it. */
export const ROOT_WAIT_TICKS_MAX = 30;

const rootMotionFields = {
  /** For each tick, the millimetres to the right, ahead and upwards. */
  steps: list(int(-ROOT_STEP_MAX, ROOT_STEP_MAX), 3 * ROOT_STEPS_MAX),
  /** How many of them have been taken. While it is negative, so many ordinary steps come first. */
  taken: int(-ROOT_WAIT_TICKS_MAX, ROOT_STEPS_MAX),
  /** That of the input at its first step. */
  heading: float(-1e9, 1e9),
  /** The millimetres upwards so far. */
  height: int(-1e9, 1e9),
  /** The metres east and north by which it has been held back while off the ground. */
  owedX: metres,
  owedY: metres,
};

/** The way that a clip's root takes a body. */
export type RootMotion = Values<typeof rootMotionFields>;

const firstWalkerFields = {
  vx: variable(metresPerSecond, 0),
  vy: variable(metresPerSecond, 0),
  vz: variable(metresPerSecond, 0),
  /** A new body has yet to find out whether it stands on anything. Its first step does. */
  grounded: variable(bool, false),
  /** Multiplies the pace. */
  speed: setting(float(0, 1e3), 1),
  /** Stays where it is, even in the air. */
  frozen: setting(bool, false),
  /** Has no weight: it rises while `jump` is held, sinks while it backs away, and otherwise keeps its height. */
  flying: setting(bool, false),
} satisfies MotorFields;

/** A `self` message may leave these out. A new row goes last. */
const laterWalkerFields = {
  /** How high it jumps at normal gravity, in metres. */
  jump: setting(float(0, 1e3), 1.1),
  /** Multiplies its weight. */
  gravity: setting(float(0, 1e3), 1),
  /** The part of the velocity that came from a push or a platform, and that the keys do not undo. */
  driftX: variable(metresPerSecond, 0),
  driftY: variable(metresPerSecond, 0),
  /** Only a flying body has this. Any other keeps all of its `vz`. */
  driftZ: variable(metresPerSecond, 0),
  /** The solid entity that it stands or climbs on, or 0. */
  deck: variable(uint32, 0),
  /** Where its waist is, in that entity's own frame, and the heading that the entity had then. */
  deckX: variable(metres, 0),
  deckY: variable(metres, 0),
  deckZ: variable(metres, 0),
  deckHeading: variable(float(0, 360), 0),
  /** That entity's recent velocity, which the body keeps if it leaves through the air. */
  rideX: variable(metresPerSecond, 0),
  rideY: variable(metresPerSecond, 0),
  rideZ: variable(metresPerSecond, 0),
  swimming: variable(bool, false),
  /** On a ladder, or on its way out of the water. */
  climbing: variable(bool, false),
  /** The heading of what it climbs. */
  grip: variable(float(-360, 360), 0),
  /** How much further it has to pull itself up to be out of the water. */
  haul: variable(metres, 0),
  /** The one that it is on, and those that wait to replace it. A change makes a new list. */
  rootMotions: variable<RootMotion[] | undefined>(
    list(object(rootMotionFields), ROOT_WAIT_TICKS_MAX + 2) as never,
    undefined,
  ),
} satisfies MotorFields;

/** In the order in which they are sent. */
export const walkerFields = { ...firstWalkerFields, ...laterWalkerFields };

type WireFields<Rows extends MotorFields, Absent> = { [Name in keyof Rows]: Field<Rows[Name]['initial'] | Absent> };

const wireFieldsOf = (rows: MotorFields, wrap: (wire: Field<unknown>) => Field<unknown>): unknown =>
  Object.fromEntries(Object.entries(rows).map(([name, { wire }]) => [name, wrap(wire)]));

/** The rows as a message's fields. One of the `later` that is absent has its initial value. */
export const walkerWireFields = {
  first: wireFieldsOf(firstWalkerFields, (wire) => wire) as WireFields<typeof firstWalkerFields, never>,
  later: wireFieldsOf(laterWalkerFields, optional) as WireFields<typeof laterWalkerFields, undefined>,
};
