import type { Mesh, Primitive } from '@gltf-transform/core';
import { BadModel } from '../limits.ts';
import type { Paint } from '../materials.ts';
import { cornersOf, triangleCountOf, vertexCountOf } from '../pieces.ts';

/** All the triangles of a mesh, in its own space and glTF's axes. */
export interface SceneMesh {
  positions: Float32Array;
  /** All zero for a vertex whose triangles are shaded flat. */
  normals: Float32Array;
  uvs: Float32Array;
  /** sRGB and opacity. */
  colors: Uint8Array;
  /** Three vertices for each triangle, counter-clockwise from the front. */
  corners: Uint32Array;
  /** For each triangle, an index into the scene's paints. */
  paints: Uint32Array;
}

/** What it gives holds until the next call, and is empty for an attribute that the primitive lacks. */
function readerOf(primitive: Primitive, name: string, morphs: number[]): (vertex: number) => number[] {
  const accessor = primitive.getAttribute(name);
  const [element, offset]: number[][] = [[], []];
  if (!accessor) return () => element;
  if (accessor.getCount() < vertexCountOf(primitive))
    throw new BadModel(`a mesh in it has ${name} for only some of its vertices`);
  const targets = primitive.listTargets().map((target, i) => (morphs[i] ? target.getAttribute(name) : null));
  return (vertex) => {
    accessor.getElement(vertex, element);
    for (let i = 0; i < targets.length; i++)
      targets[i]?.getElement(vertex, offset).forEach((value, axis) => (element[axis] += morphs[i] * value));
    return element;
  };
}

/** Primitives may share one long list of vertices, of which each uses a few. */
function usedVertices(primitive: Primitive): { corners: Uint32Array; used: number[] } {
  const corners = cornersOf(primitive, false);
  const numbers = new Int32Array(vertexCountOf(primitive));
  const used: number[] = [];
  for (let at = 0; at < corners.length; at++) corners[at] = (numbers[corners[at]] ||= used.push(corners[at])) - 1;
  return { corners, used };
}

export function readMesh(
  source: Mesh,
  morphs: number[],
  paintOf: (primitive: Primitive) => { paint: Paint; index: number },
): SceneMesh {
  const parts = source
    .listPrimitives()
    .filter((primitive) => triangleCountOf(primitive) > 0)
    .map((primitive) => ({ primitive, ...usedVertices(primitive) }));
  const vertexCount = parts.reduce((sum, { used }) => sum + used.length, 0);
  const cornerCount = parts.reduce((sum, { corners }) => sum + corners.length, 0);
  const mesh: SceneMesh = {
    positions: new Float32Array(3 * vertexCount),
    normals: new Float32Array(3 * vertexCount),
    uvs: new Float32Array(2 * vertexCount),
    colors: new Uint8Array(4 * vertexCount),
    corners: new Uint32Array(cornerCount),
    paints: new Uint32Array(cornerCount / 3),
  };
  let [vertex, corner] = [0, 0];
  for (const { primitive, corners, used } of parts) {
    const { paint, index } = paintOf(primitive);
    const [position, normal, uv, color] = ['POSITION', 'NORMAL', paint.uvAttribute, 'COLOR_0'].map((name) =>
      readerOf(primitive, name, morphs),
    );
    const plain = primitive.getAttribute('COLOR_0') ? undefined : paint.colorOf([]);
    mesh.paints.fill(index, corner / 3, (corner + corners.length) / 3);
    for (const own of corners) mesh.corners[corner++] = vertex + own;
    for (const stored of used) {
      const [point, facing] = [position(stored), normal(stored)];
      for (let axis = 0; axis < 3; axis++) {
        mesh.positions[3 * vertex + axis] = point[axis];
        mesh.normals[3 * vertex + axis] = facing[axis] || 0;
      }
      if (paint.image || Object.keys(paint.finish?.maps ?? {}).length > 0) {
        const [u = 0, v = 0] = uv(stored);
        mesh.uvs.set(paint.placeUv(u, v), 2 * vertex);
      }
      mesh.colors.set(plain ?? paint.colorOf(color(stored)), 4 * vertex++);
    }
  }
  if (!mesh.positions.every(Number.isFinite))
    throw new BadModel(`its mesh ${JSON.stringify(source.getName())} has positions that are not points`);
  return mesh;
}
