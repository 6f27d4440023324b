import { type Motion, MotionCommand, motionKey, NON_COMBAT_STYLE, type Setup } from '@portalspace/dat';
import {
  applyTransform,
  combineRotations,
  type Transform,
  NO_ROTATION,
  type Quat,
  sinDegrees,
  type Vec3,
} from '@portalspace/space';
import type { Library } from '../library.ts';
import { repeat, rotationAbout, X_AXIS, Y_AXIS, Z_AXIS } from '@portalspace/kit/maths';
import type { Shape } from '@portalspace/kit/mesh/faces';
import { addAnimation, addSetup, frameAt } from '../mesh/models.ts';

/** One motion. Its `phase` runs from 0 to 1. */
export interface Take<Pose = Transform[]> {
  frames: number;
  fps: number;
  metersPerSecond?: number;
  poseAt(this: void, phase: number): Pose;
}

const CYCLES = {
  idle: MotionCommand.ready,
  swim: MotionCommand.swim,
  tread: MotionCommand.tread,
  climb: MotionCommand.climb,
  walk: MotionCommand.walkForward,
  run: MotionCommand.runForward,
  air: MotionCommand.falling,
  sit: MotionCommand.sitting,
  // The townsfolk's chores. These commands are our own, and the island's rules play them by number.
  rest: 0x4000f010,
  dine: 0x4000f011,
  snack: 0x4000f012,
  toil: 0x4000f013,
  angle: 0x4000f014,
  sleep: 0x4000f015,
};
/** `dead` and `on` hold their last pose, and `on` in reverse is `off`. */
const ONE_OFFS = {
  attack: MotionCommand.attack,
  shoot: MotionCommand.shoot,
  hurt: MotionCommand.twitch,
  wave: MotionCommand.wave,
  dead: MotionCommand.dead,
  on: MotionCommand.on,
};

export type MotionName = keyof typeof CYCLES | keyof typeof ONE_OFFS;
export type Repertoire<Pose = Transform[]> = { idle: Take<Pose> } & Partial<Record<MotionName, Take<Pose>>>;

/** A model for an entity. It faces +Y, and each part is modelled about the joint that it hangs from. */
export interface Puppet {
  parts: Shape[];
  /** Its poses have a frame for each part. Without one, the parts stay at the origin. */
  repertoire?: Repertoire;
  /** An upright cylinder to walk into, in place of solid faces. */
  column?: { radius: number; height: number };
  fields?: Partial<Setup>;
}

/** Once round, from 0 up to 1, down to −1 and back. */
export const wave = (phase: number): number => sinDegrees(360 * phase);

/** Raises what points ahead, and brings forward what hangs down. */
export const pitch = (degrees: number): Quat => rotationAbout(X_AXIS, degrees);
/** Tips what stands upright to the right. */
export const roll = (degrees: number): Quat => rotationAbout(Y_AXIS, degrees);
/** Turns what points ahead to the left. */
export const yaw = (degrees: number): Quat => rotationAbout(Z_AXIS, degrees);

/** A frame at an offset in its parent's. The last rotation is the innermost. */
export function joint(parent: Transform, offset: Vec3, ...rotations: Quat[]): Transform {
  return { origin: applyTransform(parent, offset), rotation: rotations.reduce(combineRotations, parent.rotation) };
}

export const ROOT: Transform = { origin: [0, 0, 0], rotation: NO_ROTATION };

/** The same motions, with each pose made into frames. */
export function perform<Pose>(
  takes: Repertoire<Pose>,
  framesOf: (pose: Pose, motion: MotionName, phase: number) => Transform[],
): Repertoire {
  const entries = (Object.entries(takes) as [MotionName, Take<Pose>][]).map(([motion, take]) => [
    motion,
    { ...take, poseAt: (phase: number) => framesOf(take.poseAt(phase), motion, phase) },
  ]);
  return Object.fromEntries(entries) as Repertoire;
}

/** Round numbers compress well on their way to the browser. */
const snap = (value: number): number => Math.round(value * 2048) / 2048 + 0;
const snapped = ({ origin: [east, north, up], rotation: { w, x, y, z } }: Transform): Transform => ({
  origin: [snap(east), snap(north), snap(up)],
  rotation: { w: snap(w), x: snap(x), y: snap(y), z: snap(z) },
});

function addMotion(library: Library, { frames, fps, metersPerSecond, poseAt }: Take, loops: boolean): Motion {
  const poses = repeat(frames, (frame) => poseAt(frame / (loops ? frames : frames - 1)).map(snapped));
  const clips = [{ animationId: addAnimation(library, poses), low: 0, high: -1, fps }];
  return metersPerSecond
    ? { rules: 0, flags: 1, clips, velocity: [0, metersPerSecond, 0] }
    : { rules: 0, flags: 0, clips };
}

const keyOf = (command: number): number => motionKey(NON_COMBAT_STYLE, command);

/** The repertoire's MotionTable, which is made the first time that it is asked for. */
export function motionTableOf(library: Library, repertoire: Repertoire): number {
  const motionsOf = (commands: Partial<Record<MotionName, number>>): [number, Motion][] =>
    (Object.entries(commands) as [MotionName, number][]).flatMap(([name, command]) => {
      const take = repertoire[name];
      return take ? [[command, addMotion(library, take, commands === CYCLES)]] : [];
    });
  return library.once(repertoire, () => {
    const cycles = new Map(motionsOf(CYCLES).map(([command, motion]) => [keyOf(command), motion]));
    const fromIdle = new Map(motionsOf(ONE_OFFS));
    const links = new Map([[keyOf(MotionCommand.ready), fromIdle]]);
    const opening = fromIdle.get(MotionCommand.on);
    if (opening) {
      const closing = { ...opening, clips: opening.clips.map((clip) => ({ ...clip, fps: -clip.fps })) };
      links.set(keyOf(MotionCommand.on), new Map([[MotionCommand.off, closing]]));
    }
    return library.add('MotionTable', (id) => ({
      id,
      defaultStyle: NON_COMBAT_STYLE,
      styleDefaults: new Map([[NON_COMBAT_STYLE, MotionCommand.ready]]),
      cycles,
      modifiers: new Map(),
      links,
    }));
  });
}

export function addPuppet(library: Library, { parts, repertoire, column, fields }: Puppet): number {
  const frames = repertoire?.idle.poseAt(0) ?? parts.map(() => frameAt([0, 0, 0]));
  return addSetup(
    library,
    parts.map((mesh, i) => ({ mesh, frame: frames[i] })),
    {
      defaultMotionTable: repertoire ? motionTableOf(library, repertoire) : 0,
      cylinders: column ? [{ base: [0, 0, 0], ...column }] : [],
      ...fields,
    },
  );
}
