// Which of a rig's clips show, and how far along they are.
import { clamp, type PoseClip, type Rig } from '@portalspace/space';

/** One motion's share in a pose. */
export interface Play {
  /** Played in order, and the last repeats. Without any, the rig is at rest. */
  clips: readonly PoseClip[] | undefined;
  seconds: number;
  weight: number;
  isReversed: boolean;
  /** The travel of its root is left out, since the entity itself moves. */
  isInPlace: boolean;
}

/** Plays whose weights add up to 1, laid over those of the layers before. */
export interface PoseLayer {
  plays: Play[];
  weight: number;
  /** 1 for each part that it moves. Without one it moves all. */
  mask: Uint8Array | undefined;
  /** It adds how its plays differ from their first poses, or from the first pose of these clips. */
  additive: boolean | readonly PoseClip[];
}

/** How far a figure has turned to look at something. */
export interface Gaze {
  /** Degrees to its right, and upwards. */
  yaw: number;
  pitch: number;
  /** The compass heading of its front, in its model's space. */
  front: number;
  /** Parents first. Each has the share of the turn that is complete once it has turned. */
  bones: readonly { part: number; share: number }[];
}

/** What a figure shows at one moment. A motion and its seconds are enough. */
export interface Playback {
  /** One of its rig's motions. With `layers`, it is the chief one of those that move the whole figure. */
  motion: string;
  seconds: number;
  /** How far along that motion was a step ago. */
  fromSeconds?: number;
  /** Lowest first. They are shown in place of the motion. */
  layers?: PoseLayer[];
  gaze?: Gaze;
  /** Changes whenever the layers or the gaze do, so that a pose can be kept until then. */
  revision?: number;
  /** Shown in place of any motion. It is laid out as the rig's `rest` is. */
  pose?: Float32Array;
}

/** One motion fades into the next over this long, unless a transition says otherwise. */
export const BLEND_SECONDS = 0.18;

/** A gait is played no slower and no faster than this, and beyond it the feet slide. */
export const [PACE_MIN, PACE_MAX] = [0.4, 2.2];
const CLIMB_SPEED = 2.2;

/** How fast to play a motion so that the feet keep to the ground, at a speed in the model's own metres a second. */
export function paceOf({ speeds }: Rig, motion: string, metersPerSecond: number): number {
  const drawnFor = speeds?.[motion] ?? 0;
  // One who rests on a ladder holds still, whatever the clip was drawn for.
  if (motion === 'climb') return Math.min(PACE_MAX, metersPerSecond / (drawnFor || CLIMB_SPEED));
  return drawnFor > 0 ? clamp(metersPerSecond / drawnFor, PACE_MIN, PACE_MAX) : 1;
}

/** How long it takes to play each of them once. */
export const secondsOf = (clips: readonly PoseClip[] = []): number =>
  clips.reduce((sum, { count, fps }) => sum + (fps > 0 ? count / fps : 0), 0);

/** Any rig can play these, if only by a motion that stands in. */
export const GAIT_MOTIONS: readonly string[] = ['idle', 'walk', 'run', 'air', 'swim', 'tread', 'climb'];

/** The clips of a motion, or of the one that stands in for it where the rig lacks it. */
export function clipsFor({ motions }: Rig, motion: string): PoseClip[] | undefined {
  if (motion === 'tread') return motions.tread ?? motions.swim ?? motions.idle;
  if (motion === 'swim') return motions.swim ?? motions.tread ?? motions.walk ?? motions.run ?? motions.idle;
  if (motion === 'idle' || motion === 'air') return motions[motion] ?? motions.idle;
  return motions[motion] ?? motions.walk ?? motions.run ?? motions.idle;
}
