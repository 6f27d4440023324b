// One visit to a state: how far along its clips are, and how they share the pose.
import { clamp, cosDegrees, type PoseClip, sinDegrees } from '@portalspace/space';
import { type BlendPoint, shareOut } from './blend-space.ts';
import { clipsFor, GAIT_MOTIONS, PACE_MAX, PACE_MIN, paceOf, type Play, secondsOf } from './playback.ts';
import { numberOf, type Senses } from './senses.ts';
import { drawnSpeedOf, leadOf, travelSpeedOf } from './strides.ts';
import type { State } from './tree.ts';

/** A blend or a layer follows a change in its parameter over about this long. */
const EASING_SECONDS = 0.1;
/** A weight that is this near to its goal is there, so that a clip that no longer shows is no longer sampled. */
const WEIGHT_STEP = 0.01;
/** The mover's paces, for a rig that does not know its own. */
const USUAL_SPEEDS: Partial<Record<string, number>> = { idle: 0, walk: 3.12, run: 7 };

export function eased(weight: number, goal: number, elapsedSeconds: number): number {
  const next = weight + (goal - weight) * Math.min(1, elapsedSeconds / EASING_SECONDS);
  return Math.abs(goal - next) < WEIGHT_STEP ? goal : next;
}

export interface Member extends Play, BlendPoint {
  motion: string;
  /** Its `share`, eased. */
  easedShare: number;
  /** In seconds. A pose that is held counts as one. */
  length: number;
  rate: number;
  /** It holds its pose from this many seconds on. */
  lastSeconds: number;
  /** How far it has played, in lengths, and how far it had a step ago. */
  progress: number;
  fromProgress: number;
  /** Where in its cycle it is when the blend is at 0. */
  lead: number;
  /** In a blend by speed: it stands still and keeps its own time, or covers so many metres in a cycle. */
  isStill: boolean;
  strideRight: number;
  strideAhead: number;
}

export const isPlayable = ({ now }: Senses, motion: string): boolean =>
  GAIT_MOTIONS.includes(motion) || now.canPlay(motion);

/** A file's clip is followed by its last pose, unless it ends as it began. */
const withoutHold = (clips: PoseClip[]): PoseClip[] =>
  clips.length > 1 && clips.at(-1)!.fps === 0 ? clips.slice(0, -1) : clips;

function createMember(
  { rig }: Senses,
  { axes, loop, isPaced }: State,
  given: State['clips'][0],
  isInPlace: boolean,
): Member {
  const { clip: motion, at, rate } = given;
  const found = clipsFor(rig, motion);
  const clips = found && loop ? withoutHold(found) : found;
  const seconds = secondsOf(clips);
  const { fps = 0 } = clips?.at(-1) ?? {};
  const isBySpeed = axes[0] === 'speed';
  const drawnSpeed = isBySpeed && clips && motion !== 'idle' ? drawnSpeedOf(rig, clips[0]) : undefined;
  const [x = 0, y = 0] = axes[0] === 'direction' ? [1, at![0]] : (at ?? [drawnSpeed ?? USUAL_SPEEDS[motion]]);
  const stride = isBySpeed ? (drawnSpeed ?? at?.[0] ?? 0) * seconds : 0;
  const heading = axes[1] === 'direction' ? y : 0;
  const walks = clips !== undefined && x !== 0 && (isBySpeed || axes.includes('direction'));
  const isGait = clips !== undefined && (walks || (isPaced && (motion === 'walk' || motion === 'run')));
  const lead = walks && loop ? leadOf(rig, clips[0]) : 0;
  return {
    motion,
    clips,
    seconds: 0,
    weight: 0,
    isReversed: rate < 0,
    isInPlace: isInPlace || (isGait && travelSpeedOf(clips[0]) !== undefined),
    x,
    y,
    share: 1,
    easedShare: 1,
    length: seconds || 1,
    rate: Math.abs(rate),
    lastSeconds: loop === false && fps > 0 ? seconds - 1 / fps : Infinity,
    progress: 0,
    fromProgress: 0,
    lead: rate < 0 && lead > 0 ? 1 - lead : lead,
    isStill: isBySpeed && x === 0,
    strideRight: stride * sinDegrees(heading),
    strideAhead: stride * cosDegrees(heading),
  };
}

export class StateRun {
  readonly state: State;
  /** Those of its clips that the rig has. */
  readonly members: readonly Member[];
  /** Its share of its layer. */
  weight = 0;
  /** How many times it has played. */
  progress = 0;
  /** A state that has been cut short has no more events. */
  isHeard = true;
  #seconds = 0;
  #hasStepped = false;

  constructor(senses: Senses, state: State, isInPlace = false) {
    this.state = state;
    this.members = state.clips
      .filter(({ clip }) => isPlayable(senses, clip))
      .map((clip) => createMember(senses, state, clip, isInPlace));
  }

  /** The member that shows most. */
  get chief(): Member | undefined {
    let chief = this.members[0];
    for (const member of this.members) if (member.easedShare > chief.easedShare) chief = member;
    return chief;
  }

  /** Goes on from where another has come to. */
  takeOver({ weight, progress }: StateRun): this {
    this.weight = weight;
    this.progress = progress;
    this.#seconds = progress * (this.members[0]?.length ?? 1);
    return this;
  }

  /** As if it had begun so long ago. */
  skip(seconds: number): this {
    this.#seconds = seconds;
    this.progress = seconds / (this.members[0]?.length ?? 1);
    return this;
  }

  advance(senses: Senses, elapsedSeconds: number): void {
    const { axes, pace } = this.state;
    if (axes.length > 0) this.#share(senses, this.#hasStepped ? elapsedSeconds : Infinity);
    this.#hasStepped = true;
    const seconds = pace === undefined ? elapsedSeconds : elapsedSeconds * Math.max(0, numberOf(senses, pace));
    const fromProgress = this.progress;
    const fromSeconds = this.#seconds;
    this.#seconds += seconds;
    this.progress += seconds * (axes.length > 0 ? this.#blendedFrequency(senses) : this.#frequency(senses));
    for (const member of this.members) {
      const { isStill, rate, length, lead } = member;
      member.fromProgress = isStill ? (fromSeconds * rate) / length : fromProgress + lead;
      member.progress = isStill ? (this.#seconds * rate) / length : this.progress + lead;
      member.seconds = Math.min(member.lastSeconds, member.progress * length);
    }
  }

  /** Adds the events that its chief clip has passed in the last step. */
  listEvents({ tree, events }: Senses): void {
    const { chief } = this;
    const listed = this.isHeard && chief && tree.events.get(chief.motion);
    if (!listed) return;
    const { clips, lastSeconds, isReversed, fromProgress, progress } = chief;
    const repeats = lastSeconds === Infinity && clips?.at(-1)!.fps !== 0;
    for (const event of listed) {
      const first = isReversed ? 1 - event.at : event.at;
      const next = repeats ? first + Math.max(0, Math.ceil(fromProgress - first)) : first;
      if (next >= fromProgress && next < progress) events.push(event);
    }
  }

  #share(senses: Senses, elapsedSeconds: number): void {
    const { axes } = this.state;
    const first = numberOf(senses, axes[0]);
    if (axes[0] === 'direction') shareOut(this.members, 1, first, true);
    else shareOut(this.members, first, axes.length > 1 ? numberOf(senses, axes[1]) : 0, axes[1] === 'direction');
    let sum = 0;
    for (const member of this.members)
      sum += member.easedShare = eased(member.easedShare, member.share, elapsedSeconds);
    for (const member of this.members) member.easedShare /= sum;
  }

  /** In lengths a second. */
  #frequency({ rig, now }: Senses): number {
    if (this.members.length === 0) return 1;
    const { motion, rate, length } = this.members[0];
    return (rate * (this.state.isPaced ? paceOf(rig, motion, now.speed) : 1)) / length;
  }

  /** The clips of a blend keep in step. In one by speed, they take as many strides as cover the ground. */
  #blendedFrequency({ now }: Senses): number {
    let shares = 0;
    let frequency = 0;
    let right = 0;
    let ahead = 0;
    for (const { isStill, easedShare, rate, length, strideRight, strideAhead } of this.members) {
      if (isStill) continue;
      shares += easedShare;
      frequency += (easedShare * rate) / length;
      right += easedShare * strideRight;
      ahead += easedShare * strideAhead;
    }
    if (shares === 0) return 1 / (this.chief?.length ?? 1);
    const natural = frequency / shares;
    const stride = Math.sqrt(right * right + ahead * ahead);
    return stride > 0 ? clamp(now.speed / stride, PACE_MIN * natural, PACE_MAX * natural) : natural;
  }
}
