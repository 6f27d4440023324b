import { type Clip, type Motion, MotionCommand, motionKey, type MotionTable, NON_COMBAT_STYLE } from '@portalspace/dat';
import {
  changedId,
  clamp,
  humanoidOfNumberedParts,
  type Transform,
  type ModelAddress,
  normalizeRotation,
  type PoseClip,
  type Rig,
} from '@portalspace/space';
import { loadModel, type Model } from '../model.ts';
import type { Records } from '../records.ts';
import { convertHook } from './hooks.ts';

const DEFAULT_FPS = 30;
/** The bit that tells a state from an action in a command. */
const LASTING_STATE = 0x40000000;
/** Keys of a Setup's `holdingLocations`. */
const HANDS = { rightHand: 1, leftHand: 2 };

function gripsOf({ setup, parts }: Model): Rig['grips'] {
  const grips = Object.entries(HANDS).flatMap(([hand, key]) => {
    const held = setup?.holdingLocations.get(key);
    return held && parts[held.part] ? [[hand, { part: held.part, origin: held.frame.origin }] as const] : [];
  });
  return grips.length > 0 ? Object.fromEntries(grips) : undefined;
}

function packFrames(frames: Transform[]): number[] {
  return frames.flatMap(({ origin, rotation }) => {
    const { x, y, z, w } = normalizeRotation(rotation);
    return [...origin, x, y, z, w, 1, 1, 1];
  });
}

async function loadClip(records: Records, { parts }: Model, clip: Clip): Promise<PoseClip[]> {
  const poses = (await records.get('Animation', clip.animationId))?.poses ?? [];
  if (poses.length === 0) return [];
  const last = poses.length - 1;
  const low = clamp(clip.low, 0, last);
  const played = poses.slice(low, (clip.high < 0 ? last : clamp(clip.high, low, last)) + 1);
  if (clip.fps < 0) played.reverse();
  const packed = played.flatMap(({ frames }) => packFrames(parts.map(({ frame }, i) => frames[i] ?? frame)));
  const hooks = played.flatMap((pose, frame) =>
    pose.hooks
      .filter(({ direction }) => direction * clip.fps >= 0)
      .flatMap((hook) => convertHook(hook) ?? [])
      .map((hook) => ({ frame, hook })),
  );
  return [{ poses: Float32Array.from(packed), count: played.length, fps: Math.abs(clip.fps) || 0, hooks }];
}

async function loadClips(records: Records, model: Model, clips: Clip[]): Promise<PoseClip[]> {
  return (await Promise.all(clips.map((clip) => loadClip(records, model, clip)))).flat();
}

const idleOf = ({ styleDefaults, defaultStyle }: MotionTable): number =>
  styleDefaults.get(defaultStyle) ?? MotionCommand.ready;

const findCycle = ({ cycles, defaultStyle }: MotionTable, command: number): Motion | undefined =>
  cycles.get(motionKey(defaultStyle, command)) ?? cycles.get(motionKey(NON_COMBAT_STYLE, command));
const cycleOf = (table: MotionTable, command: number): Clip[] => findCycle(table, command)?.clips ?? [];

/** The way into a command, then its cycle. A state that has no cycle holds the pose in which the way ends. */
function clipsOf(table: MotionTable, command: number): Clip[] {
  const opposite = command === MotionCommand.off ? MotionCommand.on : MotionCommand.off;
  const isSwitch = command === MotionCommand.on || command === MotionCommand.off;
  const links = [isSwitch ? opposite : idleOf(table), idleOf(table), 0].map((from) =>
    table.links.get(motionKey(table.defaultStyle, from))?.get(command),
  );
  const way = links.find(Boolean)?.clips ?? [];
  const cycle = cycleOf(table, command);
  const last = way.at(-1);
  if (cycle.length > 0 || !last || !(command & LASTING_STATE)) return [...way, ...cycle];
  const end = last.fps < 0 ? last.low : last.high;
  return [...way, { ...last, low: end < 0 ? Infinity : end, high: end, fps: 0 }];
}

/** The first of these one-off commands that the table has. Blows belong to combat styles, so any style serves. */
function gestureOf({ links, defaultStyle }: MotionTable, ...commands: number[]): Clip[] {
  const own = links.get(motionKey(defaultStyle, MotionCommand.ready));
  const found = [own, ...links.values()].flatMap((ways) => commands.map((command) => ways?.get(command)));
  return found.find(Boolean)?.clips ?? [];
}

function namedMotionsOf(table: MotionTable): Record<string, Clip[]> {
  return {
    idle: cycleOf(table, idleOf(table)),
    swim: cycleOf(table, MotionCommand.swim),
    tread: cycleOf(table, MotionCommand.tread),
    climb: cycleOf(table, MotionCommand.climb),
    walk: cycleOf(table, MotionCommand.walkForward),
    run: cycleOf(table, MotionCommand.runForward),
    air: cycleOf(table, MotionCommand.falling),
    on: clipsOf(table, MotionCommand.on),
    off: clipsOf(table, MotionCommand.off),
    dead: clipsOf(table, MotionCommand.dead),
    attack: gestureOf(table, MotionCommand.slash, MotionCommand.attack),
    shoot: gestureOf(table, MotionCommand.shoot),
    hurt: gestureOf(table, MotionCommand.twitch),
    wave: gestureOf(table, MotionCommand.wave),
  };
}

/** The one that its name gives, else its Setup's, else the one that its address supplies. 0 for none. */
export const motionTableOf = ({ setup }: Model, { changes, motionTableId = 0 }: Partial<ModelAddress>): number =>
  changedId('motions', changes) || setup?.defaultMotionTable || motionTableId;

/** With a `motionTableId` of 0, the only motion is the model's default animation, if it has one. */
export async function loadRig(records: Records, model: Model, motionTableId: number): Promise<Rig> {
  const table = motionTableId ? await records.get('MotionTable', motionTableId) : undefined;
  const named = table ? namedMotionsOf(table) : {};
  const animationId = model.setup?.defaultAnimation;
  if (animationId && !named.idle?.length) named.idle = [{ animationId, low: 0, high: -1, fps: DEFAULT_FPS }];
  const motions: Rig['motions'] = {};
  await Promise.all(
    Object.entries(named).map(async ([name, clips]) => {
      const loaded = await loadClips(records, model, clips);
      if (loaded.length > 0) motions[name] = loaded;
    }),
  );
  const speedOf = (command: number): number | undefined => table && findCycle(table, command)?.velocity?.[1];
  const speeds = {
    walk: speedOf(MotionCommand.walkForward),
    run: speedOf(MotionCommand.runForward),
    swim: speedOf(MotionCommand.swim),
    climb: speedOf(MotionCommand.climb),
  };
  const rest = Float32Array.from(packFrames(model.parts.map(({ frame }) => frame)));
  return { rest, motions, speeds, humanoid: motions.walk && humanoidOfNumberedParts({ rest }), grips: gripsOf(model) };
}

/** The clips of any command in a model's motion table; none if it lacks it. */
export async function loadCommand(
  records: Records,
  address: Omit<ModelAddress, 'library'>,
  command: number,
): Promise<PoseClip[]> {
  const model = await loadModel(records, address.id);
  const tableId = model && motionTableOf(model, address);
  const table = tableId ? await records.get('MotionTable', tableId) : undefined;
  return model && table ? loadClips(records, model, clipsOf(table, command)) : [];
}

/** The rig that an entity has, with these commands of its motion table beside its named motions. */
export async function loadEntityRig(
  records: Records,
  address: ModelAddress,
  commands: readonly string[],
): Promise<Rig | undefined> {
  const model = await loadModel(records, address.id);
  const rig = model && (await loadRig(records, model, motionTableOf(model, address)));
  for (const command of rig ? commands : []) {
    const clips = await loadCommand(records, address, Number(command));
    if (clips.length > 0) rig!.motions[command] = clips;
  }
  return rig;
}
