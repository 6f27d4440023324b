import type { Quat } from './shapes.ts';
import { normalizeRotation } from './vectors.ts';

/** An affine matrix is three rows of four, the last of each being the translation. */
export const MATRIX_FLOATS = 12;

export function writeMatrix(
  out: Float32Array,
  at: number,
  { w, x, y, z }: Quat,
  scale: number,
  east: number,
  north: number,
  up: number,
): void {
  // Dividing by the square of its length serves a rotation that interpolation has left short of 1.
  const s = (2 * scale) / (w * w + x * x + y * y + z * z);
  out[at] = scale - s * (y * y + z * z);
  out[at + 1] = s * (x * y - w * z);
  out[at + 2] = s * (x * z + w * y);
  out[at + 3] = east;
  out[at + 4] = s * (x * y + w * z);
  out[at + 5] = scale - s * (x * x + z * z);
  out[at + 6] = s * (y * z - w * x);
  out[at + 7] = north;
  out[at + 8] = s * (x * z - w * y);
  out[at + 9] = s * (y * z + w * x);
  out[at + 10] = scale - s * (x * x + y * y);
  out[at + 11] = up;
}

/** Writes the matrix that applies `inner` and then the one at `outerAt` in `outer`. */
export function multiplyMatrices(
  out: Float32Array,
  at: number,
  outer: Float32Array,
  outerAt: number,
  inner: Float32Array,
): void {
  for (let row = 0; row < MATRIX_FLOATS; row += 4) {
    const a = outer[outerAt + row];
    const b = outer[outerAt + row + 1];
    const c = outer[outerAt + row + 2];
    out[at + row] = a * inner[0] + b * inner[4] + c * inner[8];
    out[at + row + 1] = a * inner[1] + b * inner[5] + c * inner[9];
    out[at + row + 2] = a * inner[2] + b * inner[6] + c * inner[10];
    out[at + row + 3] = a * inner[3] + b * inner[7] + c * inner[11] + outer[outerAt + row + 3];
  }
}

const squareOf = ([w, x, y, z]: number[]): number => w * w + x * x + y * y + z * z;

/** The rotation of a matrix that scales all axes alike. */
export function rotationOfMatrix(matrix: Float32Array, at: number): Quat {
  const [xx, xy, xz, , yx, yy, yz, , zx, zy, zz] = matrix.subarray(at, at + MATRIX_FLOATS);
  const scale = scaleOf(matrix, at);
  // Each is the rotation times one of its own parts, and the longest is the most exact.
  const multiples = [
    [scale + xx + yy + zz, zy - yz, xz - zx, yx - xy],
    [zy - yz, scale + xx - yy - zz, xy + yx, xz + zx],
    [xz - zx, xy + yx, scale - xx + yy - zz, yz + zy],
    [yx - xy, xz + zx, yz + zy, scale - xx - yy + zz],
  ];
  const [w, x, y, z] = multiples.reduce((a, b) => (squareOf(a) >= squareOf(b) ? a : b));
  return normalizeRotation({ w, x, y, z });
}

/** The scale of a matrix that scales all axes alike. */
export function scaleOf(matrix: Float32Array, at: number): number {
  return Math.sqrt(matrix[at] * matrix[at] + matrix[at + 1] * matrix[at + 1] + matrix[at + 2] * matrix[at + 2]);
}
