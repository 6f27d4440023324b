import { clamp } from '@portalspace/space';

/** What the player is holding, whatever the device. Each axis runs from −1 to 1. */
export interface Intent {
  forward: number;
  /** Positive is to the right, as for `turn`. */
  strafe: number;
  turn: number;
  /** Up is a jump, for an avatar. */
  rise: number;
  /** For a forklift's fork. */
  lift: number;
  fast: boolean;
}

export const AT_REST: Readonly<Intent> = { forward: 0, strafe: 0, turn: 0, rise: 0, lift: 0, fast: false };

export type Device = 'keyboard' | 'touch' | 'gamepad';

/** Actions that last while they are held. */
export type Motion =
  | 'forward'
  | 'back'
  | 'left'
  | 'right'
  | 'turnLeft'
  | 'turnRight'
  | 'up'
  | 'down'
  | 'fast'
  | 'raise'
  | 'lower';

/** Actions that happen once. */
export type Command =
  | 'use'
  | 'fly'
  | 'faster'
  | 'slower'
  | 'orbit'
  | 'map'
  | 'character'
  | 'build'
  | 'inspect'
  | 'chat'
  | 'slashCommand'
  | 'help'
  | 'settings'
  | 'stats'
  | 'escape';

/** A stick at rest is never quite in the middle. */
const STICK_DEAD_ZONE = 0.18;
/** Pushed this far, a stick runs. */
const STICK_RUN = 0.9;

export function intentOf(held: ReadonlySet<string>): Intent {
  const axis = (positive: Motion, negative: Motion): number => Number(held.has(positive)) - Number(held.has(negative));
  return {
    forward: axis('forward', 'back'),
    strafe: axis('right', 'left'),
    turn: axis('turnRight', 'turnLeft'),
    rise: axis('up', 'down'),
    lift: axis('raise', 'lower'),
    fast: held.has('fast'),
  };
}

/** For a stick on the screen or on a gamepad. Each axis runs from −1 to 1. */
export function intentOfStick(right: number, down: number): Pick<Intent, 'forward' | 'strafe' | 'fast'> {
  const tilt = Math.hypot(right, down);
  if (tilt <= STICK_DEAD_ZONE) return { forward: 0, strafe: 0, fast: false };
  const gain = Math.min(1, (tilt - STICK_DEAD_ZONE) / (STICK_RUN - STICK_DEAD_ZONE)) / tilt;
  return { forward: -down * gain, strafe: right * gain, fast: tilt >= STICK_RUN };
}

export function combineIntents(intents: Intent[]): Intent {
  const sum = (axis: Exclude<keyof Intent, 'fast'>): number =>
    clamp(
      intents.reduce((total, intent) => total + intent[axis], 0),
      -1,
      1,
    );
  const fast = intents.some((intent) => intent.fast);
  return {
    forward: sum('forward'),
    strafe: sum('strafe'),
    turn: sum('turn'),
    rise: sum('rise'),
    lift: sum('lift'),
    fast,
  };
}
