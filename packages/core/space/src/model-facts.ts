import type { VrmMeta } from './figure.ts';
import type { HumanBone } from './humanoid.ts';
import type { ModelNode, PackedRig } from './packed-model.ts';
import type { VehiclePart } from './vehicle-parts.ts';

/** What a world needs to know of a model from a file, which leaves out its looks. */
export interface ModelFacts {
  /** In an export, this is only its `outlineOfRig`. */
  model: PackedRig;
  /** What it collides with at rest: three corners for each triangle. */
  collision: Float32Array;
  /** The model's own, for those who need its collision and not its looks. */
  nodes: ModelNode[];
  /** What it would be made of as a vehicle. */
  vehicleParts?: VehiclePart[];
  /** Those that a humanoid needs, and that were not found. */
  missingBones: HumanBone[];
  summary: {
    /** With none, the file holds only clips, and the model is a placeholder that has them. */
    triangles: number;
    nodes: string[];
    clips: string[];
    /** The clip that each motion plays. */
    motions: Record<string, string>;
    /** A VRM's expressions, and any file's morph targets. */
    expressions?: string[];
    vrm?: VrmMeta;
    /** The node that each human bone is, in a VRM or a file of clips. */
    bones?: Record<string, string>;
  };
  /** What it will not show as the file has it. Each completes "The model …". */
  warnings: string[];
}
