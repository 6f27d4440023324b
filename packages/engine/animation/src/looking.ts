// Turns a figure's chest, neck and head towards a target, on top of whatever it plays.
import {
  clamp,
  cosDegrees,
  headingOf,
  POSE_FLOATS,
  type Rig,
  sinDegrees,
  turnBetween,
  type Vec3,
} from '@portalspace/space';
import { descentOf, lineageOf, partNamed } from './anatomy.ts';
import type { Gaze } from './playback.ts';
import type { Senses } from './senses.ts';
import type { Tree } from './tree.ts';
import { multiplyTurns, normalizeTurn, TURN, turnVector } from './turns.ts';

const USUAL_DEGREES = 75;
const USUAL_BONES = { chest: 0.2, neck: 0.3, head: 0.5 };
const PITCH_MAX = 50;
/** What is further round than this beyond its limit is behind it, and it looks ahead again. */
const STRAIN_DEGREES = 45;
/** It turns most of the way in this long. */
const TURN_SECONDS = 0.15;
/** A smaller turn is none. */
const DEGREES_MIN = 0.1;

const heads = new WeakMap<Rig, { part: number; origin: Vec3 } | undefined>();

/** The part that is its head, and where that rests in its model. */
export function headOf(rig: Rig): { part: number; origin: Vec3 } | undefined {
  if (heads.has(rig)) return heads.get(rig);
  const part = partNamed(rig, 'head') ?? rig.names?.findIndex((name) => /head$/i.test(name)) ?? -1;
  const point = new Float64Array(7);
  for (let next = part; next >= 0; next = rig.parents?.[next] ?? -1) {
    const [x, y, z, ...rest] = rig.rest.subarray(next * POSE_FLOATS, (next + 1) * POSE_FLOATS);
    point.set([point[0] * rest[4], point[1] * rest[5], point[2] * rest[6], ...rest.slice(0, 4)]);
    turnVector(point, 0, TURN);
    point.set([point[0] + x, point[1] + y, point[2] + z]);
  }
  heads.set(rig, part < 0 ? undefined : { part, origin: [point[0], point[1], point[2]] });
  return heads.get(rig);
}

function findBones(rig: Rig, { data }: Tree): Gaze['bones'] {
  const shares = new Map<number | undefined, number>();
  for (const [name, share] of Object.entries(data.look?.bones ?? USUAL_BONES)) shares.set(partNamed(rig, name), share);
  if (!data.look?.bones) shares.set(headOf(rig)?.part, USUAL_BONES.head);
  const parts = descentOf(rig).filter((part) => shares.get(part));
  const whole = parts.reduce((sum, part) => sum + shares.get(part)!, 0);
  let done = 0;
  return parts.map((part) => ({ part, share: (done += shares.get(part)!) / whole }));
}

const bonesBySenses = new WeakMap<Senses, Gaze['bones']>();

/** Moves a gaze on by a step. There is none while the figure looks ahead. */
export function turnGaze(gaze: Gaze | undefined, senses: Senses, target?: Vec3, front = 0): Gaze | undefined {
  if (!gaze && !target) return undefined;
  const { rig, tree, now } = senses;
  if (!bonesBySenses.has(senses)) bonesBySenses.set(senses, findBones(rig, tree));
  const bones = bonesBySenses.get(senses)!;
  if (bones.length === 0) return undefined;
  let [yaw, pitch] = [0, 0];
  if (target) {
    const eye = headOf(rig)?.origin;
    const x = target[0] - (eye?.[0] ?? 0);
    const y = target[1] - (eye?.[1] ?? 0);
    const limit = tree.data.look?.degrees ?? USUAL_DEGREES;
    const aside = turnBetween(front, headingOf(x, y));
    if (Math.abs(aside) <= limit + STRAIN_DEGREES) {
      yaw = clamp(aside, -limit, limit);
      const above = turnBetween(0, headingOf(target[2] - (eye?.[2] ?? 0), Math.sqrt(x * x + y * y)));
      pitch = clamp(above, -PITCH_MAX, PITCH_MAX);
    }
  }
  const turned = gaze ?? { yaw: 0, pitch: 0, front, bones };
  const share = Math.min(1, now.elapsedSeconds / TURN_SECONDS);
  turned.yaw += (yaw - turned.yaw) * share;
  turned.pitch += (pitch - turned.pitch) * share;
  turned.front = front;
  turned.bones = bones;
  return target || Math.abs(turned.yaw) + Math.abs(turned.pitch) > DEGREES_MIN ? turned : undefined;
}

/** Four turns: a bone in the model's space, its parent there, the turn so far, and the turn with this bone's share. */
const turns = new Float64Array(16);
const [OWN, PARENT, BEFORE, AFTER] = [0, 4, 8, 12];

/** Pitches about the figure's right, and then yaws about the upright. */
function writeTurn({ yaw, pitch, front }: Gaze, share: number): void {
  const [sine, cosine] = [sinDegrees((share * pitch) / 2), cosDegrees((share * pitch) / 2)];
  const [across, along] = [-sinDegrees((share * yaw) / 2), cosDegrees((share * yaw) / 2)];
  const [x, y] = [sine * cosDegrees(front), -sine * sinDegrees(front)];
  turns[AFTER] = along * x - across * y;
  turns[AFTER + 1] = along * y + across * x;
  turns[AFTER + 2] = across * cosine;
  turns[AFTER + 3] = along * cosine;
}

/** Each part of the pose must be in the space of its parent by `lineageOf`. */
export function applyGaze(pose: Float64Array, rig: Rig, gaze: Gaze): void {
  const parents = lineageOf(rig);
  turns.fill(0, BEFORE, BEFORE + 3)[BEFORE + 3] = 1;
  for (const { part, share } of gaze.bones) {
    const at = part * POSE_FLOATS + TURN;
    turns.fill(0, PARENT, PARENT + 3)[PARENT + 3] = 1;
    for (let next = parents[part] ?? -1; next >= 0; next = parents[next] ?? -1)
      multiplyTurns(turns, PARENT, pose, next * POSE_FLOATS + TURN, turns, PARENT);
    normalizeTurn(turns, PARENT);
    writeTurn(gaze, share);
    multiplyTurns(turns, OWN, turns, PARENT, pose, at);
    multiplyTurns(turns, OWN, turns, BEFORE, turns, OWN, -1);
    multiplyTurns(turns, OWN, turns, AFTER, turns, OWN);
    multiplyTurns(pose, at, turns, PARENT, turns, OWN, -1);
    turns.copyWithin(BEFORE, AFTER);
  }
}
