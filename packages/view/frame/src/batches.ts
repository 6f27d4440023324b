import type { Playback } from '@portalspace/animation';
import { MATRIX_FLOATS, scaleOf, type Vec3 } from '@portalspace/space';
import type { Mesh, MeshedModel, ModelLevel, Section } from '@portalspace/space/scene';
import { touches, type Volume } from './camera.ts';
import type { Batch } from './visible.ts';
import { poseJoints } from './joints.ts';

/** The instance texture is 1024 × 256 texels: 52,000 trees, or 2,500 figures of 34 parts. The rest are left out. */
export const INSTANCE_FLOATS_MAX = 4 * 1024 * 256;

/**
 * An instance starts with its look: lamplight (red, green, blue), its share of daylight, the direction of the lamplight
 * (x, y, z), and a number that is 1 if its shutters are closed, or negative for a tint. Its matrices follow,
 * and then the weights of its mesh's morph targets.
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

/** Placings of one model. Their matrices, moved by `offset`, are relative to the eye. */
export interface Instances {
  matrices: Float32Array;
  offset: Vec3;
  look: Look;
  playback: Playback;
  morphs?: ArrayLike<number>;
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
  /** Adds to the set under way those that are in sight, each at the detail level for its distance. */
  add(sight: Sight, model: MeshedModel, instances: Instances, reach?: Reach): void;
  /** Ends the set under way. Nearest first. */
  flush(): Batch[];
  /** A set of its own: sections of a mesh that stands at `offset` from the eye. Those that adjoin share a batch. */
  sections(mesh: Mesh, sections: Section[], offset: Vec3, meters: number): Batch[];
  /** Adds data of another layout, in fours. Returns its first texel, or nothing if it does not fit. */
  append(data: number[]): number | undefined;
}

interface Bucket {
  floats: Float32Array;
  /** Floats for an instance. */
  each: number;
  length: number;
  nearestMeters: number;
  isMorphed: boolean;
}

/** However small, a thing is drawn this far. */
const SEEN_METERS_MIN = 30;
/** Over this last share of its reach a thing shrinks away, which catches the eye less than vanishing does. */
const SHRINK_SHARE = 0.15;
/** A moving model may reach this much beyond its resting bounds. */
const MOVING_MARGIN = 1.5;

export const seenWithin = (radius: number, { metersMax, radiiMax }: Reach): number =>
  Math.min(metersMax, Math.max(SEEN_METERS_MIN, radius * radiiMax));

const weightFloatsOf = ({ morphs }: Mesh): number => (morphs ? 4 * Math.ceil(morphs.targets / 4) : 0);
const floatsOf = ({ joints, mesh }: ModelLevel): number =>
  LOOK_FLOATS + MATRIX_FLOATS * Math.max(1, joints.length) + weightFloatsOf(mesh);

/** For one more instance. Returns where it starts. */
function makeRoom(bucket: Bucket): number {
  const { floats, length } = bucket;
  if (length === floats.length) {
    bucket.floats = new Float32Array(2 * length);
    bucket.floats.set(floats);
  }
  bucket.length += bucket.each;
  return length;
}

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

  function bucketOf(level: ModelLevel): Bucket {
    let bucket = buckets.get(level);
    if (!bucket) {
      const each = floatsOf(level);
      buckets.set(
        level,
        (bucket = { floats: new Float32Array(each), each, length: 0, nearestMeters: Infinity, isMorphed: false }),
      );
    }
    if (bucket.length === 0) {
      filled.set(level, bucket);
      bucket.nearestMeters = Infinity;
      bucket.isMorphed = false;
    }
    return bucket;
  }

  function append(data: number[]): number | undefined {
    if (length + data.length > floats.length) return undefined;
    floats.set(data, length);
    length += data.length;
    return (length - data.length) / 4;
  }

  // A town has thousands of placings, so what they share is read once, and the loop calls little.
  function add(
    sight: Sight,
    model: MeshedModel,
    { matrices: m, offset, look, playback, morphs }: Instances,
    reach?: Reach,
  ): void {
    const { volume, detailBias } = sight;
    const { center, radius, levels, rig, hasScaledLevels } = model;
    const [cx, cy, cz] = center;
    const [east, north, up] = offset;
    const swept = model.reach ?? radius * (levels[0].joints.length > 0 ? MOVING_MARGIN : 1);
    let level: ModelLevel | undefined;
    let bucket: Bucket | undefined;
    for (let at = 0; at < m.length; at += MATRIX_FLOATS) {
      const x = m[at] * cx + m[at + 1] * cy + m[at + 2] * cz + m[at + 3] + east;
      const y = m[at + 4] * cx + m[at + 5] * cy + m[at + 6] * cz + m[at + 7] + north;
      const z = m[at + 8] * cx + m[at + 9] * cy + m[at + 10] * cz + m[at + 11] + up;
      const scale = scaleOf(m, at);
      const meters = Math.sqrt(x * x + y * y + z * z);
      const limit = reach ? seenWithin(radius * scale, reach) : Infinity;
      if (!(meters < limit) || !touches(volume, x, y, z, swept * scale)) continue;
      let index = 0;
      const reckoned = (meters * detailBias) / (hasScaledLevels ? scale : 1);
      while (index + 1 < levels.length && reckoned >= levels[index].untilMeters) index++;
      if (level !== levels[index]) {
        level = levels[index];
        bucket = level.mesh.indices.length > 0 ? bucketOf(level) : undefined;
      }
      if (!bucket) continue;

      const start = makeRoom(bucket) + LOOK_FLOATS;
      const { joints } = level;
      const out = joints.length > 0 ? matrix : bucket.floats;
      const to = joints.length > 0 ? 0 : start;
      const size = model.isGround ? 1 : Math.min(1, (1 - meters / limit) / SHRINK_SHARE);
      for (let i = 0; i < LOOK_FLOATS; i++) bucket.floats[start - LOOK_FLOATS + i] = look[i];
      for (let row = 0; row < MATRIX_FLOATS; row += 4) {
        out[to + row] = m[at + row] * size;
        out[to + row + 1] = m[at + row + 1] * size;
        out[to + row + 2] = m[at + row + 2] * size;
      }
      out[to + 3] = m[at + 3] + east;
      out[to + 7] = m[at + 7] + north;
      out[to + 11] = m[at + 11] + up;
      if (joints.length > 0) poseJoints(bucket.floats, start, { rig, joints, matrix, playback });
      for (let i = 0, count = weightFloatsOf(level.mesh); i < count; i++)
        bucket.floats[bucket.length - count + i] = morphs && i < morphs.length ? morphs[i] : 0;
      if (morphs) bucket.isMorphed = true;
      if (meters < bucket.nearestMeters) bucket.nearestMeters = meters;
    }
  }

  return {
    floats,
    add,
    append,
    get length() {
      return length;
    },
    reset() {
      length = 0;
    },
    flush() {
      const batches: Batch[] = [];
      for (const [level, bucket] of filled) {
        const { mesh, solid, blended } = level;
        const { each, nearestMeters, isMorphed } = bucket;
        const instances = Math.floor(Math.min(bucket.length, floats.length - length) / each);
        if (instances > 0)
          batches.push({
            mesh,
            solid,
            blended,
            firstTexel: length / 4,
            texelsEach: each / 4,
            instances,
            nearestMeters,
            isMorphed,
          });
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
      const texelsEach = instance.length / 4;
      return joinAdjoining(sections).map(({ solid, blended }) => ({
        mesh,
        solid,
        blended,
        firstTexel,
        texelsEach,
        instances: 1,
        nearestMeters,
      }));
    },
  };
}
