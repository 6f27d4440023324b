import type { Playback } from '@portalspace/animation';
import { MATRIX_FLOATS, type Vec3 } from '@portalspace/space';
import type { Mesh, MeshedModel, ModelLevel, Section } from '@portalspace/space/scene';
import type { Volume } from './camera.ts';
import { Culler, type Reach, SIGHTING_FLOATS } from './culling.ts';
import type { Batch } from './visible.ts';
import { poseJoints } from './joints.ts';

export { seenWithin } from './culling.ts';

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

/** A set of rigid instances that outlasts its frame. Its batches count their texels from the start of `floats`. */
export interface KeptSet {
  floats: Float32Array;
  batches: Batch[];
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
  /** Copies the set that has just been flushed. */
  keep(batches: Batch[]): KeptSet;
  /** A kept set again, moved by `shift`. It is left out if it does not fit. */
  repeat(kept: KeptSet, shift: Vec3): Batch[];
  /** A set of its own: sections of a mesh that stands at `offset` from the eye. Those that adjoin share a batch. */
  sections(mesh: Mesh, sections: Section[], offset: Vec3, meters: number): Batch[];
  /** Adds data of another layout, in fours. Returns its first texel, or nothing if it does not fit. */
  append(data: number[]): number | undefined;
}

/** The instances of one level, in the set under way. */
interface Bucket {
  level: ModelLevel;
  floats: Float32Array;
  /** Floats for an instance. */
  each: number;
  length: number;
  nearestMeters: number;
  isMorphed: boolean;
}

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

const movedBy = (batch: Batch, texels: number): Batch => ({ ...batch, firstTexel: batch.firstTexel + texels });

/** Moves a run of rigid instances. */
function translate(floats: Float32Array, start: number, end: number, [east, north, up]: Vec3): void {
  for (let at = start + LOOK_FLOATS; at < end; at += LOOK_FLOATS + MATRIX_FLOATS) {
    floats[at + 3] += east;
    floats[at + 7] += north;
    floats[at + 11] += up;
  }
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
  const filled: Bucket[] = [];
  const culler = new Culler();
  const matrix = new Float32Array(MATRIX_FLOATS);
  const looks = new Float32Array(LOOK_FLOATS);
  let length = 0;

  /** Nothing for a level that draws nothing. */
  function bucketOf(level: ModelLevel): Bucket | undefined {
    let bucket = buckets.get(level);
    if (!bucket) {
      if (level.mesh.indices.length === 0) return undefined;
      const each = floatsOf(level);
      bucket = { level, floats: new Float32Array(each), each, length: 0, nearestMeters: Infinity, isMorphed: false };
      buckets.set(level, bucket);
    }
    if (bucket.length === 0) {
      filled.push(bucket);
      bucket.nearestMeters = Infinity;
      bucket.isMorphed = false;
    }
    return bucket;
  }

  function append(data: number[]): number | undefined {
    if (length + data.length > floats.length) return undefined;
    for (let i = 0; i < data.length; i++) floats[length++] = data[i];
    return (length - data.length) / 4;
  }

  /** Makes the model's matrix, which the bucket's last instance has at `start`, into its joints' matrices and weights. */
  function pose(bucket: Bucket, start: number, { rig }: MeshedModel, { playback, morphs }: Instances): void {
    const { joints, mesh } = bucket.level;
    for (let i = 0; i < MATRIX_FLOATS; i++) matrix[i] = bucket.floats[start + i];
    if (joints.length > 0) poseJoints(bucket.floats, start, { rig, joints, matrix, playback });
    const count = weightFloatsOf(mesh);
    if (count === 0) return;
    bucket.floats.fill(0, bucket.length - count, bucket.length);
    if (!morphs) return;
    for (let i = 0; i < count && i < morphs.length; i++) bucket.floats[bucket.length - count + i] = morphs[i];
    bucket.isMorphed = true;
  }

  function add(sight: Sight, model: MeshedModel, instances: Instances, reach?: Reach): void {
    const { matrices: m, offset, look } = instances;
    const end = culler.cull(sight.volume, model, m, offset, reach);
    if (end === 0) return;
    const { sightings } = culler;
    const { detailBias } = sight;
    const { levels } = model;
    const shrinks = model.isGround !== true;
    const isScaled = model.hasScaledLevels === true;
    for (let i = 0; i < LOOK_FLOATS; i++) looks[i] = look[i];
    let bucket: Bucket | undefined;
    let isPosed = false;
    // The level's distances.
    let from = 0;
    let until = 0;
    for (let sighting = 0; sighting < end; sighting += SIGHTING_FLOATS) {
      const meters = sightings[sighting + 1];
      const reckoned = (meters * detailBias) / (isScaled ? sightings[sighting + 2] : 1);
      if (!(reckoned >= from && reckoned < until)) {
        let index = 0;
        for (from = 0; index + 1 < levels.length && reckoned >= levels[index].untilMeters; index++)
          from = Math.max(from, levels[index].untilMeters);
        until = index + 1 < levels.length ? levels[index].untilMeters : Infinity;
        bucket = bucketOf(levels[index]);
        isPosed = levels[index].joints.length > 0 || levels[index].mesh.morphs !== undefined;
      }
      if (!bucket) continue;
      let to = makeRoom(bucket);
      const out = bucket.floats;
      const size = shrinks ? sightings[sighting + 3] : 1;
      for (let i = 0; i < LOOK_FLOATS; i++) out[to++] = looks[i];
      for (let row = 0, at = sightings[sighting] | 0; row < 3; row++) {
        out[to++] = m[at++] * size;
        out[to++] = m[at++] * size;
        out[to++] = m[at++] * size;
        out[to++] = m[at++] + offset[row];
      }
      if (isPosed) pose(bucket, to - MATRIX_FLOATS, model, instances);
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
      for (const bucket of filled) {
        const { mesh, solid, blended } = bucket.level;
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
      filled.length = 0;
      return batches.length < 2 ? batches : batches.toSorted((a, b) => a.nearestMeters - b.nearestMeters);
    },
    keep(batches) {
      const first = batches.reduce((least, { firstTexel }) => Math.min(least, firstTexel), length / 4);
      return { floats: floats.slice(4 * first, length), batches: batches.map((batch) => movedBy(batch, -first)) };
    },
    repeat(kept, shift) {
      const start = length;
      if (start + kept.floats.length > floats.length) return [];
      floats.set(kept.floats, start);
      length += kept.floats.length;
      translate(floats, start, length, shift);
      return kept.batches.map((batch) => movedBy(batch, start / 4));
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
        isMorphed: false,
      }));
    },
  };
}
