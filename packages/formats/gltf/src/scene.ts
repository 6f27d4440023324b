// What a file's scene shows, and where.
import type { Document, Node } from '@gltf-transform/core';
import type { InstancedMesh, Visibility } from '@gltf-transform/extensions';
import { mat4 } from 'gl-matrix';
import { expectWithin } from './limits.ts';
import { triangleCountOf, usedVerticesOf } from './pieces.ts';

const instancingOf = (node: Node): InstancedMesh | null => node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
export const instanceCountOf = (node: Node): number => instancingOf(node)?.listAttributes()[0]?.getCount() ?? 1;

export const isHidden = (node: Node): boolean =>
  node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() === false;

/** Where each copy of a node's mesh is, within the node. Most have one. */
export function instancesOf(node: Node): mat4[] {
  const instancing = instancingOf(node);
  return Array.from({ length: instanceCountOf(node) }, (_, i) => {
    const read = (name: string, absent: number[]): number[] =>
      instancing?.getAttribute(name)?.getElement(i, [] as number[]) ?? absent;
    const [rotation, translation] = [read('ROTATION', [0, 0, 0, 1]), read('TRANSLATION', [0, 0, 0])];
    return mat4.fromRotationTranslationScale(mat4.create(), rotation, translation, read('SCALE', [1, 1, 1]));
  });
}

/** The default scene's nodes that have meshes, in the file's order. Throws if those are too large. */
export function readScene(document: Document): { meshNodes: Node[]; triangles: number } {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  const reached = new Set<Node>();
  scene?.traverse((node) => reached.add(node));
  const meshNodes = root.listNodes().filter((node) => node.getMesh() && (!scene || reached.has(node)));
  let [triangles, vertices] = [0, 0];
  for (const node of meshNodes) {
    for (const primitive of node.getMesh()!.listPrimitives()) {
      triangles += instanceCountOf(node) * triangleCountOf(primitive);
      if (triangleCountOf(primitive) > 0) vertices += instanceCountOf(node) * usedVerticesOf(primitive).length;
    }
  }
  for (const [what, count] of [
    ['triangles', triangles],
    ['vertices', vertices],
  ] as const)
    expectWithin(what, count, `Simplify it from ${count.toLocaleString('en')}, or split it into several files`);
  return { meshNodes, triangles };
}
