// Lays a playback's layers over one another. Each part stays in its parent's space, where poses can be mixed part by part.
import { POSE_FLOATS, type Rig } from '@portalspace/space';
import { descentOf, lineageOf } from './anatomy.ts';
import { addFrame, addPlay, clearFrames, sumFrames } from './frames.ts';
import { applyGaze } from './looking.ts';
import { clipsFor, type Play, type Playback, type PoseLayer } from './playback.ts';
import { multiplyTurns, normalizeTurn, SCALE, TURN, turnVector } from './turns.ts';

/** Room for one rig at a time: the pose so far, a layer's, and the one that an additive layer differs from. */
let [mixed, laid, reference] = [new Float64Array(), new Float64Array(), new Float64Array()];
const single: Play = { clips: undefined, seconds: 0, weight: 1, isReversed: false, isInPlace: false };

function addPlays(rig: Rig, plays: readonly Play[], isAtStart = false): void {
  clearFrames();
  for (const play of plays) addPlay(rig, play, isAtStart ? 0 : play.seconds);
}

/** Takes a pose whose parts all hang from the model into the spaces of their parents by `lineageOf`. */
function hang(pose: Float64Array, rig: Rig): void {
  const [parents, descent] = [lineageOf(rig), descentOf(rig)];
  for (const part of descent) normalizeTurn(pose, part * POSE_FLOATS + TURN);
  for (let i = descent.length - 1; i >= 0; i--) {
    const at = descent[i] * POSE_FLOATS;
    const parent = parents[descent[i]] * POSE_FLOATS;
    if (parent < 0) continue;
    for (let axis = 0; axis < 3; axis++) pose[at + axis] -= pose[parent + axis];
    turnVector(pose, at, parent + TURN, -1);
    multiplyTurns(pose, at + TURN, pose, parent + TURN, pose, at + TURN, -1);
  }
}

/** Undoes `hang`. */
function unhang(pose: Float64Array, rig: Rig): void {
  const parents = lineageOf(rig);
  for (const part of descentOf(rig)) {
    const at = part * POSE_FLOATS;
    const parent = parents[part] * POSE_FLOATS;
    normalizeTurn(pose, at + TURN);
    if (parent < 0) continue;
    turnVector(pose, at, parent + TURN);
    for (let axis = 0; axis < 3; axis++) pose[at + axis] += pose[parent + axis];
    multiplyTurns(pose, at + TURN, pose, parent + TURN, pose, at + TURN);
  }
}

function replacePart(at: number, weight: number): void {
  let agreement = 0;
  for (let i = at + TURN; i < at + SCALE; i++) agreement += mixed[i] * laid[i];
  if (agreement < 0) for (let i = at + TURN; i < at + SCALE; i++) laid[i] = -laid[i];
  for (let i = at; i < at + POSE_FLOATS; i++) mixed[i] += (laid[i] - mixed[i]) * weight;
}

function addToPart(at: number, weight: number): void {
  for (let i = at; i < at + TURN; i++) mixed[i] += (laid[i] - reference[i]) * weight;
  for (let i = at + SCALE; i < at + POSE_FLOATS; i++) mixed[i] += (laid[i] - reference[i]) * weight;
  const turn = at + TURN;
  multiplyTurns(laid, turn, reference, turn, laid, turn, -1);
  normalizeTurn(laid, turn);
  const signed = laid[turn + 3] < 0 ? -weight : weight;
  for (let i = turn; i < turn + 4; i++) laid[i] *= signed;
  laid[turn + 3] += 1 - weight;
  multiplyTurns(mixed, turn, mixed, turn, laid, turn);
}

/** Reads the frames that have been added into each part's parent's space. */
function read(pose: Float64Array, rig: Rig, parts: readonly number[], mask?: Uint8Array): void {
  sumFrames(pose, rig, parts, rig.parents && mask);
  if (!rig.parents) hang(pose, rig);
}

function lay(rig: Rig, { plays, weight, mask, additive }: PoseLayer, parts: readonly number[]): void {
  addPlays(rig, plays);
  read(laid, rig, parts, mask);
  if (additive) {
    clearFrames();
    if (additive === true) addPlays(rig, plays, true);
    else addFrame(additive[0].poses, 0, 1);
    read(reference, rig, parts, mask);
  }
  for (let i = 0; i < parts.length; i++) {
    if (mask?.[parts[i]] === 0) continue;
    if (additive) addToPart(parts[i] * POSE_FLOATS, weight);
    else replacePart(parts[i] * POSE_FLOATS, weight);
  }
}

/**
 * Writes these parts into `pose`, which is laid out as `rig.rest` is, and leaves the others alone. For a figure that
 * looks at something, they must come with their ancestors.
 */
export function samplePose(pose: Float64Array, rig: Rig, playback: Playback, parts: readonly number[]): void {
  const { layers, gaze } = playback;
  clearFrames();
  if (playback.pose) addFrame(playback.pose, 0, 1);
  else if (layers) addPlays(rig, layers[0].plays);
  else {
    single.clips = clipsFor(rig, playback.motion);
    addPlay(rig, single, playback.seconds);
  }
  if (playback.pose || !layers || (layers.length === 1 && !gaze)) return sumFrames(pose, rig, parts);

  const { length } = rig.rest;
  if (mixed.length < length) [mixed, laid, reference] = [0, 1, 2].map(() => new Float64Array(length));
  const needed = rig.parents ? parts : descentOf(rig);
  read(mixed, rig, needed);
  for (let i = 1; i < layers.length; i++) lay(rig, layers[i], needed);
  if (gaze) applyGaze(mixed, rig, gaze);
  if (!rig.parents) unhang(mixed, rig);
  for (let i = 0; i < parts.length; i++)
    for (let at = parts[i] * POSE_FLOATS, end = at + POSE_FLOATS; at < end; at++) pose[at] = mixed[at];
}
