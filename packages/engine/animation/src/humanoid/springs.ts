// Hair, skirts and tails that swing, by the procedure of `VRMC_springBone`. It works in the model's space.
import {
  add,
  clamp,
  framesOfPose,
  inverseRotation,
  magnitude,
  normalize,
  type PartFrame,
  POSE_FLOATS,
  pow,
  type Rig,
  rotate,
  rotationAt,
  rotationBetween,
  type SpringCollider,
  type SpringJoint,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';
import { type Pose, product, setRotation } from './poses.ts';

/** It starts as `{}`. */
export interface Springs {
  /** Where the model was at the last step. */
  place?: PartFrame;
  /** Where each joint's far end is and was, in the space of its centre or else of the model. */
  tails?: { now: Vec3; before: Vec3 }[];
  stepSeconds?: number;
}

/** The specification's numbers are for a step of this length. Other steps are made to look the same. */
const USUAL_STEP_SECONDS = 1 / 60;
const STEP_SECONDS_MAX = 1 / 45;
const STEPS_MAX = 3;
/** A model that has moved further than this in one frame was put there, and its hair starts at rest. */
const LEAP_METERS = 4;

/** A collider in the model's space. A sphere's `span` is zero. */
interface Capsule {
  start: Vec3;
  span: Vec3;
  radius: number;
}

const outOf = ({ origin, rotation, scale }: PartFrame, point: Vec3): Vec3 =>
  add(origin, rotate(rotation, times(point, scale)));
const into = ({ origin, rotation, scale }: PartFrame, point: Vec3): Vec3 =>
  rotate(inverseRotation(rotation), times(subtract(point, origin), 1 / (scale || 1)));

/** Nothing unless a ball at `point` is in it. This runs for thousands of pairs, so it spells its sums out. */
function pushedOut({ start, span, radius }: Capsule, point: Vec3, ownRadius: number): Vec3 | undefined {
  let x = point[0] - start[0];
  let y = point[1] - start[1];
  let z = point[2] - start[2];
  const squared = span[0] * span[0] + span[1] * span[1] + span[2] * span[2];
  const along = squared > 0 ? clamp((x * span[0] + y * span[1] + z * span[2]) / squared, 0, 1) : 0;
  x -= along * span[0];
  y -= along * span[1];
  z -= along * span[2];
  const depth = radius + ownRadius - Math.sqrt(x * x + y * y + z * z);
  return depth > 0 ? add(point, times(normalize([x, y, z]), depth)) : undefined;
}

function step(rig: Rig, pose: Pose, state: Springs, place: PartFrame, seconds: number): void {
  const frameOf = framesOfPose(rig, pose);
  const capsules = new Map<SpringCollider, Capsule>();
  function capsuleOf(collider: SpringCollider): Capsule {
    const known = capsules.get(collider);
    if (known) return known;
    const { part, offset, tail = offset, radius } = collider;
    const start = outOf(frameOf(part), offset);
    const capsule = { start, span: subtract(outOf(frameOf(part), tail), start), radius };
    capsules.set(collider, capsule);
    return capsule;
  }
  const tails = (state.tails ??= []);
  const toModel = inverseRotation(place.rotation);
  const [length, speedUp] = [seconds / USUAL_STEP_SECONDS, seconds / (state.stepSeconds ?? seconds)];

  rig.springs!.forEach(({ part, tail, stiffness, drag, gravity, radius, colliders, center }: SpringJoint, i) => {
    const at = part * POSE_FLOATS;
    const parent = frameOf(rig.parents![part]);
    const origin = outOf(parent, [pose[at], pose[at + 1], pose[at + 2]]);
    const local = rotationAt(pose, at);
    const resting = product(parent.rotation, local);
    const [axis, meters] = [normalize(tail), magnitude(tail) * parent.scale * pose[at + 9]];
    const atLength = (point: Vec3): Vec3 => add(origin, times(normalize(subtract(point, origin)), meters));
    const held = center === undefined ? undefined : frameOf(center);
    const recalled = (point: Vec3): Vec3 =>
      held ? outOf(held, point) : into(place, outOf(state.place ?? place, point));
    const way = rotate(resting, axis);
    const now = tails[i] ? recalled(tails[i].now) : add(origin, times(way, meters));
    const kept = drag < 1 ? pow(1 - drag, length) * speedUp : 0;
    const inertia = times(subtract(now, tails[i] ? recalled(tails[i].before) : now), kept);
    const pull = times(add(times(way, stiffness), rotate(toModel, gravity)), seconds * length);
    let next = atLength(add(now, add(inertia, pull)));
    for (const collider of colliders) {
      const pushed = pushedOut(capsuleOf(collider), next, radius);
      if (pushed) next = atLength(pushed);
    }
    tails[i] = held ? { now: into(held, next), before: into(held, now) } : { now: next, before: now };
    const swing = rotationBetween(axis, normalize(rotate(inverseRotation(resting), subtract(next, origin))));
    setRotation(pose, part, product(local, swing));
  });
  state.place = place;
  state.stepSeconds = seconds;
}

/** Swings the spring bones in `pose`. `place` is where the model is in the world, and `elapsedSeconds` is above 0. */
export function stepSprings(rig: Rig, pose: Pose, state: Springs, place: PartFrame, elapsedSeconds: number): void {
  if (!rig.springs) return;
  if (state.place && magnitude(subtract(place.origin, state.place.origin)) > LEAP_METERS * Math.max(1, place.scale))
    state.place = state.tails = undefined;
  const from = state.place?.origin ?? place.origin;
  const steps = Math.min(STEPS_MAX, Math.ceil(elapsedSeconds / STEP_SECONDS_MAX));
  const unswung = steps > 1 ? pose.slice() : undefined;
  for (let done = 1; done <= steps; done++) {
    if (unswung) pose.set(unswung);
    const origin = add(from, times(subtract(place.origin, from), done / steps));
    step(rig, pose, state, { ...place, origin }, Math.min(STEP_SECONDS_MAX, elapsedSeconds / steps));
  }
}
