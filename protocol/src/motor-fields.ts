import { bool, type Field, float } from './fields.ts';

// What a motor keeps from one tick to the next, besides its position. The motor's state, the `self` message, the
// reconciling of a prediction and the simulation's hash all follow from these rows.

export interface MotorField<Value> {
  readonly wire: Field<Value>;
  readonly initial: Value;
  /** The game chooses it and the motor only reads it, so it outlasts a teleport. */
  readonly isSetting: boolean;
}

export type MotorFields = Record<string, MotorField<number> | MotorField<boolean>>;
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

const metresPerSecond = float(-1e9, 1e9);

/** In the order in which they are sent, so a new row goes last. */
export const walkerFields = {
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

/** The rows as a message's fields. `fixed` keeps its place after the first `count`, however many rows are added. */
export function wireFieldsOf<Rows extends MotorFields, Fixed extends object>(
  rows: Rows,
  count: number,
  fixed: Fixed,
): { [Name in keyof Rows]: Rows[Name]['wire'] } & Fixed {
  const fields = Object.entries(rows).map(([name, { wire }]) => [name, wire]);
  return Object.fromEntries(fields.toSpliced(count, 0, ...Object.entries(fixed)));
}
