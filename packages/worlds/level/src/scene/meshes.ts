import { add, magnitude, planeOf, subtract, times, type Vec3 } from '@portalspace/space';
import {
  FINISH_FLOATS,
  mapsOf,
  MaterialFlag,
  type MeshedModel,
  type MeshFinishes,
  type NumberMap,
  numberMaps,
  VERTEX_BYTES,
  VERTEX_LAYOUT,
  WrapFlags,
} from '@portalspace/space/scene';
import type { Layout, Piece } from '../layout.ts';
import { type Run, RunFlag, UNITS_PER_TEXTURE, VERTEX_WORDS, Word } from '../mesh-file.ts';

type Paint = Layout['paints'][number];

const WORDS = VERTEX_WORDS.drawn;
const AT_REST = Float32Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1);

const packNormal = ([x, y, z]: Vec3): number =>
  (Math.round(127 * x) & 255) | ((Math.round(127 * y) & 255) << 8) | ((Math.round(127 * z) & 255) << 16);

/** Each triangle gets vertices of its own, with its normal. */
function shadeFlat(run: Run): Run {
  const vertices = new Int32Array(WORDS * run.indices.length);
  run.indices.forEach((from, to) => vertices.set(run.vertices.subarray(WORDS * from, WORDS * (from + 1)), WORDS * to));
  for (let at = 0; at < vertices.length; at += 3 * WORDS) {
    const corners = [at, at + WORDS, at + 2 * WORDS];
    const { normal } = planeOf(corners.map((i) => [vertices[i], vertices[i + 1], vertices[i + 2]]));
    for (const corner of corners) vertices[corner + Word.normal] = packNormal(normal);
  }
  return { ...run, vertices, indices: run.indices.map((_, i) => i) };
}

function backOf(run: Run): Run {
  const vertices = run.vertices.slice();
  const bytes = new Int8Array(vertices.buffer);
  for (let at = 4 * Word.normal; at < bytes.length; at += 4 * WORDS)
    for (let axis = 0; axis < 3; axis++) bytes[at + axis] *= -1;
  return { ...run, vertices, indices: run.indices.toReversed() };
}

function writeVertices(view: DataView, { vertices }: Run, paint: Paint, image: number, unitsPerMeter: number): void {
  const { wraps, alpha, luminosity } = paint;
  const flags = WrapFlags[wraps[0]][0] | WrapFlags[wraps[1]][1] | (alpha === 'keep' ? MaterialFlag.blended : 0);
  const surface = Math.round(255 * Math.min(1, luminosity)) | (255 << 8) | (flags << 16);
  for (let from = 0, to = 0; from < vertices.length; from += WORDS, to += VERTEX_BYTES) {
    for (let axis = 0; axis < 3; axis++)
      view.setFloat32(to + VERTEX_LAYOUT.position.offset + 4 * axis, vertices[from + axis] / unitsPerMeter, true);
    for (let axis = 0; axis < 2; axis++)
      view.setFloat32(
        to + VERTEX_LAYOUT.uv.offset + 4 * axis,
        vertices[from + Word.uv + axis] / UNITS_PER_TEXTURE,
        true,
      );
    view.setInt32(to + VERTEX_LAYOUT.normal.offset, vertices[from + Word.normal], true);
    view.setInt32(to + VERTEX_LAYOUT.color.offset, vertices[from + Word.color], true);
    view.setInt32(to + VERTEX_LAYOUT.surface.offset, surface, true);
    view.setUint16(to + VERTEX_LAYOUT.image.offset, image, true);
  }
}

function finishesOf(
  runs: Run[],
  paints: Paint[],
  numberImage: (paint: Paint) => number,
  numberMap: NumberMap,
): MeshFinishes | undefined {
  const finished = [...new Set(runs.map(({ paint }) => paints[paint]))].filter(({ finish }) => finish);
  if (finished.length === 0) return undefined;
  const vertices = new Float32Array((FINISH_FLOATS * runs.reduce((sum, run) => sum + run.vertices.length, 0)) / WORDS);
  let at = 0;
  // A level has no second place in a texture, so the number may fill those floats too.
  for (const run of runs)
    vertices.fill(finished.indexOf(paints[run.paint]) + 1, at, (at += (FINISH_FLOATS * run.vertices.length) / WORDS));
  return { table: finished.map((paint) => numberMaps(paint, numberImage, numberMap)), vertices };
}

export function meshPiece(
  { paints, unitsPerMeter }: Layout,
  { origin, least, greatest }: Piece,
  runs: Run[],
  numberImage: (paint: Paint) => number,
  numberMap: NumberMap,
): MeshedModel {
  const isBlended = ({ paint }: Run): boolean => paints[paint].alpha === 'keep';
  const sides = runs
    .map((run) => (run.flags & RunFlag.areFlat ? shadeFlat(run) : run))
    .flatMap((run) => (run.flags & RunFlag.haveBacks ? [backOf(run), run] : run))
    .toSorted((a, b) => Number(isBlended(a)) - Number(isBlended(b)));
  const countIndices = (some: Run[]): number => some.reduce((sum, { indices }) => sum + indices.length, 0);
  const vertexCount = sides.reduce((sum, { vertices }) => sum + vertices.length / WORDS, 0);
  const vertices = new Uint8Array(vertexCount * VERTEX_BYTES);
  // WebGL 2 reads a 16-bit index of 65,535 as "start a new strip".
  const indices = new (vertexCount < 0xffff ? Uint16Array : Uint32Array)(countIndices(sides));
  const shown = new Set<number>();
  let [first, at] = [0, 0];
  for (const run of sides) {
    const image = numberImage(paints[run.paint]);
    if (image !== 0) shown.add(image);
    writeVertices(new DataView(vertices.buffer, first * VERTEX_BYTES), run, paints[run.paint], image, unitsPerMeter);
    for (const index of run.indices) indices[at++] = first + index;
    first += run.vertices.length / WORDS;
  }

  const images = [...shown];
  const count = countIndices(sides.filter(isBlended));
  const ranges = { solid: { first: 0, count: at - count }, blended: { first: at - count, count } };
  const finishes = finishesOf(sides, paints, numberImage, numberMap);
  return {
    levels: [
      { untilMeters: Infinity, mesh: { vertices, indices, isPiece: true, finishes }, joints: [], images, ...ranges },
    ],
    rig: { rest: AT_REST, motions: {} },
    center: subtract(times(add(least, greatest), 0.5), origin),
    radius: magnitude(subtract(greatest, least)) / 2,
    images,
    maps: mapsOf(finishes),
  };
}
