import type { Vec3 } from '@portalspace/space';
import type { ByteReader } from '../byte-reader.ts';
import { bool32, counted, f32, f64, i32, type Layout, list, map, struct, u32 } from '../layout.ts';
import { hook, type HookRecord } from './hooks.ts';
import { vec3 } from './primitives.ts';

/** A sound. `header` is a WAVEFORMATEX, so the two are the `fmt ` and `data` chunks of a RIFF file. */
export interface Wave {
  id: number;
  header: Uint8Array;
  data: Uint8Array;
}

export interface SoundNode {
  key: number;
  sounds: { waveId: number; priority: number; probability: number; volume: number }[];
  children: SoundNode[];
}

/** The keys of the root's children are sound types. */
export interface SoundTable {
  id: number;
  root: SoundNode;
}

/** A direction, and the bounds of the random length that it is given. */
export interface Spread {
  direction: Vec3;
  min: number;
  max: number;
}

export interface ParticleEmitter {
  id: number;
  unused: number;
  /** 1 by time, 2 by distance. */
  emitterType: number;
  /** How a particle moves, and so what `a`, `b` and `c` mean. */
  particleType: number;
  gfxObjId: number;
  hwGfxObjId: number;
  /** Seconds or metres between particles. */
  birthRate: number;
  maxParticles: number;
  initialParticles: number;
  /** 0 for no limit. */
  totalParticles: number;
  /** 0 for endless. */
  totalSeconds: number;
  lifespan: number;
  lifespanRand: number;
  offset: Spread;
  a: Spread;
  b: Spread;
  c: Spread;
  startScale: number;
  finalScale: number;
  scaleRand: number;
  startTrans: number;
  finalTrans: number;
  transRand: number;
  parentLocal: boolean;
}

/** Hooks that fire so many seconds from the start. Scripts can call each other, in a ring too. */
export interface PhysicsScript {
  id: number;
  steps: { start: number; hook: HookRecord }[];
}

export interface PhysicsScriptTable {
  id: number;
  /** By effect type. For a strength from 0 to 1, play the first whose `limit` is not below it. */
  effects: Map<number, { limit: number; scriptId: number }[]>;
}

const bytes = (length: number): Layout<Uint8Array> => ({
  bytesMin: length,
  read: (r) => r.bytes(length),
  write: (w, value) => w.bytes(value),
});

export const wave = counted<Wave, 'headerLength' | 'dataLength'>(
  { headerLength: ({ header }) => header.length, dataLength: ({ data }) => data.length },
  {
    id: u32,
    headerLength: u32,
    dataLength: u32,
    header: ({ headerLength }) => bytes(headerLength),
    data: ({ dataLength }) => bytes(dataLength),
  },
);

/** Retail has two levels. The limit keeps a damaged table from exhausting the stack. */
const SOUND_DEPTH_MAX = 16;
const sounds = list(struct({ waveId: u32, priority: f32, probability: f32, volume: f32 }));

function soundNode(depth: number): Layout<SoundNode> {
  const tooDeep = (r: ByteReader): never => r.fail('too_large', `a sound table is deeper than ${depth} levels`);
  const child = depth < SOUND_DEPTH_MAX ? soundNode(depth + 1) : { bytesMin: 12, read: tooDeep, write: () => {} };
  return struct<SoundNode>({ key: u32, sounds, children: list(child) });
}

export const soundTable = struct<SoundTable>({ id: u32, root: soundNode(1) });

const spread = struct<Spread>({ direction: vec3, min: f32, max: f32 });

export const particleEmitter = struct<ParticleEmitter>({
  id: u32,
  unused: u32,
  emitterType: u32,
  particleType: u32,
  gfxObjId: u32,
  hwGfxObjId: u32,
  birthRate: f64,
  maxParticles: i32,
  initialParticles: i32,
  totalParticles: i32,
  totalSeconds: f64,
  lifespan: f64,
  lifespanRand: f64,
  offset: spread,
  a: spread,
  b: spread,
  c: spread,
  startScale: f32,
  finalScale: f32,
  scaleRand: f32,
  startTrans: f32,
  finalTrans: f32,
  transRand: f32,
  parentLocal: bool32,
});

export const physicsScript = struct<PhysicsScript>({ id: u32, steps: list(struct({ start: f64, hook })) });

export const physicsScriptTable = struct<PhysicsScriptTable>({
  id: u32,
  effects: map(u32, list(struct({ limit: f32, scriptId: u32 }))),
});
