import type { MotorFields, MotorSettings, MotorValues } from '@portalspace/protocol';
import type { Position } from '@portalspace/space';
import type { Gait, MoveInput } from './body.ts';
import type { CollisionSpace } from './space.ts';

/** A motor's whole state as plain data, in the order of its fields. It is what the server sends, and what it hashes. */
export type SavedMotor<Fields extends MotorFields> = Position & MotorValues<Fields>;

/**
 * A way of moving. The simulation and a client's prediction run the same one: restoring what the other side saved, and
 * stepping it with the same inputs, gives the same bits.
 */
export interface Motor<State extends Position, Fields extends MotorFields> {
  readonly fields: Fields;
  /** Advances the state by one tick. */
  step(state: State, input: MoveInput, space: CollisionSpace): void;
  /** How it looks after a step with this input. */
  gaitOf(state: State, input: MoveInput): Gait;
  save(state: State): SavedMotor<Fields>;
  /** Anything else in `saved`, such as the rest of a message, is left out. A field that it lacks starts afresh. */
  restore(saved: Position & Partial<MotorValues<Fields>>): State;
}

/** Just those of the values that are the motor's settings. */
export function settingsOf<Fields extends MotorFields>(
  { fields }: { fields: Fields },
  values: MotorSettings<Fields>,
): MotorSettings<Fields> {
  return Object.fromEntries(
    Object.entries(values).filter(([name]) => fields[name]?.isSetting),
  ) as MotorSettings<Fields>;
}
