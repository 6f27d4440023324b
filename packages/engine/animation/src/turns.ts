// Quaternions that lie in an array as x, y, z and w, as they do in a pose. Nothing here allocates.

/** Where a part's rotation and its scale begin, within its floats. */
export const [TURN, SCALE] = [3, 7];

export function normalizeTurn(turns: Float64Array, at: number): void {
  const x = turns[at];
  const y = turns[at + 1];
  const z = turns[at + 2];
  const w = turns[at + 3];
  const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  for (let i = at; i < at + 4; i++) turns[i] *= scale;
}

/** Writes the turn that applies `inner` and then `outer`, or with a `sign` of −1, the inverse of `outer`. */
export function multiplyTurns(
  out: Float64Array,
  to: number,
  outer: Float64Array,
  outerAt: number,
  inner: Float64Array,
  innerAt: number,
  sign = 1,
): void {
  const ax = outer[outerAt];
  const ay = outer[outerAt + 1];
  const az = outer[outerAt + 2];
  const aw = sign * outer[outerAt + 3];
  const bx = inner[innerAt];
  const by = inner[innerAt + 1];
  const bz = inner[innerAt + 2];
  const bw = inner[innerAt + 3];
  out[to] = aw * bx + ax * bw + ay * bz - az * by;
  out[to + 1] = aw * by - ax * bz + ay * bw + az * bx;
  out[to + 2] = aw * bz + ax * by - ay * bx + az * bw;
  out[to + 3] = aw * bw - ax * bx - ay * by - az * bz;
}

/** Turns the vector at `at` by the turn at `turnAt`, or with a `sign` of −1, back. */
export function turnVector(pose: Float64Array, at: number, turnAt: number, sign = 1): void {
  const x = pose[turnAt];
  const y = pose[turnAt + 1];
  const z = pose[turnAt + 2];
  const w = sign * pose[turnAt + 3];
  const tx = 2 * (y * pose[at + 2] - z * pose[at + 1]);
  const ty = 2 * (z * pose[at] - x * pose[at + 2]);
  const tz = 2 * (x * pose[at + 1] - y * pose[at]);
  pose[at] += tx * w + y * tz - z * ty;
  pose[at + 1] += ty * w + z * tx - x * tz;
  pose[at + 2] += tz * w + x * ty - y * tx;
}
