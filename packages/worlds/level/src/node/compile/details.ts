// Coarser forms of a piece. Each keeps the piece's borders, so that any two neighbours meet.
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { type Run, UNITS_PER_TEXTURE, Word } from '../../mesh-file.ts';
import { countTriangles, positionsOf, type Storage } from './runs.ts';

/** A detail is worth a file if it has at most this share of the triangles of the one before. */
const SHARE_MAX = 0.6;
const TRIANGLES_MIN = 256;
/** Of a normal, a colour and a place in the texture. */
const WEIGHTS = [0.25, 0.25, 0.25, 0.5, 0.5, 0.5, 1, 1];
/** How far the first coarser detail may stray, and how much further each one after it. */
const ERROR_METERS = { first: 0.01, growth: 3, most: 8 };

export interface Detail {
  runs: Run[];
  errorMeters: number;
}

function attributesOf({ vertices }: Run, { words }: Storage): Float32Array {
  const [signed, unsigned] = [new Int8Array(vertices.buffer), new Uint8Array(vertices.buffer)];
  const attributes = new Float32Array((WEIGHTS.length * vertices.length) / words);
  for (let from = 0, to = 0; from < vertices.length; from += words) {
    for (let i = 0; i < 3; i++) attributes[to++] = signed[4 * (from + Word.normal) + i] / 127;
    for (let i = 0; i < 3; i++) attributes[to++] = unsigned[4 * (from + Word.color) + i] / 255;
    for (let i = 0; i < 2; i++) attributes[to++] = vertices[from + Word.uv + i] / UNITS_PER_TEXTURE;
  }
  return attributes;
}

/** The piece itself, and then ever fewer triangles. */
export function detailsOf(whole: Run[], storage: Storage): Detail[] {
  const inputs = whole.map((run) => ({ positions: positionsOf(run, storage), attributes: attributesOf(run, storage) }));
  const details: Detail[] = [{ runs: whole, errorMeters: 0 }];
  let { runs } = details[0];
  for (let errorMeters = ERROR_METERS.first; errorMeters < ERROR_METERS.most; errorMeters *= ERROR_METERS.growth) {
    const before = countTriangles(details.at(-1)!.runs);
    if (before < TRIANGLES_MIN) break;
    runs = runs.map((run, i) => {
      if (run.indices.length === 0) return run;
      const { positions, attributes } = inputs[i];
      const [indices] = MeshoptSimplifier.simplifyWithAttributes(
        run.indices,
        positions,
        3,
        attributes,
        WEIGHTS.length,
        WEIGHTS,
        null,
        0,
        errorMeters,
        ['ErrorAbsolute', 'LockBorder', 'Permissive', 'Prune'],
      );
      return { ...run, indices };
    });
    if (countTriangles(runs) <= SHARE_MAX * before) details.push({ runs, errorMeters });
  }
  return details;
}

/** For collision: the same surface to within so many metres, with nothing left out. */
export function simplifySolid(runs: Run[], storage: Storage, errorMeters: number): Run[] {
  return runs.map((run) => {
    if (run.indices.length === 0) return run;
    const positions = positionsOf(run, storage);
    const [indices] = MeshoptSimplifier.simplify(run.indices, positions, 3, 0, errorMeters, [
      'ErrorAbsolute',
      'LockBorder',
    ]);
    return { ...run, indices };
  });
}
