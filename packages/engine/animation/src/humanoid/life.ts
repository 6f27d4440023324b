// What a figure does after it has been posed: its eyes, its constraints, its springs and its face.
import { type PartFrame, POSE_FLOATS, type Rig } from '@portalspace/space';
import type { Playback } from '../playback.ts';
import { samplePose } from '../sampling.ts';
import { applyConstraints } from './constraints.ts';
import { blinkAt, morphWeightsOf } from './expressions.ts';
import { turnEyes } from './gaze.ts';
import { type Springs, stepSprings } from './springs.ts';

/** One figure's state. It starts as `{}`. */
export interface Life {
  /** What the rest was made for. */
  rest?: Rig['rest'];
  pose?: Float32Array;
  springs?: Springs;
  /** A far figure's face changes only when its playback does. */
  far?: { revision: number; morphs?: Float32Array };
  asked?: Map<string, { weight: number; share: number }>;
}

export interface LifeInput {
  seed: number;
  rig: Rig;
  playback: Playback;
  /** The `expressions` trait. */
  expressions?: readonly { name: string; weight: number }[];
  /** Where the model is in the world. */
  place: PartFrame;
  /** Otherwise nobody would see it blink or swing, and it does neither. */
  isNear: boolean;
  isDead: boolean;
  seconds: number;
  elapsedSeconds: number;
}

/** An expression that is set, changed or taken away gets there in this long. */
const EASE_SECONDS = 0.15;
/** The head makes the whole turn to what it looks at, and the eyes act as if this share were still to come. */
const EYES_LEAD = 0.5;
/** Springs move on by at least this much, also while the clock stands still. */
const MOMENT_SECONDS = 0.001;

export const hasLife = ({ morphTargets, springs, constraints, gaze }: Rig): boolean =>
  (morphTargets ?? springs ?? constraints ?? gaze) !== undefined;

function ease(life: Life, { expressions = [], elapsedSeconds }: LifeInput): NonNullable<Life['asked']> {
  const wanted = new Map(expressions.map(({ name, weight }) => [name, weight]));
  const most = life.asked ? elapsedSeconds / EASE_SECONDS : 1;
  const asked = (life.asked ??= new Map<string, { weight: number; share: number }>());
  const towards = (from: number, to: number): number =>
    Math.abs(to - from) <= most ? to : from + Math.sign(to - from) * most;
  for (const [name, weight] of wanted) if (!asked.has(name)) asked.set(name, { weight, share: 0 });
  for (const [name, entry] of asked) {
    const isWanted = wanted.has(name);
    entry.share = towards(entry.share, Number(isWanted));
    if (isWanted) entry.weight = towards(entry.weight, wanted.get(name)!);
    else if (entry.share === 0) asked.delete(name);
  }
  return asked;
}

const partLists = new WeakMap<Rig['rest'], Record<'all' | 'dials', number[]>>();
let sampled = new Float64Array();

function sample(rig: Rig, playback: Playback, which: 'all' | 'dials'): Float64Array {
  const { rest, parents = [] } = rig;
  if (!partLists.has(rest)) {
    const all = Array.from({ length: rest.length / POSE_FLOATS }, (_, part) => part);
    partLists.set(rest, { all, dials: all.slice(parents.length + 1) });
  }
  if (sampled.length < rest.length) sampled = new Float64Array(rest.length);
  samplePose(sampled, rig, playback, partLists.get(rest)![which]);
  return sampled.subarray(0, rest.length);
}

/** What to draw the figure with: its playback, and what to add to its morph targets' weights. */
export function stepLife(life: Life, input: LifeInput): { playback: Playback; morphs?: Float32Array } {
  const { rig, playback, isNear, isDead, elapsedSeconds } = input;
  const { gaze, revision } = playback;
  const glance = gaze && { right: EYES_LEAD * gaze.yaw, up: EYES_LEAD * gaze.pitch };
  if (life.rest !== rig.rest)
    Object.assign(life, { rest: rig.rest, pose: undefined, springs: undefined, far: undefined });
  const isStill = !isNear && !input.expressions && life.asked?.size === 0 && revision !== undefined;
  if (isStill && life.far?.revision === revision) return { playback, morphs: life.far.morphs };
  const movesBones = isNear && (rig.springs ?? rig.constraints ?? (glance && rig.gaze)) !== undefined;
  const pose = sample(rig, playback, movesBones ? 'all' : 'dials');
  const asked = ease(life, input);
  const reflexes = new Map<string, number>();
  const winks = asked.has('blink') || asked.has('blinkLeft') || asked.has('blinkRight');
  if (isNear && !winks) reflexes.set('blink', isDead ? 1 : blinkAt(input.seconds, input.seed));
  if (movesBones && glance) turnEyes(rig, glance, pose, reflexes);
  const morphs = morphWeightsOf(rig, { pose, asked, reflexes });
  life.far = isStill ? { revision, morphs } : undefined;
  if (!movesBones) {
    life.springs = undefined;
    return { playback, morphs };
  }
  life.pose ??= new Float32Array(pose.length);
  life.pose.set(pose);
  for (let at = 0; at < pose.length; at += POSE_FLOATS) {
    // A blend leaves a rotation a little short of unit length.
    const squared =
      pose[at + 3] * pose[at + 3] +
      pose[at + 4] * pose[at + 4] +
      pose[at + 5] * pose[at + 5] +
      pose[at + 6] * pose[at + 6];
    for (let i = 3; i < 7; i++) life.pose[at + i] /= Math.sqrt(squared) || 1;
  }
  applyConstraints(rig, life.pose);
  stepSprings(rig, life.pose, (life.springs ??= {}), input.place, Math.max(MOMENT_SECONDS, elapsedSeconds));
  return { playback: { motion: playback.motion, seconds: playback.seconds, pose: life.pose }, morphs };
}
