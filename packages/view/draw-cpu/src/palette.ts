// Fits a palette to colours. A colour is a number with red in its lowest byte, as the kernel has it.
import { BLUE_WEIGHT, GREEN_WEIGHT, RED_WEIGHT } from './layout.ts';

export const PALETTE_COLORS = 256;

/** How much each colour matters. */
export type Histogram = Map<number, number>;

const WEIGHTS = [RED_WEIGHT, GREEN_WEIGHT, BLUE_WEIGHT];
const ROUNDS = 3;

/** To the nearest of the 32 steps that dithering tells apart. */
const stepOf = (channel: number): number => (channel >= 244 ? 255 : (channel + 4) & 0xf8);
export const coarsen = (color: number): number =>
  stepOf(color & 0xff) | (stepOf((color >> 8) & 0xff) << 8) | (stepOf((color >> 16) & 0xff) << 16);

function pointsOf(colors: ArrayLike<number>): Float32Array {
  const points = new Float32Array(3 * colors.length);
  for (let i = 0; i < points.length; i++)
    points[i] = WEIGHTS[i % 3] * ((colors[Math.floor(i / 3)] >> (8 * (i % 3))) & 0xff);
  return points;
}

/** Notes, for each point to which this centre is the nearest so far, the centre and the square of the distance. */
function offer(
  points: Float32Array,
  centers: Float32Array,
  center: number,
  squares: Float32Array,
  owners: Uint8Array,
): void {
  const [x, y, z] = centers.subarray(3 * center);
  for (let i = 0; i < squares.length; i++) {
    const red = points[3 * i] - x;
    const green = points[3 * i + 1] - y;
    const blue = points[3 * i + 2] - z;
    const square = red * red + green * green + blue * blue;
    if (square >= squares[i]) continue;
    squares[i] = square;
    owners[i] = center;
  }
}

function assign(points: Float32Array, centers: Float32Array): { squares: Float32Array; owners: Uint8Array } {
  const squares = new Float32Array(points.length / 3).fill(Infinity);
  const owners = new Uint8Array(squares.length);
  for (let center = 0; center < centers.length / 3; center++) offer(points, centers, center, squares, owners);
  return { squares, owners };
}

/** How far each colour is from the nearest in the palette, in about steps of one channel. */
export const errorsOf = (colors: ArrayLike<number>, palette: ArrayLike<number>): Float32Array =>
  assign(pointsOf(colors), pointsOf(palette)).squares.map((square) => Math.sqrt(square) / GREEN_WEIGHT);

/** Each centre is the point that those before it serve worst. Weights count for little, so that a rare colour gets its own. */
function seed(points: Float32Array, weights: Float32Array, count: number): Float32Array {
  const centers = new Float32Array(3 * count);
  const squares = new Float32Array(weights.length).fill(1e9);
  const owners = new Uint8Array(weights.length);
  const claims = weights.map(Math.sqrt);
  for (let center = 0; center < count; center++) {
    let worst = 0;
    for (let i = 1; i < squares.length; i++) if (squares[i] * claims[i] > squares[worst] * claims[worst]) worst = i;
    centers.set(points.subarray(3 * worst, 3 * worst + 3), 3 * center);
    offer(points, centers, center, squares, owners);
  }
  return centers;
}

/** By k-means. The same histogram gives the same palette, in whatever order it was filled. */
export function fitPalette(histogram: Histogram, count: number): Uint32Array {
  const colors = Uint32Array.from(histogram.keys()).toSorted();
  const weights = Float32Array.from(colors, (color) => histogram.get(color)!);
  const points = pointsOf(colors);
  const centers = seed(points, weights, count);
  for (let round = 0; round < ROUNDS; round++) {
    const sums = new Float64Array(4 * count);
    assign(points, centers).owners.forEach((owner, i) => {
      for (let axis = 0; axis < 3; axis++) sums[4 * owner + axis] += weights[i] * points[3 * i + axis];
      sums[4 * owner + 3] += weights[i];
    });
    for (let center = 0; center < count; center++)
      for (let axis = 0; axis < 3 && sums[4 * center + 3] > 0; axis++)
        centers[3 * center + axis] = sums[4 * center + axis] / sums[4 * center + 3];
  }
  return Uint32Array.from({ length: count }, (_, center) =>
    WEIGHTS.reduce((color, weight, axis) => color | (Math.round(centers[3 * center + axis] / weight) << (8 * axis)), 0),
  );
}
