// JavaScript engines round Math.sin and its kin differently. These use only operations that IEEE 754 fixes to the
// last bit, so a server, a browser and a replay all get the same answer. They are good to about 1e-15.

const RADIANS_PER_DEGREE = Math.PI / 180;
/** 1/23, 1/21 and so on to 1. */
const ARCTANGENT_TERMS = Array.from({ length: 12 }, (_, i) => 1 / (23 - 2 * i));

export function sinDegrees(degrees: number): number {
  const halfTurns = Math.round(degrees / 180);
  const x = (degrees - 180 * halfTurns) * RADIANS_PER_DEGREE; // within ±π/2
  const xx = x * x;
  let sum = -1 / 121645100408832000;
  sum = sum * xx + 1 / 355687428096000;
  sum = sum * xx - 1 / 1307674368000;
  sum = sum * xx + 1 / 6227020800;
  sum = sum * xx - 1 / 39916800;
  sum = sum * xx + 1 / 362880;
  sum = sum * xx - 1 / 5040;
  sum = sum * xx + 1 / 120;
  sum = sum * xx - 1 / 6;
  const sine = x + x * xx * sum;
  return halfTurns & 1 ? 0 - sine : sine;
}

export function cosDegrees(degrees: number): number {
  return sinDegrees(degrees + 90);
}

/** The compass heading of a direction, in [0, 360); 0 for no direction. */
export function headingOf(east: number, north: number): number {
  const x = Math.abs(east);
  const y = Math.abs(north);
  if (x === 0 && y === 0) return 0;
  // Halving the angle twice makes the series converge quickly.
  let t = Math.min(x, y) / Math.max(x, y);
  for (let i = 0; i < 2; i++) t /= 1 + Math.sqrt(1 + t * t);
  let sum = 0;
  for (let i = 0; i < ARCTANGENT_TERMS.length; i++) sum = ARCTANGENT_TERMS[i] - sum * t * t;
  const octant = (4 * t * sum) / RADIANS_PER_DEGREE;
  const quadrant = x > y ? 90 - octant : octant;
  const half = north < 0 ? 180 - quadrant : quadrant;
  return east < 0 ? (360 - half) % 360 : half;
}

export function exp(x: number): number {
  if (!(Math.abs(x) < 700)) return x < 0 ? 0 : x * Infinity;
  const doublings = Math.round(x / Math.LN2);
  const rest = x - doublings * Math.LN2;
  let sum = 1;
  for (let n = 14; n > 0; n--) sum = 1 + (sum * rest) / n;
  for (let i = Math.abs(doublings); i > 0; i--) sum *= doublings > 0 ? 2 : 0.5;
  return sum;
}

/** The natural logarithm of a positive, finite number; otherwise NaN. */
export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return NaN;
  let mantissa = x;
  let doublings = 0;
  for (; mantissa > Math.SQRT2; mantissa /= 2) doublings++;
  for (; mantissa < Math.SQRT1_2; mantissa *= 2) doublings--;
  const t = (mantissa - 1) / (mantissa + 1);
  let sum = 0;
  for (let n = 21; n > 0; n -= 2) sum = 1 / n + sum * t * t;
  return 2 * t * sum + doublings * Math.LN2;
}

/** For a base of zero or more. */
export function pow(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  return base === 0 ? 0 : exp(exponent * log(base));
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

export function lerp(from: number, to: number, t: number): number {
  return from + (to - from) * t;
}

/** The shortest turn from one heading to another, in degrees from −180 to 180. */
export function turnBetween(from: number, to: number): number {
  return to - from - 360 * Math.round((to - from) / 360);
}

/** Numbers in [0, 1), the same for the same seed: a Weyl sequence through an integer hash. */
export function createRandom(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return mixBits(state) / 0x100000000;
  };
}

/** Scrambles a 32-bit integer into an unsigned one, so that near inputs give unrelated outputs. */
export function mixBits(value: number): number {
  let h = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  h = Math.imul(h ^ (h >>> 15), 0x735a2d97);
  return (h ^ (h >>> 15)) >>> 0;
}
