// Decides what a figure shows, by running its tree. It reads no clock and keeps nothing but the animator, so a page,
// the server and a preview all run the same.
import type { Rig, Vec3 } from '@portalspace/space';
import { turnGaze } from './looking.ts';
import type { Playback } from './playback.ts';
import type { Situation } from './senses.ts';
import { type ClipEvent, DEFAULT_TREE, type Tree } from './tree.ts';
import { TreeRun } from './tree-run.ts';

/** A motion that plays once, or a trigger, is dropped if the model takes longer than this to load. */
const PATIENCE_SECONDS = 1;
/** A lasting motion that began before we saw it is this far along: the door is open already. */
const LONG_AGO_SECONDS = 60;

/** One figure's state. It starts as `{}`. */
export interface Animator {
  /** Absent while it has no rig. It stays the same object from step to step. */
  playback?: Playback;
  /** Those that the last step has passed. The list is reused. */
  events?: readonly ClipEvent[];
  run?: TreeRun;
  /** A motion that is waiting to play once. */
  request?: { motion: string; isInPlace: boolean; untilSeconds: number };
  /** How often each trigger had been fired, as of the last step that had a rig. */
  firings?: Map<string, number>;
  /** When it began to wait for its rig. */
  waitingSince?: number;
}

export interface AnimatorInput extends Situation {
  /** Figures with different seeds start at different moments, so that a crowd does not breathe in step. */
  seed: number;
  /** Absent while its model is loading. */
  rig: Rig | undefined;
  /** Without one it has the default tree. If it changes, each layer stays in the state of the same name. */
  tree?: Tree;
  /** Asked for since the last step, to play once. */
  requested: string | undefined;
  /** The entity moves as the root of that motion does, so the figure stays on its spot. */
  hasRootMotion?: boolean;
  /** What it looks at, in its model's space, and the compass heading of its front there. */
  target?: Vec3;
  front?: number;
  /** Any steady clock. */
  seconds: number;
}

function listFired(animator: Animator, { senses }: TreeRun, { parameters }: AnimatorInput, isLate: boolean): void {
  if (senses.fired.length > 0) senses.fired.length = 0;
  for (const name of senses.tree.triggers) {
    const count = Number(parameters?.[name]) || 0;
    const firings = (animator.firings ??= new Map());
    if (count > (firings.get(name) ?? 0) && !isLate) senses.fired.push(name);
    firings.set(name, count);
  }
}

export function stepAnimator(animator: Animator, input: AnimatorInput): void {
  const { rig, tree = DEFAULT_TREE, requested, seconds } = input;
  if (requested !== undefined) {
    const isInPlace = input.hasRootMotion === true;
    animator.request = { motion: requested, isInPlace, untilSeconds: seconds + PATIENCE_SECONDS };
  } else if (animator.request && seconds >= animator.request.untilSeconds) animator.request = undefined;
  if (!rig) {
    animator.playback = animator.events = animator.run = undefined;
    animator.waitingSince ??= seconds;
    return;
  }

  let { run } = animator;
  if (run?.senses.rig !== rig || run.senses.tree !== tree)
    run = animator.run = new TreeRun(rig, tree, input, LONG_AGO_SECONDS + (input.seed % 97) / 7, run);
  const { senses } = run;
  senses.now = input;
  listFired(animator, run, input, seconds - (animator.waitingSince ?? seconds) > PATIENCE_SECONDS);
  animator.waitingSince = undefined;
  if (senses.events.length > 0) senses.events.length = 0;
  animator.events = senses.events;
  run.advance();
  const { request } = animator;
  if (request && input.canPlay(request.motion)) {
    run.playOnce(request.motion, request.isInPlace);
    animator.request = undefined;
  }

  const playback = (animator.playback ??= {
    motion: '',
    seconds: 0,
    fromSeconds: 0,
    layers: [],
    gaze: undefined,
    revision: 0,
  });
  run.show(playback);
  playback.gaze = turnGaze(playback.gaze, senses, input.lasting === 'dead' ? undefined : input.target, input.front);
  playback.revision!++;
}
