import { type Clip, type Frame, MotionCommand, motionKey, NON_COMBAT_STYLE } from '@portalspace/dat';
import { clamp, type Model, normalizeRotation, type Records } from '@portalspace/world';

/** For each part: x, y, z, then its rotation as x, y, z, w. */
export const POSE_FLOATS = 7;

/** Poses in playing order, each with every part of the model. */
export interface PoseClip {
  poses: Float32Array<ArrayBuffer>;
  count: number;
  /** Never negative; 0 holds the first pose. */
  fps: number;
}

export type MotionName = 'idle' | 'walk' | 'run' | 'air';

/** How a model's parts move. A motion's clips play in order, and the last repeats. */
export interface Rig {
  rest: Float32Array<ArrayBuffer>;
  motions: Partial<Record<MotionName, PoseClip[]>>;
}

const DEFAULT_FPS = 30;

function packFrames(frames: Frame[]): number[] {
  return frames.flatMap(({ origin, rotation }) => {
    const { x, y, z, w } = normalizeRotation(rotation);
    return [...origin, x, y, z, w];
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
  return [{ poses: Float32Array.from(packed), count: played.length, fps: Math.abs(clip.fps) || 0 }];
}

async function loadCycles(records: Records, tableId: number): Promise<Partial<Record<MotionName, Clip[]>>> {
  const table = await records.get('MotionTable', tableId);
  if (!table) return {};
  const cycle = (command: number): Clip[] | undefined =>
    (table.cycles.get(motionKey(table.defaultStyle, command)) ?? table.cycles.get(motionKey(NON_COMBAT_STYLE, command)))
      ?.clips;
  return {
    idle: cycle(table.styleDefaults.get(table.defaultStyle) ?? MotionCommand.ready),
    walk: cycle(MotionCommand.walkForward),
    run: cycle(MotionCommand.runForward),
    air: cycle(MotionCommand.falling),
  };
}

/** With a `motionTableId` of 0, the only motion is the model's default animation, if it has one. */
export async function loadRig(records: Records, model: Model, motionTableId: number): Promise<Rig> {
  const cycles = motionTableId ? await loadCycles(records, motionTableId) : {};
  const animationId = model.setup?.defaultAnimation;
  if (animationId) cycles.idle ??= [{ animationId, low: 0, high: -1, fps: DEFAULT_FPS }];
  const motions: Rig['motions'] = {};
  await Promise.all(
    (Object.keys(cycles) as MotionName[]).map(async (name) => {
      const clips = cycles[name] ?? [];
      const loaded = (await Promise.all(clips.map((clip) => loadClip(records, model, clip)))).flat();
      if (loaded.length > 0) motions[name] = loaded;
    }),
  );
  return { rest: Float32Array.from(packFrames(model.parts.map(({ frame }) => frame))), motions };
}
