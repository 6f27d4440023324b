// Which of a rig's clips show, and how far along they are.
import { clamp, type PoseClip, type Rig } from '@portalspace/space';

/** A motion under way, and the one that it is taking over from. */
export interface Playback {
  /** One of its rig's motions, or a gait. `back` is walking backwards. */
  motion: string;
  seconds: number;
  before?: { motion: string; seconds: number };
  /** Shown in place of any motion. It is laid out as the rig's `rest` is. */
  pose?: Float32Array;
}

/** One motion fades into the next over this long. */
export const BLEND_SECONDS = 0.18;

/** Moves a playback on, starting a blend if the motion has changed. */
export function advancePlayback(playback: Playback, motion: string, elapsedSeconds: number): void {
  if (motion !== playback.motion) {
    // A motion that has hardly begun is not yet what shows, so the blend still starts from the one before it.
    if (!playback.before || playback.seconds > BLEND_SECONDS / 2) {
      playback.before = { motion: playback.motion, seconds: playback.seconds };
    }
    playback.motion = motion;
    playback.seconds = 0;
  }
  playback.seconds += elapsedSeconds;
  if (playback.before) playback.before.seconds += elapsedSeconds;
  if (playback.seconds >= BLEND_SECONDS) playback.before = undefined;
}

/** A gait is played no slower and no faster than this, and beyond it the feet slide. */
const [PACE_MIN, PACE_MAX] = [0.4, 2.2];
const CLIMB_SPEED = 2.2;

/** How fast to play a motion so that the feet keep to the ground, at a speed in the model's own metres a second. */
export function paceOf({ speeds }: Rig, motion: string, metersPerSecond: number): number {
  const drawnFor = speeds?.[motion] ?? 0;
  // One who rests on a ladder holds still, whatever the clip was drawn for.
  if (motion === 'climb') return Math.min(PACE_MAX, metersPerSecond / (drawnFor || CLIMB_SPEED));
  return drawnFor > 0 ? clamp(metersPerSecond / drawnFor, PACE_MIN, PACE_MAX) : 1;
}

/** How long to play a motion to show it once. The blend into the next one covers the end of it. */
export function playingSeconds({ motions }: Rig, motion: string): number {
  const whole = (motions[motion] ?? []).reduce((sum, { count, fps }) => sum + (fps > 0 ? count / fps : 0), 0);
  return Math.max(whole / 2, whole - BLEND_SECONDS);
}

/** The clips of a motion, or of the one that stands in for it where the rig lacks it. */
export function clipsFor({ motions }: Rig, motion: string): PoseClip[] | undefined {
  if (motion === 'tread') return motions.tread ?? motions.swim ?? motions.idle;
  if (motion === 'swim') return motions.swim ?? motions.tread ?? motions.walk ?? motions.run ?? motions.idle;
  if (motion === 'idle' || motion === 'air') return motions[motion] ?? motions.idle;
  return motions[motion === 'back' ? 'walk' : motion] ?? motions.walk ?? motions.run ?? motions.idle;
}
