import { AXIS_STEPS, Button, type ClientMessage, HEADING_STEPS_PER_DEGREE } from './messages.ts';

/** What a player wants for one tick. */
export interface Intent {
  forward: number;
  strafe: number;
  heading: number;
  /** Swims or flies down. */
  dive?: boolean;
  run: boolean;
  jump: boolean;
  /** 1 raises a fork, and −1 lowers it. */
  lift?: number;
}

export type PackedIntent = Pick<ClientMessage<'input'>, 'forward' | 'strafe' | 'heading' | 'buttons'>;

const FULL_TURN = 360 * HEADING_STEPS_PER_DEGREE;

/** Adding zero turns −0 into the 0 that the other side will decode. */
const packAxis = (value: number): number => Math.round(Math.min(1, Math.max(-1, value)) * AXIS_STEPS) + 0;

/** Rounds and clamps finite numbers into what an input message carries. */
export function packIntent({ forward, strafe, heading, run, jump, dive, lift = 0 }: Intent): PackedIntent {
  return {
    forward: packAxis(forward),
    strafe: packAxis(strafe),
    heading: (Math.round((heading % 360) * HEADING_STEPS_PER_DEGREE) + FULL_TURN) % FULL_TURN,
    buttons:
      (run ? Button.run : 0) |
      (jump ? Button.jump : 0) |
      (dive ? Button.dive : 0) |
      (lift > 0 ? Button.raise : lift < 0 ? Button.lower : 0),
  };
}

export function unpackIntent({ forward, strafe, heading, buttons }: PackedIntent): Intent {
  const intent: Intent = {
    forward: forward / AXIS_STEPS,
    strafe: strafe / AXIS_STEPS,
    heading: heading / HEADING_STEPS_PER_DEGREE,
    run: (buttons & Button.run) !== 0,
    jump: (buttons & Button.jump) !== 0,
  };
  if (buttons & Button.dive) intent.dive = true;
  if (buttons & (Button.raise | Button.lower)) intent.lift = buttons & Button.raise ? 1 : -1;
  return intent;
}

/** Fills in what a caller of `setInput` left out. Throws for a number that is not finite, which is the caller's bug. */
export function completeIntent(given: Partial<Intent>, currentHeading: number): Intent {
  const { forward = 0, strafe = 0, heading = currentHeading, run = false, jump = false, lift = 0 } = given;
  for (const [name, value] of Object.entries({ forward, strafe, heading, lift })) {
    if (!Number.isFinite(value))
      throw new RangeError(`setInput: ${name} must be a finite number, not ${String(value)}`);
  }
  return { forward, strafe, heading, run, jump, ...(given.dive && { dive: true }), ...(lift !== 0 && { lift }) };
}
