import type { Node } from '@gltf-transform/core';
import { normalizeRotation, POSE_FLOATS } from '@portalspace/space';
import { mat4, quat } from 'gl-matrix';
import { BadModel } from './limits.ts';

/** glTF has y up and faces +z; we have z up and face +y. The change is its own inverse. */
export const CHANGE_OF_AXES = mat4.fromValues(-1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1);

export const multiply = (a: mat4, b: mat4): mat4 => mat4.multiply(mat4.create(), a, b);
export const inOurAxes = (matrix: mat4): mat4 => multiply(CHANGE_OF_AXES, multiply(matrix, CHANGE_OF_AXES));

export const depthOf = (node: Node): number => (node.getParentNode() ? 1 + depthOf(node.getParentNode()!) : 0);

export const UNMOVED = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];

export type Channel = 'translation' | 'rotation' | 'scale';
/** What an animation has changed. */
export type Changes = Map<Node, Partial<Record<Channel | 'weights', number[]>>>;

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

  /** Each part in its parent's space, and our axes. */
  pose(changes?: Changes): Float32Array<ArrayBuffer> {
    const pose = new Float32Array(POSE_FLOATS * (this.nodes.length + 1));
    pose.set(UNMOVED, POSE_FLOATS * this.nodes.length);
    for (const { node, rest } of this.#descent) {
      const {
        translation: [x, y, z],
        rotation,
        scale: [wide, tall, deep],
      } = { ...rest, ...changes?.get(node) };
      const turn = normalizeRotation({ x: -rotation[0], y: rotation[2], z: rotation[1], w: rotation[3] });
      pose.set([-x, z, y, turn.x, turn.y, turn.z, turn.w, wide, deep, tall], POSE_FLOATS * this.partOf(node));
    }
    return pose;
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
