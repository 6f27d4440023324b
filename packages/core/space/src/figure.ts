// What a model from a file may have besides its bones: shapes that it can take, and parts that move by themselves.
import type { Vec3 } from './math/shapes.ts';

/** A change of shape, colour or texture place, which is mixed in by a weight. */
export interface MorphTarget {
  /** Several meshes may have targets of one name. One that only an expression uses has none. */
  name: string;
  /** The weight that the model's vertices have already. */
  saved: number;
  /** The dial by which clips move it. */
  part?: number;
}

/** What a morph target adds, at a weight of 1, to some of a piece's vertices. */
export interface PieceMorph {
  /** An index into the model's `morphTargets`. */
  target: number;
  /** In rising order. */
  vertices: Uint32Array;
  /** Three numbers for each, as in the piece's `positions` and `normals`. */
  offsets: Float32Array;
  normals?: Float32Array;
  /** Two for each. */
  uvs?: Float32Array;
  /** Four for each: sRGB and opacity, where 1 is all. */
  colors?: Float32Array;
}

/** The kinds of expression that others can hold back. */
export type ExpressionKind = 'blink' | 'mouth' | 'lookAt';

/** A VRM's. */
export interface Expression {
  name: string;
  /** The dial by which clips move it. */
  part: number;
  /** It shows wholly above a half, and otherwise not at all. */
  isBinary: boolean;
  binds: { target: number; weight: number }[];
  /** While it shows, `block` stops those of a kind, and `blend` weakens them by its own weight. */
  overrides: Partial<Record<ExpressionKind, 'block' | 'blend'>>;
}

/** A gaze of up to `degrees` gives up to `output`: degrees of the eye's bone, or an expression's weight. */
export interface GazeRange {
  degrees: number;
  output: number;
}

/** How a VRM's eyes follow what it looks at. `inner` is towards the nose. */
export interface Gaze extends Record<'inner' | 'outer' | 'up' | 'down', GazeRange> {
  by: 'bone' | 'expression';
}

/** A sphere, or with a `tail` a capsule, in its part's space. */
export interface SpringCollider {
  part: number;
  offset: Vec3;
  tail?: Vec3;
  radius: number;
}

/** A bone that swings, with the meanings of `VRMC_springBone`. */
export interface SpringJoint {
  part: number;
  /** Its far end, in its own space. */
  tail: Vec3;
  stiffness: number;
  drag: number;
  /** Its direction times its power. */
  gravity: Vec3;
  radius: number;
  colliders: SpringCollider[];
  /** The part whose movement it does not feel. */
  center?: number;
}

/** A part that turns as another moves, with the meanings of `VRMC_node_constraint`. */
export interface Constraint {
  kind: 'roll' | 'aim' | 'rotation';
  part: number;
  source: number;
  /** In its own space. A `rotation` has no use for it. */
  axis: Vec3;
  weight: number;
}

/** A dial is a part that comes after the model's own and carries no vertex. Its x is a weight. */
export interface Figure {
  /** The nodes that its own clips move. */
  movedParts?: number[];
  morphTargets?: MorphTarget[];
  expressions?: Expression[];
  gaze?: Gaze;
  /** Parents before their children. */
  springs?: SpringJoint[];
  /** Sources before those that depend on them. */
  constraints?: Constraint[];
}

/** Who made a VRM, and what they allow. A VRM 0.x's terms are given in the words of 1.0. All text is the file's own. */
export interface VrmMeta {
  version: '0.x' | '1.0';
  name: string;
  authors: string[];
  copyright?: string;
  /** A 0.x file's `licenseName`, such as `CC_BY`. */
  licenseName?: string;
  licenseUrl?: string;
  otherLicenseUrl?: string;
  avatarPermission: 'onlyAuthor' | 'onlySeparatelyLicensedPerson' | 'everyone';
  commercialUsage: 'personalNonProfit' | 'personalProfit' | 'corporation';
  creditNotation: 'required' | 'unnecessary';
  modification: 'prohibited' | 'allowModification' | 'allowModificationRedistribution';
  allowRedistribution: boolean;
  allowViolence: boolean;
  allowSexual: boolean;
  allowPoliticalOrReligious: boolean;
  allowAntisocialOrHate: boolean;
}
