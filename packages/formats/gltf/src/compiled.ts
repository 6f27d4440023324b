import type { HumanBone, ModelNode, PackedModel, VehiclePart, VrmMeta } from '@portalspace/space';
import type { ModelImage } from './images.ts';

/** All that is kept of a glTF file, as plain data. */
export interface CompiledModel {
  model: PackedModel;
  /** What it collides with at rest: three corners for each triangle. */
  collision: Float32Array;
  /** The model's own, for those who need its collision and not its looks. */
  nodes: ModelNode[];
  /** What it would be made of as a vehicle. */
  vehicleParts?: VehiclePart[];
  /** Pieces count them from 1. */
  images: ModelImage[];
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
