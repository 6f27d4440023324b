import { type Node, Primitive } from '@gltf-transform/core';
import { JOINTS_PER_VERTEX, type ModelPiece } from '@portalspace/space';
import { mat3, type mat4, vec3 } from 'gl-matrix';
import { BadModel } from './limits.ts';
import type { Paint } from './materials.ts';
import type { Morphs, Repaint } from './morphs.ts';
import { numbersOf } from './read.ts';

/** How a primitive's vertices get into a joint's space. */
export interface Mounting {
  /** The index of the node that shows it. */
  node: number;
  /** The share of each of its morph targets, as it was saved. */
  morphs: number[];
  /** From glTF's axes. */
  matrix: mat4;
  /** Whether it ends up as its own mirror image, which turns its triangles inside out. */
  isMirrored: boolean;
  /** One for all its vertices, or for each bone of its skin. */
  joint: number | ((bone: number) => number);
}

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

export const vertexCountOf = (primitive: Primitive): number => primitive.getAttribute('POSITION')?.getCount() ?? 0;

/** Points and lines have none. */
export function triangleCountOf(primitive: Primitive): number {
  const count = vertexCountOf(primitive) && (primitive.getIndices()?.getCount() ?? vertexCountOf(primitive));
  if (primitive.getMode() === TRIANGLES) return Math.floor(count / 3);
  return [TRIANGLE_STRIP, TRIANGLE_FAN].includes(primitive.getMode()) ? Math.max(0, count - 2) : 0;
}

export function cornersOf(primitive: Primitive, isMirrored: boolean): Uint32Array {
  const stored = primitive.getIndices()?.getArray();
  const [mode, vertices] = [primitive.getMode(), vertexCountOf(primitive)];
  return new Uint32Array(3 * triangleCountOf(primitive)).map((_, at) => {
    const triangle = Math.floor(at / 3);
    const isReversed = isMirrored !== (mode === TRIANGLE_STRIP && triangle % 2 === 1);
    const corner = isReversed ? 2 - (at % 3) : at % 3;
    const place = mode === TRIANGLE_FAN && corner === 0 ? 0 : (mode === TRIANGLES ? 3 : 1) * triangle + corner;
    const vertex = stored?.[place] ?? place;
    if (vertex >= 0 && vertex < vertices) return vertex;
    throw new BadModel(`a triangle in it uses vertex ${vertex}, of ${vertices}`);
  });
}

/** The vertices that its triangles use, in rising order. A VRM's primitives often share those of the whole mesh. */
export function usedVerticesOf(primitive: Primitive): Uint32Array {
  const isUsed = new Uint8Array(vertexCountOf(primitive));
  for (const vertex of primitive.getIndices()?.getArray() ?? isUsed.keys()) isUsed[vertex] = 1;
  return Uint32Array.from(isUsed.keys()).filter((vertex) => isUsed[vertex]);
}

/** Gives an empty element for an attribute that the primitive lacks. */
function readerOf(primitive: Primitive, name: string, morphs: number[] = []): (vertex: number) => Float32Array {
  const accessor = primitive.getAttribute(name);
  if (accessor && accessor.getCount() < vertexCountOf(primitive))
    throw new BadModel(`a mesh in it has ${name} for only some of its vertices`);
  const [numbers, size] = accessor ? [numbersOf(accessor), accessor.getElementSize()] : [new Float32Array(), 0];
  primitive.listTargets().forEach((target, i) => {
    const offsets = morphs[i] ? target.getAttribute(name) : null;
    if (offsets) numbersOf(offsets).forEach((offset, at) => (numbers[at] += morphs[i] * offset));
  });
  return (vertex) => numbers.subarray(size * vertex, size * (vertex + 1));
}

/** A vertex's greatest influences, with shares in 255ths that add up. */
function influenceReader(
  primitive: Primitive,
  { joint }: Mounting,
): (vertex: number) => Record<'joints' | 'weights', number[]> {
  if (typeof joint === 'number') return () => ({ joints: [joint], weights: [255] });
  const sets = [0, 1].map((set) => [readerOf(primitive, `JOINTS_${set}`), readerOf(primitive, `WEIGHTS_${set}`)]);
  return (vertex) => {
    const all = sets.flatMap(([bones, shares]) => Array.from(bones(vertex), (bone, i) => [bone, shares(vertex)[i]]));
    const kept = all
      .filter(([, share]) => share > 0)
      .toSorted((a, b) => b[1] - a[1])
      .slice(0, JOINTS_PER_VERTEX);
    const whole = kept.reduce((sum, [, share]) => sum + share, 0);
    const lesser = kept.slice(1).map(([, share]) => Math.round((255 * share) / whole));
    const joints = kept.length > 0 ? kept.map(([bone]) => joint(bone)) : [joint(0)];
    return { joints, weights: [lesser.reduce((left, share) => left - share, 255), ...lesser] };
  };
}

function shadeFlat({ positions, normals }: ModelPiece, isMirrored: boolean): void {
  const corner = (at: number): vec3 => positions.subarray(at, at + 3);
  const [first, second] = [vec3.create(), vec3.create()];
  for (let at = 0; at < positions.length; at += 9) {
    vec3.cross(first, vec3.sub(first, corner(at + 3), corner(at)), vec3.sub(second, corner(at + 6), corner(at)));
    vec3.scale(first, vec3.normalize(first, first), isMirrored ? -1 : 1);
    for (const vertex of [0, 3, 6]) normals.set(first, at + vertex);
  }
}

/** What can change a piece later. */
export interface Morphing {
  morphs: Morphs;
  node: Node;
  /** Its paint, if its material had this base colour. */
  paintIn(color: number[]): Paint;
}

function turnedOver(piece: ModelPiece): ModelPiece {
  const negated = (numbers: Float32Array): Float32Array => numbers.map((value) => -value);
  const morphs = piece.morphs?.map((morph) => ({ ...morph, normals: morph.normals && negated(morph.normals) }));
  return { ...piece, normals: negated(piece.normals), indices: piece.indices.toReversed(), ...(morphs && { morphs }) };
}

/** The primitive's front, and its back if it has one. */
export function piecesOf(primitive: Primitive, paint: Paint, mounting: Mounting, morphing: Morphing): ModelPiece[] {
  const { node, morphs, matrix, isMirrored } = mounting;
  const corners = cornersOf(primitive, isMirrored);
  // Without normals, glTF asks for flat shading, so no two triangles can share a vertex.
  const isFlat = !primitive.getAttribute('NORMAL');
  const vertices = isFlat ? corners : usedVerticesOf(primitive);
  const count = vertices.length;
  const renumbered = new Uint32Array(vertexCountOf(primitive));
  vertices.forEach((vertex, i) => (renumbered[vertex] = i));
  const { image, repeats, wraps, alpha, luminosity } = paint;
  const piece: ModelPiece = {
    node,
    positions: new Float32Array(3 * count),
    normals: new Float32Array(3 * count),
    uvs: new Float32Array(2 * count),
    colors: new Uint8Array(4 * count),
    joints: new Uint8Array(JOINTS_PER_VERTEX * count),
    weights: new Uint8Array(JOINTS_PER_VERTEX * count),
    indices: corners.map((vertex, i) => (isFlat ? i : renumbered[vertex])),
    image,
    repeats,
    wraps,
    alpha,
    luminosity,
    finish: paint.finish,
    secondUvs: paint.second && new Float32Array(2 * count),
  };
  const [position, normal, uv, color] = ['POSITION', 'NORMAL', paint.uvAttribute, 'COLOR_0'].map((name) =>
    readerOf(primitive, name, morphs),
  );
  const secondUv = paint.second && readerOf(primitive, paint.second.uvAttribute);
  const influences = influenceReader(primitive, mounting);
  const turn = mat3.normalFromMat4(mat3.create(), matrix) ?? mat3.create();
  const vector = vec3.create();
  for (let i = 0; i < count; i++) {
    const vertex = vertices[i];
    const [u = 0, v = 0] = uv(vertex);
    const { joints, weights } = influences(vertex);
    piece.positions.set(vec3.transformMat4(vector, position(vertex), matrix), 3 * i);
    if (!isFlat) piece.normals.set(vec3.normalize(vector, vec3.transformMat3(vector, normal(vertex), turn)), 3 * i);
    piece.uvs.set(paint.placeUv(u, v), 2 * i);
    if (secondUv)
      piece.secondUvs!.set(paint.second!.placeUv(secondUv(vertex)[0] ?? 0, secondUv(vertex)[1] ?? 0), 2 * i);
    piece.colors.set(paint.colorOf(color(vertex)), 4 * i);
    piece.joints.set(joints, JOINTS_PER_VERTEX * i);
    piece.weights.set(weights, JOINTS_PER_VERTEX * i);
  }
  if (!piece.positions.every(Number.isFinite)) throw new BadModel('a mesh in it has positions that are not points');
  // Mirrored by its joint, and so not yet, its triangles are inside out until they are posed.
  if (isFlat) shadeFlat(piece, isMirrored !== mat3.determinant(turn) < 0);

  function repainted({ color: base, uv: moved }: Repaint): Pick<ModelPiece, 'uvs' | 'colors'> {
    const [uvs, colors] = [piece.uvs.slice(), piece.colors.slice()];
    const tinted = base && morphing.paintIn(base);
    vertices.forEach((vertex, i) => {
      if (moved)
        uvs.set(
          [0, 1].map((axis) => (uv(vertex)[axis] ?? 0) * moved.scale[axis] + moved.offset[axis]),
          2 * i,
        );
      if (tinted) colors.set(tinted.colorOf(color(vertex)), 4 * i);
    });
    return { uvs, colors };
  }
  const linear = mat3.fromMat4(mat3.create(), matrix);
  const changes = morphing.morphs.of(piece, { node: morphing.node, primitive, vertices, linear, turn, repainted });
  if (changes) piece.morphs = changes;
  return paint.isTwoSided ? [piece, turnedOver(piece)] : [piece];
}
