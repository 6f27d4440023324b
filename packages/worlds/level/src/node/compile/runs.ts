// Makes a piece's file. `mesh-file.ts` reads it.
import { mixBits, type Vec3 } from '@portalspace/space';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { type Run, UNITS_PER_TEXTURE, VERTEX_WORDS, Word } from '../../mesh-file.ts';
import type { Soup } from './soup.ts';

const EFFORT = 2;
const CODEC_VERSION = 1;

/** How a piece's vertices are stored. */
export interface Storage {
  origin: Vec3;
  unitsPerMeter: number;
  words: number;
}

/** Gives equal vertices one index, and leaves out the triangles that this closes up. */
function weld(loose: Int32Array, words: number): Pick<Run, 'vertices' | 'indices'> {
  const indices = new Uint32Array(loose.length / words);
  const vertices = new Int32Array(loose.length);
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * indices.length)));
  let [count, filled] = [0, 0];
  function isAt(vertex: number, at: number): boolean {
    for (let i = 0; i < words; i++) if (vertices[words * vertex + i] !== loose[at + i]) return false;
    return true;
  }
  for (let at = 0; at < loose.length; at += words) {
    let hash = 0;
    for (let i = 0; i < words; i++) hash = Math.imul(hash ^ loose[at + i], 0x9e3779b1) ^ (hash >>> 15);
    let slot = mixBits(hash) & (slots.length - 1);
    while (slots[slot] !== 0 && !isAt(slots[slot] - 1, at)) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] === 0) {
      for (let i = 0; i < words; i++) vertices[words * count + i] = loose[at + i];
      slots[slot] = ++count;
    }
    indices[filled++] = slots[slot] - 1;
    if (filled % 3 !== 0) continue;
    const [a, b, c] = [indices[filled - 3], indices[filled - 2], indices[filled - 1]];
    if (a === b || b === c || c === a) filled -= 3;
  }
  return { vertices: vertices.slice(0, words * count), indices: indices.slice(0, filled) };
}

function cornersOf(soup: Soup, triangles: number[], { origin, unitsPerMeter, words }: Storage): Int32Array {
  const loose = new Int32Array(3 * words * triangles.length);
  const [normals, colors] = [soup.normals, soup.colors].map(({ buffer }) => new Int32Array(buffer));
  let at = 0;
  for (const triangle of triangles) {
    for (let corner = 0; corner < 3; corner++, at += words) {
      const vertex = soup.corners[3 * triangle + corner];
      for (let axis = 0; axis < 3; axis++)
        loose[at + axis] = Math.round(soup.positions[3 * vertex + axis] * unitsPerMeter) - origin[axis] * unitsPerMeter;
      if (words === VERTEX_WORDS.solid) continue;
      for (let axis = 0; axis < 2; axis++)
        loose[at + Word.uv + axis] = Math.round(soup.uvs[2 * vertex + axis] * UNITS_PER_TEXTURE);
      loose[at + Word.normal] = normals[vertex];
      loose[at + Word.color] = colors[vertex];
    }
  }
  return loose;
}

/** One run for each kind of triangle. */
export function runsOf(
  soup: Soup,
  triangles: Uint32Array,
  storage: Storage,
  kindOf: (triangle: number) => Pick<Run, 'paint' | 'flags'>,
): Run[] {
  const groups = new Map<number, number[]>();
  for (const triangle of triangles) {
    const { paint, flags } = kindOf(triangle);
    const key = (paint << 8) | flags;
    if (!groups.get(key)?.push(triangle)) groups.set(key, [triangle]);
  }
  return Array.from(groups.values(), (group) => ({
    ...kindOf(group[0]),
    ...weld(cornersOf(soup, group, storage), storage.words),
  }));
}

/** In metres from the piece's origin. */
export function positionsOf({ vertices }: Run, { words, unitsPerMeter }: Storage): Float32Array {
  return new Float32Array((3 * vertices.length) / words).map(
    (_, at) => vertices[words * Math.floor(at / 3) + (at % 3)] / unitsPerMeter,
  );
}

export const countTriangles = (runs: Run[]): number => runs.reduce((sum, { indices }) => sum + indices.length / 3, 0);

export function encodeRuns(all: Run[], words: number): Uint8Array {
  const runs = all.filter(({ indices }) => indices.length > 0);
  const vertices = new Int32Array(runs.reduce((sum, run) => sum + run.vertices.length, 0));
  const indices = new Uint32Array(3 * countTriangles(runs));
  const heads: number[] = [];
  let [vertexCount, indexCount] = [0, 0];
  for (const run of runs) {
    const ordered = run.indices.slice();
    const [places, used] = MeshoptEncoder.reorderMesh(ordered, true, true);
    places.forEach((place, vertex) => {
      if (place >= used) return;
      for (let i = 0; i < words; i++) vertices[words * (vertexCount + place) + i] = run.vertices[words * vertex + i];
    });
    for (const index of ordered) indices[indexCount++] = vertexCount + index;
    vertexCount += used;
    heads.push(run.paint, run.flags, used, ordered.length);
  }
  const vertexBytes = new Uint8Array(vertices.buffer, 0, 4 * words * vertexCount);
  const packed = MeshoptEncoder.encodeVertexBufferLevel(vertexBytes, vertexCount, 4 * words, EFFORT, CODEC_VERSION);
  return Buffer.concat([
    new Uint8Array(Uint32Array.from([runs.length, packed.length, ...heads]).buffer),
    packed,
    MeshoptEncoder.encodeIndexBuffer(new Uint8Array(indices.buffer), indexCount, 4),
  ]);
}
