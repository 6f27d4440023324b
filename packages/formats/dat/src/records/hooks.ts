import type { Transform, Vec3 } from '@portalspace/space';
import { bool32, f32, type Layout, packedId, struct, u32, u8 } from '../layout.ts';
import { frame, vec3 } from './primitives.ts';

/** Something that happens when an animation leaves a frame. Its other fields depend on `type`. */
export interface HookRecord {
  type: number;
  /** 0 either way, 1 in forward play, −1 in reverse. */
  direction: number;
  [field: string]: number | boolean | Vec3 | Transform;
}

/** Those that are played. */
export const HookType = {
  sound: 1,
  tableSound: 2,
  createParticle: 13,
  destroyParticle: 14,
  stopParticle: 15,
  callScript: 19,
  tweakedSound: 21,
  createBlockingParticle: 26,
} as const;

const ramp = { start: f32, end: f32, seconds: f32 };
const partRamp = { part: u32, ...ramp };
const particle = { emitterId: u32, part: u32, offset: frame, handle: u32 };

/** By hook type. */
const bodies = [
  {}, // no-op
  { waveId: u32 }, // sound
  { soundType: u32 }, // sound from a table
  { part: u32, leftX: f32, leftY: f32, rightX: f32, rightY: f32, radius: f32, height: f32 }, // attack
  {}, // animation done
  { part: u8, gfxObjId: packedId(0x01000000) }, // replace object
  { on: bool32 }, // ethereal
  partRamp, // transparent part
  ramp, // luminous
  partRamp, // luminous part
  ramp, // diffuse
  partRamp, // diffuse part
  { end: f32, seconds: f32 }, // scale
  particle, // create particle
  { handle: u32 }, // destroy particle
  { handle: u32 }, // stop particle
  { on: bool32 }, // no draw
  {}, // default script
  { part: u32 }, // default script of a part
  { scriptId: u32, delay: f32 }, // call script
  ramp, // transparent
  { waveId: u32, probability: f32, priority: f32, volume: f32 }, // tweaked sound
  { omega: vec3 }, // set omega
  { u: f32, v: f32 }, // texture velocity
  { part: u32, u: f32, v: f32 }, // texture velocity of a part
  { on: bool32 }, // set light
  particle, // create blocking particle
].map((fields) => struct<object>(fields));

export const hook: Layout<HookRecord> = {
  bytesMin: 8,
  read(r) {
    const type = r.u32();
    const direction = r.i32();
    // A hook has no length field, so nothing after an unknown one can be read.
    const body = bodies[type]?.read(r) ?? r.fail('unsupported', `animation hook type ${type} is unknown`);
    r.align4();
    return { type, direction, ...body };
  },
  write(w, value) {
    w.u32(value.type);
    w.i32(value.direction);
    bodies[value.type].write(w, value);
    w.align4();
  },
};
