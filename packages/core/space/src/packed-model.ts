import type { Figure, PieceMorph } from './figure.ts';
import type { Finish } from './finish.ts';
import type { Hook } from './hooks.ts';
import type { Humanoid } from './humanoid.ts';
import type { Vec3 } from './math/shapes.ts';

/** For each part, in its parent's space: x, y, z; its rotation as x, y, z, w; and its scale along its own x, y and z. */
export const POSE_FLOATS = 10;

/** How far a clip's root has gone, in the model's space. */
export interface RootTrack {
  seconds: number;
  /** x, y and z at even steps, from 0 at its start to its very end. */
  points: Float32Array;
}

/** Poses in playing order, each with every part of the model. */
export interface PoseClip {
  poses: Float32Array<ArrayBuffer>;
  count: number;
  /** Never negative; 0 holds the first pose. */
  fps: number;
  /** What happens as each of these poses is left. */
  hooks?: { frame: number; hook: Hook }[];
  /** Absent if it stays on the spot. The poses include it, unless it `isInPlace`. */
  travel?: RootTrack;
  isInPlace?: boolean;
}

/** How a model's parts hang together. */
export interface Skeleton {
  /** The pose that it has when no clip plays. */
  rest: Float32Array<ArrayBuffer>;
  /** Of each part. A part with -1, or with none listed, hangs from the model itself. */
  parents?: readonly number[];
  /** Of the nodes, in a model from a file. */
  names?: readonly string[];
  humanoid?: Humanoid;
}

/** A skeleton and how it moves. */
export interface Rig extends Skeleton, Figure {
  /**
   * By name. A motion's clips play in order, and the last repeats. `idle`, `walk`, `run`, `air`, `swim`,
   * `tread` and `climb` follow an entity's gait, and plugins ask for the others.
   */
  motions: Partial<Record<string, PoseClip[]>>;
  /** The metres a second that a gait was drawn for, where that is known. */
  speeds?: Partial<Record<string, number>>;
  /** Where a figure of any build holds things, if its file says: `leftHand` and `rightHand`, each in a part's frame. */
  grips?: Partial<Record<string, { part: number; origin: Vec3 }>>;
}

/** How many joints can share a vertex. */
export const JOINTS_PER_VERTEX = 4;

/** What a texture shows beyond its edges. */
export type Wrap = 'repeat' | 'clamp' | 'mirror';

/** A node of the model's file. Its index is its part. */
export interface ModelNode {
  name: string;
  /** -1 for none. */
  parent: number;
  /** Unless a plugin shows it. */
  hidden: boolean;
  /** The model's collision has each node's triangles in turn. */
  collisionTriangles: number;
}

/** Triangles of one material, counter-clockwise from the front. */
export interface ModelPiece {
  node: number;
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  /** sRGB and opacity. */
  colors: Uint8Array;
  /** For each vertex: indices into the model's `joints`, and their shares in 255ths, the greatest first. */
  joints: Uint8Array;
  weights: Uint8Array;
  indices: Uint32Array;
  /** The indices of each coarser detail. */
  details?: Uint32Array[];
  /** Nothing for a matte or unlit material. */
  finish?: Finish;
  /** For those of the finish's maps that lie otherwise than its colour. */
  secondUvs?: Float32Array;
  /** Counted from 1; 0 for none. */
  image: number;
  /** Along either axis. */
  repeats: boolean;
  /** Along u and v. */
  wraps: [Wrap, Wrap];
  /** `cut` makes each pixel wholly solid or wholly clear. */
  alpha: 'ignore' | 'cut' | 'keep';
  luminosity: number;
  morphs?: PieceMorph[];
}

/** A model that comes from no records, as plain data: z up, facing north, in metres. */
export interface PackedModel {
  pieces: ModelPiece[];
  /** How far each coarser detail strays from the finest, in metres. */
  detailErrors?: number[];
  nodes: ModelNode[];
  /**
   * With none, the model is rigid. `bind` is three rows of four, and takes a vertex into its part's space; without
   * one, it is there already.
   */
  joints: { part: number; bind?: Float32Array }[];
  /** A pose has a part for each node, in the space of that node's parent, then one for the model itself, and then any dials. */
  rest: Float32Array<ArrayBuffer>;
  clips: PoseClip[];
  /** Each plays those clips in order, and repeats the last. */
  motions: { name: string; clips: number[] }[];
  /** The rest of its rig. */
  figure?: Figure & Pick<Rig, 'humanoid'>;
  /** A sphere around it at rest. */
  center: Vec3;
  radius: number;
  /** How far from `center` its motions take it. */
  reach: number;
}

export type PackedRig = Pick<PackedModel, 'nodes' | 'rest' | 'clips' | 'motions' | 'figure'>;

export function rigOfPacked({ nodes, rest, clips, motions, figure }: PackedRig): Rig {
  return {
    rest,
    parents: nodes.map(({ parent }) => parent),
    names: nodes.map(({ name }) => name),
    motions: Object.fromEntries(motions.map((motion) => [motion.name, motion.clips.map((i) => clips[i])])),
    ...figure,
  };
}

/** Enough to tell what plays, for how long and how far it goes. Only its gaits have their poses, which give their speeds. */
export function outlineOfRig({ nodes, rest, clips, motions, figure }: PackedRig): PackedRig {
  const gaits = motions.flatMap(({ name, clips: [first] }) => (name === 'walk' || name === 'run' ? first : []));
  const outlined = clips.map((clip, i) => (gaits.includes(i) ? clip : { ...clip, poses: new Float32Array() }));
  return { nodes, rest, clips: outlined, motions, figure };
}
