// Decides what a figure plays: a motion that was asked for once, else its lasting motion, else its gait.
import type { Rig } from '@portalspace/space';
import { advancePlayback, paceOf, type Playback, playingSeconds } from './playback.ts';

/** A motion that plays once is dropped if it takes longer than this to load. */
const PATIENCE_SECONDS = 1;
/** A lasting motion that began before we saw it is this far along: the door is open already. */
const LONG_AGO_SECONDS = 60;

/** One figure's state, as plain data. It starts as `{}`. */
export interface Animator {
  /** Absent while it has no rig. */
  playback?: Playback;
  /** As of the last step. */
  lasting?: string;
  /** A motion that plays once, or is waiting to. */
  oneShot?: { motion: string; untilSeconds: number; started: boolean };
}

export interface AnimatorInput {
  /** Figures with different seeds start at different moments, so that a crowd does not breathe in step. */
  seed: number;
  /** Absent while its model is loading. */
  rig: Rig | undefined;
  /** Whether the rig has a motion yet. */
  canPlay(motion: string): boolean;
  gait: string;
  /** Over the ground, in the model's own metres a second. */
  speed: number;
  /** Plays in place of the gait. */
  lasting: string | undefined;
  /** Asked for since the last step, to play once. */
  requested: string | undefined;
  /** Any steady clock, and how far it has moved since the last step. */
  seconds: number;
  elapsedSeconds: number;
}

export function stepAnimator(animator: Animator, input: AnimatorInput): void {
  const { rig, canPlay, gait, requested, seconds } = input;
  const wasInterrupted = animator.oneShot?.started === true && animator.lasting === input.lasting;
  animator.lasting = input.lasting;
  if (requested !== undefined) {
    animator.oneShot = { motion: requested, untilSeconds: seconds + PATIENCE_SECONDS, started: false };
  } else if (animator.oneShot && seconds >= animator.oneShot.untilSeconds) animator.oneShot = undefined;
  if (!rig) {
    animator.playback = undefined;
    return;
  }

  const { oneShot } = animator;
  const lasting = input.lasting && canPlay(input.lasting) ? input.lasting : undefined;
  const playback = (animator.playback ??= {
    motion: lasting ?? gait,
    seconds: LONG_AGO_SECONDS + (input.seed % 97) / 7,
  });
  if (oneShot && !oneShot.started && canPlay(oneShot.motion)) {
    oneShot.started = true;
    oneShot.untilSeconds = seconds + playingSeconds(rig, oneShot.motion);
    // From its start, even if it was playing already.
    playback.before = { motion: playback.motion, seconds: playback.seconds };
    playback.motion = oneShot.motion;
    playback.seconds = 0;
    return;
  }
  // A lasting motion that was interrupted goes on, and does not begin again: the door stays open.
  const resumes = wasInterrupted && lasting !== undefined && !oneShot?.started && playback.motion !== lasting;
  const motion = oneShot?.started ? oneShot.motion : (lasting ?? gait);
  advancePlayback(playback, motion, input.elapsedSeconds * (motion === gait ? paceOf(rig, gait, input.speed) : 1));
  if (resumes) playback.seconds = LONG_AGO_SECONDS;
}
