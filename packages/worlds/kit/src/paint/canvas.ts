import { clamp, cosDegrees, createRandom, lerp, sinDegrees } from '@portalspace/space';
import { between, hash, pick, ramp, type Random } from '../maths.ts';

/** A square picture whose side is a power of two. Painting wraps at the edges, so every picture tiles. */
export interface Canvas {
  size: number;
  /** 0xRRGGBB, top row first. */
  colors: Int32Array;
  alphas: Uint8ClampedArray;
}

export function mix(from: number, to: number, t: number): number {
  const weight = clamp((t * 256) | 0, 0, 256);
  const redBlue = (Math.imul(from & 0xff00ff, 256 - weight) + Math.imul(to & 0xff00ff, weight)) >>> 8;
  const green = ((from & 0xff00) * (256 - weight) + (to & 0xff00) * weight) >>> 8;
  return (redBlue & 0xff00ff) | (green & 0xff00);
}

/** Lightens (amount up to 1) towards warm sunlight or darkens (down to −1) towards cool shadow, as a painter would. */
export const shade = (color: number, amount: number): number =>
  amount > 0 ? mix(color, 0xfff6d8, amount) : mix(color, 0x1a1622, -amount);

/** `alphaAt` gives 0 to 1. */
export function paint(
  size: number,
  colorAt: (x: number, y: number) => number,
  alphaAt: (x: number, y: number) => number = () => 1,
): Canvas {
  const colors = new Int32Array(size * size);
  const alphas = new Uint8ClampedArray(size * size);
  for (let y = 0, at = 0; y < size; y++) {
    for (let x = 0; x < size; x++, at++) {
      colors[at] = colorAt(x, y);
      alphas[at] = 255 * alphaAt(x, y);
    }
  }
  return { size, colors, alphas };
}

/** A value for each pixel. Coordinates are whole numbers, and wrap. */
export type Field = (x: number, y: number) => number;

/** Tiling noise of about −1 to 1, whose coarsest octave has `across` by `down` blotches. */
export function blotches(size: number, seed: number, across: number, down = across, octaves = 3): Field {
  const values = new Float32Array(size * size);
  for (let octave = 0, strength = 1.2; octave < octaves; octave++, strength *= 0.55) {
    const columns = across << octave;
    const rows = down << octave;
    const lines = Array.from({ length: rows }, (_, row) => noiseLine(size, seed + 31 * octave, row, columns));
    for (let y = 0; y < size; y++) {
      const row = Math.floor((y * rows) / size);
      const t = ramp(0, 1, (y * rows) / size - row);
      const above = lines[row];
      const below = lines[(row + 1) % rows];
      for (let x = 0; x < size; x++) values[y * size + x] += strength * (above[x] + (below[x] - above[x]) * t);
    }
  }
  return (x, y) => values[(y & (size - 1)) * size + (x & (size - 1))];
}

function noiseLine(size: number, seed: number, row: number, columns: number): Float32Array {
  const line = new Float32Array(size);
  for (let x = 0; x < size; x++) {
    const column = Math.floor((x * columns) / size);
    const t = ramp(0, 1, (x * columns) / size - column);
    line[x] = lerp(hash(seed, column, row), hash(seed, (column + 1) % columns, row), t) - 0.5;
  }
  return line;
}

/** An ellipse of paint. Its `length` lies along `heading`, clockwise from the top of the picture. */
export interface Dab {
  x: number;
  y: number;
  length: number;
  width: number;
  heading: number;
  color: number;
  opacity?: number;
}

export function dab({ size, colors, alphas }: Canvas, { x, y, length, width, heading, color, opacity = 1 }: Dab): void {
  const sin = sinDegrees(heading);
  const cos = cosDegrees(heading);
  const reachX = (Math.abs(sin) * length + Math.abs(cos) * width) / 2;
  const reachY = (Math.abs(cos) * length + Math.abs(sin) * width) / 2;
  for (let row = Math.ceil(y - reachY); row <= y + reachY; row++) {
    for (let column = Math.ceil(x - reachX); column <= x + reachX; column++) {
      const along = (2 * ((column - x) * sin - (row - y) * cos)) / length;
      const across = (2 * ((column - x) * cos + (row - y) * sin)) / width;
      const cover = opacity * Math.min(1, ((1 - along * along - across * across) * (width + 3)) / 4);
      if (cover <= 0) continue;
      const at = (row & (size - 1)) * size + (column & (size - 1));
      colors[at] = mix(colors[at], color, cover);
      alphas[at] += (255 - alphas[at]) * cover;
    }
  }
}

export interface Strokes {
  count: number;
  length: number;
  width: number;
  colors: number[];
  opacity?: number;
  /** Degrees to either side of upright; any direction if absent. */
  lean?: number;
  /** Gives each stroke a shadow and a highlight, like a pebble or a fallen leaf. */
  raised?: boolean;
}

/** Scatters layers of strokes over the whole picture. */
export function scatter(canvas: Canvas, seed: number, ...layers: Strokes[]): Canvas {
  const random = createRandom(seed);
  for (const layer of layers) for (let i = 0; i < layer.count; i++) stroke(canvas, random, layer);
  return canvas;
}

function stroke(canvas: Canvas, random: Random, { colors, opacity = 1, lean = 180, raised, ...shape }: Strokes): void {
  const scale = between(random, 0.6, 1.3);
  const x = random() * canvas.size;
  const y = random() * canvas.size;
  const length = shape.length * scale;
  const width = shape.width * scale;
  const heading = between(random, -lean, lean);
  const color = pick(random, colors);
  if (raised) dab(canvas, { x: x + 1, y: y + 1.5, length, width, heading, color: 0x201810, opacity: 0.3 });
  dab(canvas, { x, y, length, width, heading, color, opacity });
  if (!raised) return;
  const glint = shade(color, 0.25);
  dab(canvas, { x: x - 0.5, y: y - 1, length: length / 2, width: width / 2, heading, color: glint, opacity: 0.7 });
}
