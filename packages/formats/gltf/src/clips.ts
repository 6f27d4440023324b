import type { Animation, AnimationSampler, Node } from '@gltf-transform/core';
import { type BoneMap, chooseClips, clamp, isCyclic, lerp, type PackedModel, type PoseClip } from '@portalspace/space';
import { type mat4, quat } from 'gl-matrix';
import type { Dials } from './dials.ts';
import { type Changes, type Channel, type Hierarchy } from './hierarchy.ts';
import { BadModel, expectWithin } from './limits.ts';
import { numbersOf } from './read.ts';
import { TravelMeter } from './travel.ts';

const FPS = 30;
const CHANNEL_SIZES: Record<string, number | undefined> = { translation: 3, rotation: 4, scale: 3 };
/** A clip is a cycle if its end is no further from its start than this many of its usual steps. */
const CYCLE_GAP_STEPS = 3;
const NO_GAP = 1e-3;

interface Track {
  node: Node;
  channel: Channel | 'weights';
  times: Float32Array;
  valueAt(seconds: number): number[];
}

function readSampler(sampler: AnimationSampler | null, channel: Track['channel']): Pick<Track, 'times' | 'valueAt'> {
  const [times, values] = [sampler?.getInput(), sampler?.getOutput()].map((accessor) =>
    accessor ? numbersOf(accessor) : new Float32Array(),
  );
  const interpolation = sampler?.getInterpolation();
  // A spline's key is the slope into it, its value, and the slope out of it.
  const isSpline = interpolation === 'CUBICSPLINE';
  const size = CHANNEL_SIZES[channel] ?? Math.floor(values.length / times.length / (isSpline ? 3 : 1));
  if (times.length === 0 || values.length !== times.length * size * (isSpline ? 3 : 1))
    throw new BadModel('an animation in it does not have one value for each key');
  const element = (index: number): number[] => Array.from(values.subarray(size * index, size * (index + 1)));
  let key = 0;

  /** Times must not go back. */
  function valueAt(seconds: number): number[] {
    while (times[key + 1] <= seconds) key++;
    const next = Math.min(key + 1, times.length - 1);
    const span = times[next] - times[key];
    const t = span > 0 && interpolation !== 'STEP' ? clamp((seconds - times[key]) / span, 0, 1) : 0;
    if (isSpline) {
      const [from, leaving, arriving, to] = [3 * key + 1, 3 * key + 2, 3 * next, 3 * next + 1].map(element);
      const bend = (i: number): number => span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
      return from.map((value, i) => lerp(value, to[i], t * t * (3 - 2 * t)) + bend(i));
    }
    const [from, to] = [element(key), element(next)];
    return channel === 'rotation'
      ? Array.from(quat.slerp(quat.create(), from, to, t))
      : from.map((value, i) => lerp(value, to[i], t));
  }
  return { times, valueAt };
}

function tracksOf(animation: Animation): Track[] {
  return animation.listChannels().flatMap((each) => {
    const [node, channel] = [each.getTargetNode(), each.getTargetPath() as Track['channel']];
    const isKnown = channel === 'weights' || CHANNEL_SIZES[channel];
    return node && isKnown ? { node, channel, ...readSampler(each.getSampler(), channel) } : [];
  });
}

/** The greatest difference in any of their numbers. */
function gapBetween(a: ArrayLike<number>[], b: ArrayLike<number>[]): number {
  let gap = 0;
  for (let part = 0; part < a.length; part++)
    for (let i = 0; i < a[part].length; i++) gap = Math.max(gap, Math.abs(a[part][i] - b[part][i]));
  return gap;
}

function isCycle(gap: number, steps: number[]): boolean {
  const usual = steps.toSorted((a, b) => a - b)[steps.length >> 1];
  return gap <= Math.max(NO_GAP, usual * Math.min(CYCLE_GAP_STEPS, steps.length / 2));
}

/** A file's animations. */
export class Clips {
  /** One that has no name, or an earlier one's, goes by its index. */
  readonly names: string[] = [];
  readonly #tracks: Track[][];

  constructor(animations: Animation[]) {
    this.#tracks = animations.map(tracksOf);
    animations.forEach((animation, index) => {
      const given = animation.getName();
      const name = given && !this.names.includes(given) ? given : String(index);
      this.names.push(name);
    });
  }

  /** The name of the clip that each motion plays. */
  get motions(): Record<string, string> {
    return Object.fromEntries(Array.from(chooseClips(this.names), ([motion, index]) => [motion, this.names[index]]));
  }

  get animatedNodes(): Set<Node> {
    return new Set(this.#tracks.flat().flatMap(({ node, channel }) => (channel === 'weights' ? [] : node)));
  }

  get morphedNodes(): Set<Node> {
    return new Set(this.#tracks.flat().flatMap(({ node, channel }) => (channel === 'weights' ? node : [])));
  }

  /** Samples every part at 30 frames a second, once. `onFrame` is shown each frame's matrices in the model's space. */
  bake(
    hierarchy: Hierarchy,
    { dials, bones }: { dials: Dials; bones: BoneMap },
    onFrame: (matrices: mat4[]) => void,
  ): Pick<PackedModel, 'clips' | 'motions'> {
    const clips: PoseClip[] = [];
    const played: number[][] = [];
    let poseCount = 0;
    for (const tracks of this.#tracks) {
      const start = Math.min(...tracks.map(({ times }) => times[0]));
      const seconds = Math.max(0, Math.max(...tracks.map(({ times }) => times.at(-1)!)) - start);
      const count = Math.max(1, Math.round(seconds * FPS));
      poseCount += (count + 1) * (hierarchy.nodes.length + dials.count);
      expectWithin(
        'poses (nodes times frames of animation, at 30 a second)',
        poseCount,
        'Export it with only the clips that you need',
      );
      const poses: Float32Array<ArrayBuffer>[] = [];
      const shifted = tracks.flatMap(({ node, channel }) => (channel === 'translation' ? node : []));
      const meter = new TravelMeter(hierarchy, bones, shifted);
      let [first, last]: ArrayLike<number>[][] = [];
      const steps: number[] = [];
      for (let frame = 0; frame <= count; frame++) {
        const changes: Changes = new Map();
        for (const { node, channel, valueAt } of tracks)
          changes.set(node, { ...changes.get(node), [channel]: valueAt(start + seconds * (frame / count)) });
        const matrices = hierarchy.matrices(changes);
        const weights = dials.read(changes);
        const shown = [...matrices, weights];
        if (last) steps.push(gapBetween(last, shown));
        first ??= shown;
        last = shown;
        onFrame(matrices);
        meter.see(matrices);
        poses.push(dials.extend(hierarchy.pose(changes), weights));
      }
      const joined = new Float32Array(count * poses[0].length);
      poses.slice(0, count).forEach((pose, frame) => joined.set(pose, frame * pose.length));
      const travel = meter.finish(seconds);
      const fps = seconds > 0 ? count / seconds : 0;
      const motion = [clips.push({ poses: joined, count, fps, ...(travel && { travel }) }) - 1];
      if (!isCycle(gapBetween(first, last), steps))
        motion.push(clips.push({ poses: poses[count], count: 1, fps: 0 }) - 1);
      played.push(motion);
    }
    return { clips, motions: this.#name(played) };
  }

  #name(played: number[][]): PackedModel['motions'] {
    const motions = new Map(this.names.map((name, index) => [name, played[index]]));
    for (const [motion, index] of chooseClips(this.names))
      motions.set(motion, isCyclic(motion) ? played[index].slice(0, 1) : played[index]);
    return Array.from(motions, ([name, clips]) => ({ name, clips }));
  }
}
