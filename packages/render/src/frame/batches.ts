import type { Vec3 } from '@portalspace/world';
import type { Mesh, Section } from '../mesh/mesh.ts';
import type { MeshedModel, ModelLevel } from '../mesh/model.ts';
import { touches, type Volume } from './camera.ts';
import type { Batch } from './frame.ts';
import { MATRIX_FLOATS, scaleOf } from './matrices.ts';
import { type Playback, poseJoints } from './pose.ts';

/** The instance texture is 1024 × 256 texels: 52,000 trees, or 2,500 figures of 34 parts. The rest are left out. */
export const INSTANCE_FLOATS_MAX = 4 * 1024 * 256;

/**
 * An instance starts with its look: lamplight (red, green, blue), its share of daylight, the direction of the lamplight
 * (x, y, z), and a number that is 1 if its shutters are closed, or negative for a tint. Its matrices follow.
 */
export type Look = readonly number[];
const LOOK_FLOATS = 8;
export const IN_DAYLIGHT: Look = [0, 0, 0, 1, 0, 0, 1, 0];
export const SHUTTERED: Look = [0, 0, 0, 1, 0, 0, 1, 1];
const IN_ROOM: Look = [0, 0, 0, 0, 0, 0, 1, 0];

/** A float holds 24 bits exactly, so all three channels fit in one. White comes to 0. */
export const tinted = (look: Look, tint: number | undefined): Look =>
  tint === undefined ? look : look.with(LOOK_FLOATS - 1, tint - 0xffffff);

/** For blended surfaces. It takes the place of a tint, as a number from 0 to just under a half. */
export const faded = (look: Look, opacity: number): Look => look.with(LOOK_FLOATS - 1, 0.499 * (1 - opacity));

/** What a draw set is gathered for: the picture, or a shadow map. */
export interface Sight {
  eye: Vec3;
  volume: Volume;
  detailBias: number;
}

/** One placing of a model. Its matrix, moved by `offset`, is relative to the eye. */
export interface Instance {
  matrices: Float32Array;
  at: number;
  offset: Vec3;
  look: Look;
  playback: Playback;
}

/** Small things vanish sooner than large ones. */
export interface Reach {
  radiiMax: number;
  metersMax: number;
}

/** Gathers one draw set at a time, into the instance data of a frame. */
export interface Batcher {
  readonly floats: Float32Array;
  readonly length: number;
  /** Starts a frame. */
  reset(): void;
  /** Adds an instance to the set under way, if it is in sight, at the detail level for its distance. */
  add(sight: Sight, model: MeshedModel, instance: Instance, reach?: Reach): void;
  /** Ends the set under way. Nearest first. */
  flush(): Batch[];
  /** A set of its own: sections of a mesh that stands at `offset` from the eye. Those that adjoin share a batch. */
  sections(mesh: Mesh, sections: Section[], offset: Vec3, meters: number): Batch[];
  /** Adds data of another layout, in fours. Returns its first texel, or nothing if it does not fit. */
  append(data: number[]): number | undefined;
}

interface Bucket {
  floats: Float32Array;
  length: number;
  nearestMeters: number;
}

/** However small, a thing is drawn this far. */
const SEEN_METERS_MIN = 30;
/** Over this last share of its reach a thing shrinks away, which catches the eye less than vanishing does. */
const SHRINK_SHARE = 0.15;
/** A moving model may reach this much beyond its resting bounds. */
const MOVING_MARGIN = 1.5;

export const seenWithin = (radius: number, { metersMax, radiiMax }: Reach): number =>
  Math.min(metersMax, Math.max(SEEN_METERS_MIN, radius * radiiMax));

const floatsOf = ({ joints }: ModelLevel): number => LOOK_FLOATS + MATRIX_FLOATS * Math.max(1, joints.length);

function joinAdjoining(sections: Section[]): Pick<Section, 'solid' | 'blended'>[] {
  const runs: Pick<Section, 'solid' | 'blended'>[] = [];
  for (const { solid, blended } of sections.toSorted((a, b) => a.solid.first - b.solid.first)) {
    const run = runs.at(-1);
    if (solid.count + blended.count === 0) continue;
    if (
      run &&
      run.solid.first + run.solid.count === solid.first &&
      run.blended.first + run.blended.count === blended.first
    ) {
      run.solid.count += solid.count;
      run.blended.count += blended.count;
    } else runs.push({ solid: { ...solid }, blended: { ...blended } });
  }
  return runs;
}

export function createBatcher(): Batcher {
  const floats = new Float32Array(INSTANCE_FLOATS_MAX);
  const buckets = new WeakMap<ModelLevel, Bucket>();
  const filled = new Map<ModelLevel, Bucket>();
  const matrix = new Float32Array(MATRIX_FLOATS);
  let length = 0;

  function bucketWithRoom(level: ModelLevel): Bucket {
    let bucket = buckets.get(level);
    if (!bucket)
      buckets.set(level, (bucket = { floats: new Float32Array(floatsOf(level)), length: 0, nearestMeters: 0 }));
    if (bucket.length === 0) {
      filled.set(level, bucket);
      bucket.nearestMeters = Infinity;
    }
    if (bucket.length === bucket.floats.length) {
      const grown = new Float32Array(2 * bucket.length);
      grown.set(bucket.floats);
      bucket.floats = grown;
    }
    return bucket;
  }

  function write(model: MeshedModel, level: ModelLevel, instance: Instance, meters: number, size: number): void {
    const { matrices, at, offset, look, playback } = instance;
    const bucket = bucketWithRoom(level);
    const { joints } = level;
    const start = bucket.length + LOOK_FLOATS;
    for (let i = 0; i < LOOK_FLOATS; i++) bucket.floats[bucket.length + i] = look[i];
    const out = joints.length > 0 ? matrix : bucket.floats;
    const to = joints.length > 0 ? 0 : start;
    for (let i = 0; i < MATRIX_FLOATS; i++) {
      out[to + i] = (i & 3) === 3 ? matrices[at + i] + offset[i >> 2] : matrices[at + i] * size;
    }
    if (joints.length > 0) poseJoints(bucket.floats, start, { rig: model.rig, joints, matrix, playback });
    bucket.length += floatsOf(level);
    bucket.nearestMeters = Math.min(bucket.nearestMeters, meters);
  }

  function append(data: number[]): number | undefined {
    if (length + data.length > floats.length) return undefined;
    floats.set(data, length);
    length += data.length;
    return (length - data.length) / 4;
  }

  return {
    floats,
    append,
    get length() {
      return length;
    },
    reset() {
      length = 0;
    },
    add(sight, model, instance, reach) {
      const { matrices: m, at, offset } = instance;
      const { center, levels } = model;
      const x = m[at] * center[0] + m[at + 1] * center[1] + m[at + 2] * center[2] + m[at + 3] + offset[0];
      const y = m[at + 4] * center[0] + m[at + 5] * center[1] + m[at + 6] * center[2] + m[at + 7] + offset[1];
      const z = m[at + 8] * center[0] + m[at + 9] * center[1] + m[at + 10] * center[2] + m[at + 11] + offset[2];
      const scale = scaleOf(m, at);
      const radius = model.radius * scale;
      const meters = Math.sqrt(x * x + y * y + z * z);
      const limit = reach ? seenWithin(radius, reach) : Infinity;
      const margin = levels[0].joints.length > 0 ? MOVING_MARGIN : 1;
      if (!(meters < limit) || !touches(sight.volume, x, y, z, (model.reach ?? model.radius * margin) * scale)) return;
      let index = 0;
      while (index + 1 < levels.length && meters * sight.detailBias >= levels[index].untilMeters) index++;
      if (levels[index].mesh.indices.length === 0) return;
      write(model, levels[index], instance, meters, Math.min(1, (1 - meters / limit) / SHRINK_SHARE));
    },
    flush() {
      const batches: Batch[] = [];
      for (const [level, bucket] of filled) {
        const { mesh, solid, blended } = level;
        const each = floatsOf(level);
        const instances = Math.floor(Math.min(bucket.length, floats.length - length) / each);
        const place = { firstTexel: length / 4, texelsEach: each / 4 };
        if (instances > 0)
          batches.push({ mesh, solid, blended, ...place, instances, nearestMeters: bucket.nearestMeters });
        floats.set(bucket.floats.subarray(0, instances * each), length);
        length += instances * each;
        bucket.length = 0;
      }
      filled.clear();
      return batches.toSorted((a, b) => a.nearestMeters - b.nearestMeters);
    },
    sections(mesh, sections, [x, y, z], nearestMeters) {
      const instance = [...IN_ROOM, 1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z];
      const firstTexel = append(instance);
      if (firstTexel === undefined) return [];
      const place = { firstTexel, texelsEach: instance.length / 4 };
      return joinAdjoining(sections).map((run) => ({ mesh, ...run, ...place, instances: 1, nearestMeters }));
    },
  };
}
