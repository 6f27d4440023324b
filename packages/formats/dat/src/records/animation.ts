import type { Transform, Vec3 } from '@portalspace/space';
import { aligned, array, counted, f32, i32, type Layout, list, map, struct, u32, u8 } from '../layout.ts';
import { hook, type HookRecord } from './hooks.ts';
import { frame, vec3 } from './primitives.ts';

/** Where each part is, relative to the object rather than to its parent. */
export interface Pose {
  frames: Transform[];
  hooks: HookRecord[];
}

export interface Animation {
  id: number;
  /** 0x1: has `rootFrames`. */
  flags: number;
  numParts: number;
  rootFrames?: Transform[];
  poses: Pose[];
}

export interface Clip {
  animationId: number;
  low: number;
  /** −1 for the last frame. */
  high: number;
  /** Negative plays in reverse, and 0 holds a pose. */
  fps: number;
}

export interface Motion {
  rules: number;
  /** 0x1: has `velocity`. 0x2: has `omega`. */
  flags: number;
  clips: Clip[];
  velocity?: Vec3;
  omega?: Vec3;
}

export interface MotionTable {
  id: number;
  defaultStyle: number;
  /** Style to its idle command. */
  styleDefaults: Map<number, number>;
  /** By `motionKey(style, command)`. */
  cycles: Map<number, Motion>;
  modifiers: Map<number, Motion>;
  /** By `motionKey(style, from)`, then by the full command to go to. */
  links: Map<number, Map<number, Motion>>;
}

export const NON_COMBAT_STYLE = 0x8000003d;

export const MotionCommand = {
  ready: 0x41000003,
  walkForward: 0x45000005,
  runForward: 0x44000007,
  on: 0x4000000b,
  off: 0x4000000c,
  /** These three are our own. No retail table has them. */
  swim: 0x4000f001,
  tread: 0x4000f002,
  climb: 0x4000f003,
  turnRight: 0x6500000d,
  sideStepRight: 0x6500000f,
  dead: 0x40000011,
  sitting: 0x41000013,
  falling: 0x40000015,
  twitch: 0x10000051,
  slash: 0x1000005c,
  shoot: 0x10000061,
  attack: 0x10000063,
  wave: 0x13000087,
} as const;

export function motionKey(style: number, command: number): number {
  return ((style << 16) | (command & 0xffffff)) >>> 0;
}

export function pose(partCount: number): Layout<Pose> {
  return struct<Pose>({ frames: array(frame, partCount), hooks: list(hook) });
}

export const animation = counted<Animation, 'frameCount'>(
  { frameCount: ({ poses }) => poses.length },
  {
    id: u32,
    flags: u32,
    numParts: u32,
    frameCount: u32,
    rootFrames: ({ flags, frameCount }) => (flags & 1 ? array(frame, frameCount) : undefined),
    poses: ({ numParts, frameCount }) => array(pose(numParts), frameCount),
  },
);

const clip = struct<Clip>({ animationId: u32, low: i32, high: i32, fps: f32 });

const motion = counted<Motion, 'clipCount'>(
  { clipCount: ({ clips }) => clips.length },
  {
    clipCount: u8,
    rules: u8,
    flags: aligned(u8),
    clips: ({ clipCount }) => array(clip, clipCount),
    velocity: ({ flags }) => (flags & 1 ? vec3 : undefined),
    omega: ({ flags }) => (flags & 2 ? vec3 : undefined),
  },
);

const motions = map(u32, motion);

export const motionTable = struct<MotionTable>({
  id: u32,
  defaultStyle: u32,
  styleDefaults: map(u32, u32),
  cycles: motions,
  modifiers: motions,
  links: map(u32, motions),
});
