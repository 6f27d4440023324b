// A piece's file: two words that count its runs and the bytes of its vertices, four words for each run, and then all
// the vertices and all the indices as meshoptimizer encodes them.
import { MeshoptDecoder } from 'meshoptimizer/decoder';

/** A solid's vertex is x, y and z. A drawn one goes on with u, v, three bytes of normal, and four of colour. */
export const VERTEX_WORDS = { solid: 3, drawn: 7 } as const;
export const Word = { uv: 3, normal: 5, color: 6 } as const;
export const UNITS_PER_TEXTURE = 8192;
export const HEAD_WORDS = 2;
export const RUN_WORDS = 4;

/** Triangles that `haveBacks` count from both sides. Those that `areFlat` have no normals in their vertices. */
export const RunFlag = { haveBacks: 1, areFlat: 2 } as const;

/** Triangles that are all alike. */
export interface Run {
  paint: number;
  flags: number;
  vertices: Int32Array;
  indices: Uint32Array;
}

export async function decodeRuns(file: Uint8Array, words: number): Promise<Run[]> {
  await MeshoptDecoder.ready;
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const wordAt = (index: number): number => view.getUint32(4 * index, true);
  const heads = Array.from({ length: wordAt(0) }, (_, run) => {
    const [paint, flags, vertexCount, indexCount] = [0, 1, 2, 3].map((i) => wordAt(HEAD_WORDS + RUN_WORDS * run + i));
    return { paint, flags, vertexCount, indexCount };
  });
  const vertices = new Int32Array(words * heads.reduce((sum, { vertexCount }) => sum + vertexCount, 0));
  const indices = new Uint32Array(heads.reduce((sum, { indexCount }) => sum + indexCount, 0));
  const start = 4 * (HEAD_WORDS + RUN_WORDS * heads.length);
  const middle = start + wordAt(1);
  const [vertexBytes, indexBytes] = [vertices, indices].map(({ buffer }) => new Uint8Array(buffer));
  MeshoptDecoder.decodeVertexBuffer(vertexBytes, vertices.length / words, 4 * words, file.subarray(start, middle));
  MeshoptDecoder.decodeIndexBuffer(indexBytes, indices.length, 4, file.subarray(middle));

  let [vertex, index] = [0, 0];
  return heads.map(({ paint, flags, vertexCount, indexCount }) => {
    const first = vertex;
    return {
      paint,
      flags,
      vertices: vertices.subarray(words * first, words * (vertex += vertexCount)),
      indices: indices.subarray(index, (index += indexCount)).map((each) => each - first),
    };
  });
}
