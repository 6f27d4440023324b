// The ground under a tile as a grid of samples, and from those as smooth values for each pixel.
import { TILE_PIXELS } from '@portalspace/protocol';
import { CELL_METERS } from '@portalspace/space';
import type { Survey, Vertex } from '../survey.ts';
import { type TileFrame, MARGIN_SAMPLES } from './frame.ts';
import type { Color } from './sheet.ts';

/** A value for each pixel, top row first. Colours are multiplied by `dry`, so that water leaves no stain on the shore. */
export type Field = Record<
  'red' | 'green' | 'blue' | 'dry' | 'height' | 'east' | 'north' | 'shore' | 'hollow',
  Float32Array
>;

const sideOf = ({ meters, stride }: TileFrame): number => meters / (stride * CELL_METERS) + 1 + 2 * MARGIN_SAMPLES;

/** Visits each terrain vertex that has a say in the frame, with its sample. Samples run in rows from the north-west. */
export function forEachVertex(
  frame: TileFrame,
  survey: Survey,
  visit: (vertex: Vertex, sample: number, east: number, north: number) => void,
): void {
  const { stride } = frame;
  const side = sideOf(frame);
  const west = frame.west / CELL_METERS - MARGIN_SAMPLES * stride;
  const north = frame.north / CELL_METERS + MARGIN_SAMPLES * stride;
  for (let down = 0; down < side * stride; down++) {
    const row = Math.floor(down / stride) * side;
    for (let right = 0; right < side * stride; right++) {
      const vertex = survey.at(west + right, north - down);
      if (vertex) visit(vertex, row + Math.floor(right / stride), west + right, north - down);
    }
  }
}

/** Weights for four samples in a row: a B-spline where a cell is many pixels wide, else one that passes through them. */
function weightsAt(t: number, isSoft: boolean): number[] {
  const s = 1 - t;
  return isSoft
    ? [s ** 3 / 6, (3 * t ** 3 - 6 * t * t + 4) / 6, (3 * s ** 3 - 6 * s * s + 4) / 6, t ** 3 / 6]
    : [(-t * s * s) / 2, 1 + t * t * (1.5 * t - 2.5), 1 + s * s * (1.5 * s - 2.5), (-s * t * t) / 2];
}

function createEnlarger(frame: TileFrame): (samples: Float32Array) => Float32Array {
  const { stride, metersPerPixel } = frame;
  const side = sideOf(frame);
  const taps = Array.from({ length: TILE_PIXELS }, (_, pixel) => {
    const at = MARGIN_SAMPLES + (((pixel + 0.5) * metersPerPixel) / CELL_METERS - (stride - 1) / 2) / stride;
    return { first: Math.floor(at) - 1, weights: weightsAt(at - Math.floor(at), metersPerPixel <= CELL_METERS / 4) };
  });
  /** Stretches each row, and writes it as a column. */
  function pass(from: Float32Array, rows: number): Float32Array {
    const to = new Float32Array(rows * TILE_PIXELS);
    taps.forEach(({ first, weights: [a, b, c, d] }, pixel) => {
      for (let row = 0, at = first; row < rows; row++, at += side)
        to[pixel * rows + row] = a * from[at] + b * from[at + 1] + c * from[at + 2] + d * from[at + 3];
    });
    return to;
  }
  return (samples) => pass(pass(samples, side), TILE_PIXELS);
}

const BLUR = [1, 3, 5, 6, 5, 3, 1].map((weight) => weight / 24);

/** Wrong within three samples of the grid's edge, which no pixel reads. */
function blur(samples: Float32Array, side: number): Float32Array {
  const along = (from: Float32Array, step: number): Float32Array => {
    const to = new Float32Array(from.length);
    for (let at = 3 * step; at < from.length - 3 * step; at++)
      for (let tap = 0; tap < BLUR.length; tap++) to[at] += BLUR[tap] * from[at + (tap - 3) * step];
    return to;
  };
  return along(along(samples, 1), side);
}

export function sampleField(frame: TileFrame, survey: Survey, colors: ReadonlyMap<number, Color>): Field {
  const side = sideOf(frame);
  const [red, green, blue, dry, height, present] = Array.from({ length: 6 }, () => new Float32Array(side * side));
  const share = 1 / frame.stride ** 2;
  forEachVertex(frame, survey, (vertex, sample) => {
    present[sample] += share;
    height[sample] += share * vertex.height;
    if (vertex.isWater) return;
    const color = colors.get(vertex.surface)!;
    red[sample] += share * color[0];
    green[sample] += share * color[1];
    blue[sample] += share * color[2];
    dry[sample] += share;
  });

  const spacing = frame.stride * CELL_METERS;
  // The edge of the world is no cliff.
  const slope = (step: number): Float32Array =>
    height.map(
      (_, at) =>
        (present[at + step] + present[at - step] === 2 ? height[at + step] - height[at - step] : 0) / (2 * spacing),
    );
  const hollow = blur(height, side).map((around, at) => (around - height[at]) / spacing);
  const samples = {
    red,
    green,
    blue,
    dry,
    height,
    east: slope(1),
    north: slope(-side),
    shore: blur(dry, side),
    hollow,
  };
  const enlarge = createEnlarger(frame);
  return Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, enlarge(values)])) as Field;
}
