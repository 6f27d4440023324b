// What a mesh holds beside its vertices, for one that has each piece's vertices in turn.
import type { ModelPiece } from '../packed-model.ts';
import { type NumberMap, numberMaps } from './maps.ts';
import {
  FINISH_FLOATS,
  type Mesh,
  type MeshFinishes,
  type MeshMorphs,
  MORPH_FLOATS,
  packIndices,
  VERTEX_BYTES,
} from './mesh.ts';

/** Of each piece, and then the count of all. */
export function firstVerticesOf(pieces: ModelPiece[]): number[] {
  const firsts = [0];
  for (const { positions } of pieces) firsts.push(firsts.at(-1)! + positions.length / 3);
  return firsts;
}

export function finishesOf(
  pieces: ModelPiece[],
  numberImage: (piece: ModelPiece) => number,
  numberMap: NumberMap,
): MeshFinishes | undefined {
  if (!pieces.some(({ finish }) => finish)) return undefined;
  const firsts = firstVerticesOf(pieces);
  const finishes: MeshFinishes = { table: [], vertices: new Float32Array(FINISH_FLOATS * firsts.at(-1)!) };
  const numbers = new Map<string, number>();
  pieces.forEach((piece, i) => {
    if (!piece.finish) return;
    const finish = numberMaps(piece, numberImage, numberMap);
    const key = JSON.stringify(finish);
    const number = numbers.get(key) ?? finishes.table.push(finish);
    numbers.set(key, number);
    for (let vertex = 0; vertex < firsts[i + 1] - firsts[i]; vertex++) {
      const at = FINISH_FLOATS * (firsts[i] + vertex);
      finishes.vertices[at] = piece.secondUvs?.[2 * vertex] ?? 0;
      finishes.vertices[at + 1] = piece.secondUvs?.[2 * vertex + 1] ?? 0;
      finishes.vertices[at + 2] = number;
    }
  });
  return finishes;
}

export function morphsOf(pieces: ModelPiece[]): MeshMorphs | undefined {
  const firsts = firstVerticesOf(pieces);
  const all = pieces.flatMap(({ morphs }, i) => morphs?.map((morph) => ({ ...morph, first: firsts[i] })) ?? []);
  if (all.length === 0) return undefined;
  const starts = new Uint32Array(firsts.at(-1)! + 1);
  for (const { first, vertices, uvs, colors } of all)
    for (const vertex of vertices) starts[first + vertex + 1] += uvs || colors ? 2 : 1;
  for (let vertex = 1; vertex < starts.length; vertex++) starts[vertex] += starts[vertex - 1];
  const entries = new Float32Array(MORPH_FLOATS * starts.at(-1)!);
  const next = starts.slice();
  for (const { first, target, vertices, offsets, normals, uvs, colors } of all) {
    vertices.forEach((vertex, i) => {
      const at = MORPH_FLOATS * next[first + vertex]++;
      for (let axis = 0; axis < 3; axis++) {
        entries[at + axis] = offsets[3 * i + axis];
        entries[at + 4 + axis] = normals?.[3 * i + axis] ?? 0;
      }
      entries[at + 3] = target;
      if (!uvs && !colors) return;
      const [u = 0, v = 0] = uvs?.subarray(2 * i, 2 * i + 2) ?? [];
      const [red = 0, green = 0, blue = 0, opacity = 0] = colors?.subarray(4 * i, 4 * i + 4) ?? [];
      entries.set([u, v, opacity, target, red, green, blue, 1], MORPH_FLOATS * next[first + vertex]++);
    });
  }
  return { targets: all.reduce((count, { target }) => Math.max(count, target + 1), 0), starts, entries };
}

function pick<List extends Uint8Array | Float32Array>(list: List, each: number, kept: number[]): List {
  const picked = list.slice(0, each * kept.length) as List;
  kept.forEach((from, to) => picked.set(list.subarray(each * from, each * (from + 1)), each * to));
  return picked;
}

function pickMorphs({ targets, starts, entries }: MeshMorphs, kept: number[]): MeshMorphs {
  const keptEntries: number[] = [];
  const ends = kept.map((vertex) => {
    for (let entry = starts[vertex]; entry < starts[vertex + 1]; entry++) keptEntries.push(entry);
    return keptEntries.length;
  });
  return { targets, starts: Uint32Array.from([0, ...ends]), entries: pick(entries, MORPH_FLOATS, keptEntries) };
}

/** These triangles of a mesh, with only the vertices that they use. */
export function reduceMesh(mesh: Mesh, indices: number[]): Mesh {
  const { vertices, finishes, morphs } = mesh;
  const numbers = new Int32Array(vertices.length / VERTEX_BYTES);
  const kept: number[] = [];
  const renumbered = indices.map((index) => (numbers[index] ||= kept.push(index)) - 1);
  return {
    ...mesh,
    vertices: pick(vertices, VERTEX_BYTES, kept),
    indices: packIndices(renumbered, kept.length),
    finishes: finishes && { ...finishes, vertices: pick(finishes.vertices, FINISH_FLOATS, kept) },
    morphs: morphs && pickMorphs(morphs, kept),
  };
}
