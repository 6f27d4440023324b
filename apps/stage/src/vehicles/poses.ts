// Turns a vehicle's wheels and opens its doors, and sits its riders down.
import { poseParts, withAncestors } from '@portalspace/animation';
import type { ClientEntity } from '@portalspace/client';
import {
  add,
  CHAIR_METERS,
  combineRotations,
  cross,
  dot,
  inverseRotation,
  magnitude,
  MATRIX_FLOATS,
  NO_ROTATION,
  normalize,
  type Point,
  POSE_FLOATS,
  type Position,
  type Quat,
  type Rig,
  rotate,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';
import { type Chassis, DOOR_SECONDS, type Machine } from './machine.ts';

const RADIANS = Math.PI / 180;
/** At full lock, and wide open. */
const [STEERING_WHEEL_RADIANS, DOOR_RADIANS] = [2, 1.05];
/** The command for sitting in a motion table. */
const SITTING = '0x41000013';
/** How high the hips are: in a file's clip of sitting on a chair, and in a figure that can only stand. */
const HIP_METERS = { chair: CHAIR_METERS, standing: 0.7 };

type Part = Chassis['parts'][number];

/** The axes and the origin of a part at rest, in the model's space. */
type Frame = [Vec3, Vec3, Vec3, Vec3];

const UNMOVED: Frame = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [0, 0, 0],
];

const vectorOf = ({ x, y, z }: Point): Vec3 => [x, y, z];

function turnAbout(axis: Vec3, radians: number): Quat {
  const [x, y, z] = times(normalize(axis), Math.sin(radians / 2));
  return { w: Math.cos(radians / 2), x, y, z };
}

const framesByRig = new WeakMap<Rig, Map<number, Frame>>();

function frameOf(rig: Rig, part: number): Frame {
  if (part < 0) return UNMOVED;
  const frames = framesByRig.get(rig) ?? new Map<number, Frame>();
  framesByRig.set(rig, frames);
  if (!frames.has(part)) {
    const matrices = poseParts(rig, { motion: '', seconds: 0, pose: rig.rest }, withAncestors(rig, [part]));
    const column = (i: number): number[] => [0, 4, 8].map((row) => matrices[part * MATRIX_FLOATS + row + i]);
    frames.set(part, [0, 1, 2, 3].map(column) as Frame);
  }
  return frames.get(part)!;
}

/** Turns a part about a pivot and shifts it, all in the model's space, though a pose holds it in its parent's. */
function move(pose: Float32Array, rig: Rig, part: number, turn: Quat, pivot: Vec3, shift: Vec3 = [0, 0, 0]): void {
  const parent = frameOf(rig, rig.parents?.[part] ?? -1).slice(0, 3);
  const inParent = (way: Vec3): Vec3 => parent.map((axis) => dot(axis, way) / (dot(axis, axis) || 1)) as Vec3;
  const arm = subtract(frameOf(rig, part)[3], pivot);
  const offset = inParent(add(subtract(rotate(turn, arm), arm), shift));
  const handedness = Math.sign(dot(cross(parent[0], parent[1]), parent[2]));
  const about: Vec3 = [turn.x, turn.y, turn.z];
  const [i, j, k] = times(normalize(inParent(about)), handedness * magnitude(about));
  const at = part * POSE_FLOATS;
  const [east, north, up, x, y, z, w] = pose.subarray(at, at + 7);
  const turned = combineRotations({ w: turn.w, x: i, y: j, z: k }, { w, x, y, z });
  pose.set([...add([east, north, up], offset), turned.x, turned.y, turned.z, turned.w], at);
}

/** The index of the one that is nearest to a point, seen from above. */
function nearest(spots: readonly Point[], [east, north]: Vec3): number {
  const meters = spots.map(({ x, y }) => Math.hypot(x - east, y - north));
  return meters.indexOf(Math.min(...meters));
}

/** The pose of a vehicle's model. Nothing if no part of it moves. */
export function poseMachine(machine: Machine, { rotation, scale }: ClientEntity, rig: Rig): Float32Array | undefined {
  const { chassis, cab, speed, steer } = machine;
  if (chassis.parts.length === 0) return undefined;
  const pose = rig.rest.slice();
  /** From the model's space to the vehicle's frame. */
  const lie = combineRotations(inverseRotation(cab.orientation), rotation);
  const [right, ahead, up] = UNMOVED.map((axis) => rotate(inverseRotation(lie), axis));
  const lock = chassis.steering * RADIANS * steer * Math.max(0.3, Math.min(1, 8 / Math.abs(speed)));

  function turnOf({ role, axis }: Part, [, , ownAxis]: Frame, [x, y, z]: Vec3): Quat {
    if (role === 'steeringWheel') return turnAbout(axis ? vectorOf(axis) : ownAxis, -STEERING_WHEEL_RADIANS * steer);
    if (role === 'propeller') return turnAbout(ahead, machine.whirled);
    if (role === 'door') {
      const share = (machine.seatSeconds[nearest(chassis.seats, [x, y - 0.6, z])] ?? Infinity) / DOOR_SECONDS;
      const radians = share < 1 ? DOOR_RADIANS * Math.sin(Math.PI * share) : 0;
      return turnAbout(axis ? vectorOf(axis) : times(up, x > 0 ? 1 : -1), radians);
    }
    const wheel = chassis.wheels.at(nearest(chassis.wheels, [x, y, z]));
    if (role !== 'wheel' || !wheel || Math.abs(wheel.z - z) > wheel.radius) return NO_ROTATION;
    const isFront = wheel.y > (chassis.min.y + chassis.max.y) / 2;
    // One node that holds a whole axle cannot steer.
    const steers = wheel.steers && Math.abs(wheel.x - x) < wheel.radius;
    const steering = steers ? turnAbout(up, isFront ? -lock : lock) : NO_ROTATION;
    return combineRotations(steering, turnAbout(right, -machine.rolled / wheel.radius));
  }

  for (const part of chassis.parts) {
    if (part.part * POSE_FLOATS >= pose.length) continue;
    const frame = frameOf(rig, part.part);
    const pivot = part.pivot ? vectorOf(part.pivot) : frame[3];
    const turn = turnOf(part, frame, rotate(lie, times(pivot, scale)));
    move(pose, rig, part.part, turn, pivot, times(up, part.role === 'fork' ? machine.fork / scale : 0));
  }
  return pose;
}

const clipsByRig = new WeakMap<Rig, string | undefined>();

/** The clip of a file that is most like sitting still. */
function sittingClipOf(rig: Rig): string | undefined {
  if (!clipsByRig.has(rig)) {
    const names = Object.keys(rig.motions);
    const patterns = [
      /driv(e|ing)/i,
      /(?<![a-z])sit.*chair.*idle/i,
      /(?<![a-z])sit.*(idle|loop)/i,
      /(?<![a-z])sit(ting)?$/i,
    ];
    clipsByRig.set(rig, patterns.flatMap((pattern) => names.filter((name) => pattern.test(name))).at(0));
  }
  return clipsByRig.get(rig);
}

/** How someone in a seat is drawn. A figure that cannot sit is sunk into the seat up to its hips. */
export function seatRider(
  { position, rotation, scale: own, ride }: ClientEntity,
  chassis: Chassis,
  rig: Rig,
  canPlay: (motion: string) => boolean,
): { motion: string | undefined; position: Position; scale: number } {
  const scale = own * (chassis.seats.at(ride?.seat ?? 0)?.scale ?? 1);
  const motion = sittingClipOf(rig) ?? (canPlay(SITTING) ? SITTING : undefined);
  const hips = motion === SITTING ? 0 : HIP_METERS[motion ? 'chair' : 'standing'];
  const [east, north, up] = rotate(rotation, [0, 0, -hips * scale]);
  return { motion, scale, position: { ...position, x: position.x + east, y: position.y + north, z: position.z + up } };
}
