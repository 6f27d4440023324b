import type { Node } from '@gltf-transform/core';
import { POSE_FLOATS } from '@portalspace/space';
import { mat4, quat, vec3 } from 'gl-matrix';
import { BadModel } from './limits.ts';

/** glTF has y up and faces +z; we have z up and face +y. The change is its own inverse. */
export const CHANGE_OF_AXES = mat4.fromValues(-1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1);

export const multiply = (a: mat4, b: mat4): mat4 => mat4.multiply(mat4.create(), a, b);
export const inOurAxes = (matrix: mat4): mat4 => multiply(CHANGE_OF_AXES, multiply(matrix, CHANGE_OF_AXES));

export type Channel = 'translation' | 'rotation' | 'scale';
/** What an animation has changed. */
export type Changes = Map<Node, Partial<Record<Channel, number[]>>>;

/** A file's nodes. Each is a part of the model, and one more part, the last, is the model itself. */
export class Hierarchy {
  readonly nodes: Node[];
  readonly #parts: Map<Node, number>;
  /** Parents before their children. */
  readonly #descent: { node: Node; parent: number; rest: Record<Channel, number[]> }[] = [];

  constructor(nodes: Node[]) {
    this.nodes = nodes;
    this.#parts = new Map(nodes.map((node, part) => [node, part]));
    const reached = nodes.filter((node) => !node.getParentNode());
    for (const node of reached) {
      reached.push(...node.listChildren());
      const rest = { translation: node.getTranslation(), rotation: node.getRotation(), scale: node.getScale() };
      this.#descent.push({ node, parent: this.partOf(node.getParentNode()), rest });
    }
    if (reached.length < nodes.length) throw new BadModel('a node in it is its own ancestor');
  }

  partOf(node: Node | null): number {
    return node ? this.#parts.get(node)! : this.nodes.length;
  }

  /** Of each part, in the model's space and our axes. */
  matrices(changes?: Changes): mat4[] {
    const matrices: mat4[] = [];
    matrices[this.nodes.length] = mat4.create();
    for (const { node, parent, rest } of this.#descent) {
      const { translation, rotation, scale } = { ...rest, ...changes?.get(node) };
      const turn = quat.normalize(quat.create(), rotation);
      const local = mat4.fromRotationTranslationScale(mat4.create(), turn, translation, scale);
      matrices[this.partOf(node)] = multiply(matrices[parent], inOurAxes(local));
    }
    if (matrices.every((matrix) => Array.from(matrix).every(Number.isFinite))) return matrices;
    throw new BadModel('a node in it has a transform that is not finite');
  }
}

/** The cosine between two axes beyond which a slant shows: about 10°. */
const SHEAR_SEEN = 0.17;

export function isSheared(matrix: mat4): boolean {
  const axes = [0, 4, 8].map((at) => vec3.normalize(vec3.create(), [matrix[at], matrix[at + 1], matrix[at + 2]]));
  return axes.some((axis, i) => Math.abs(vec3.dot(axis, axes[(i + 1) % 3])) > SHEAR_SEEN);
}

/** A pose has no shear, which arises only where a part turns inside one that is stretched. */
export function poseOf(matrices: mat4[]): Float32Array<ArrayBuffer> {
  const pose = new Float32Array(POSE_FLOATS * matrices.length);
  const [rotation, unscaled] = [quat.create(), mat4.create()];
  matrices.forEach((matrix, part) => {
    const scale = Array.from(mat4.getScaling([0, 0, 0], matrix));
    if (mat4.determinant(matrix) < 0) scale[0] *= -1;
    if (scale.includes(0)) quat.identity(rotation);
    else {
      mat4.scale(unscaled, matrix, [1 / scale[0], 1 / scale[1], 1 / scale[2]]);
      quat.normalize(rotation, mat4.getRotation(rotation, unscaled));
    }
    pose.set([matrix[12], matrix[13], matrix[14], ...rotation, ...scale], POSE_FLOATS * part);
  });
  return pose;
}
