import { lerp } from '@portalspace/space';
import { hash, length2, ramp, repeat } from '../maths.ts';
import { blotches, type Canvas, mix, paint, shade } from './canvas.ts';

/** Two colours in soft blotches, with a fine grain. */
export function mottle(size: number, seed: number, dark: number, light: number, across = 6, down = across): Canvas {
  const patches = blotches(size, seed, across, down, 4);
  return paint(size, (x, y) => shade(mix(dark, light, 0.5 + 0.7 * patches(x, y)), 0.05 * (hash(seed, x, y) - 0.5)));
}

interface Stonework {
  size: number;
  seed: number;
  colors: number[];
  /** The colour and the half width, in pixels, of what lies between the pieces. */
  joint: number;
  jointWidth: number;
}

/** Where a pixel lies on its piece. */
interface Spot {
  /** In [0, 1), the same all over one piece. */
  piece: number;
  /** Pixels from the nearest joint. */
  depth: number;
  /** From −1 at the bottom of the piece to 1 at its top. */
  up: number;
}

/** `roughness` is how far the pieces' edges wander, and how wide their bevels are. */
function paintPieces(
  { size, seed, colors, joint, jointWidth }: Stonework,
  spotAt: (x: number, y: number) => Spot,
  roughness = 1,
): Canvas {
  const wear = blotches(size, seed + 1, size / 16);
  return paint(size, (x, y) => {
    const { piece, depth, up } = spotAt(x, y);
    const inset = depth - jointWidth + 1.2 * roughness * wear(x, y);
    const bevel = 1 - ramp(0, 6 * roughness, inset);
    const light = 0.12 * (((piece * 61) % 1) - 0.5) + 0.09 * wear(x + 77, y) + 0.05 * up + bevel * (0.2 * up - 0.12);
    const face = shade(colors[Math.floor(piece * colors.length)], light + 0.05 * (hash(seed, x, y) - 0.5));
    return mix(shade(joint, 0.15 * wear(y, x)), face, inset);
  });
}

/** Rounded stones of no fixed shape, `across` by `down` of them. */
export function cobbles(work: Stonework, across: number, down = across): Canvas {
  const width = work.size / across;
  const height = work.size / down;
  const jitter = (salt: number): number[] => repeat(across * down, (i) => 0.12 + 0.76 * hash(work.seed, i, salt));
  const [easts, souths, pieces] = [jitter(0), jitter(1), repeat(across * down, (i) => hash(work.seed, i, 2))];
  return paintPieces(work, (x, y) => {
    let [nearest, second, third, piece, up] = [1e9, 1e9, 1e9, 0, 0];
    for (let i = 0; i < 9; i++) {
      const column = Math.floor(x / width) + (i % 3) - 1;
      const row = Math.floor(y / height) + ((i / 3) | 0) - 1;
      const at = ((row + down) % down) * across + ((column + across) % across);
      const below = row + souths[at] - y / height;
      const distance = length2(column + easts[at] - x / width, below);
      third = Math.min(third, Math.max(second, distance));
      second = Math.min(second, Math.max(nearest, distance));
      if (distance > nearest) continue;
      nearest = distance;
      piece = pieces[at];
      up = 2 * below;
    }
    // Where three stones meet, both gaps are small, and this rounds the corner off.
    const rounding = 0.12 * ramp(0.4, 0, third - nearest);
    return { piece, up, depth: ((second - nearest - rounding) * height) / 2 };
  });
}

/** Level rows of blocks, of uneven length. */
export function courses(work: Stonework, across: number, rows: number): Canvas {
  const width = work.size / across;
  const height = work.size / rows;
  return paintPieces(work, (x, y) => {
    const row = Math.floor(y / height);
    const along = x / width + row / 2 + 0.3 * hash(work.seed, row, -1);
    const jointAt = (index: number): number => index + 0.4 * hash(work.seed, row, (index + across) % across);
    const block = Math.floor(along) - (along < jointAt(Math.floor(along)) ? 1 : 0);
    const t = y / height - row;
    const toEnd = width * Math.min(along - jointAt(block), jointAt(block + 1) - along);
    const toBed = height * Math.min(t, 1 - t);
    return {
      piece: hash(work.seed + 5, row, (block + across) % across),
      depth: Math.min(toEnd, toBed, 0.5 * (toEnd + toBed) - 0.8),
      up: lerp(1, -1, t),
    };
  });
}

/** Even rows of like blocks. Every other row is moved along by `stagger` of a block. */
export function bond(work: Stonework, across: number, rows: number, stagger: number): Canvas {
  const [width, height] = [work.size / across, work.size / rows];
  const spotAt = (x: number, y: number): Spot => {
    const row = Math.floor(y / height);
    const along = (x + 0.5) / width + (row % 2) * stagger;
    const [s, t] = [along % 1, (y + 0.5) / height - row];
    const depth = Math.min(width * Math.min(s, 1 - s), height * Math.min(t, 1 - t));
    return { piece: hash(work.seed + 5, row, Math.floor(along) % across), depth, up: lerp(1, -1, t) };
  };
  return paintPieces(work, spotAt, 0.35);
}

/** Overlapping rows of round-ended tiles, each in the shadow of the row above. */
export function shingles(size: number, seed: number, colors: number[], across: number): Canvas {
  const wear = blotches(size, seed, 5, 5, 4);
  return paint(size, (x, y) => {
    const down = (y * across) / size;
    const tipOf = (row: number): number => {
      const side = 2 * (((x * across) / size + row / 2 + 1) % 1) - 1;
      return row + 1.3 - 0.3 * side * side * side * side;
    };
    const row = Math.floor(down) - (down < tipOf(Math.floor(down) - 1) ? 1 : 0);
    const along = (x * across) / size + ((row + across) % 2) / 2;
    const piece = hash(seed, Math.floor(along) % across, (row + across) % across);
    const shadow = 0.5 * ramp(0.3, 0, down - tipOf(row - 1)) + 0.35 * ramp(0.43, 0.5, Math.abs((along % 1) - 0.5));
    const lip = 0.14 * ramp(0.25, 0, tipOf(row) - down);
    return shade(colors[Math.floor(piece * colors.length)], lip - shadow + 0.12 * wear(x, y));
  });
}

/** Upright boards, with grain. */
export function boards(size: number, seed: number, colors: number[], across: number): Canvas {
  const grain = blotches(size, seed, 32, 2);
  const width = size / across;
  return paint(size, (x, y) => {
    const board = Math.floor(x / width);
    const along = (y + Math.floor(size * hash(seed, board, 0))) % size;
    const gap = Math.max(ramp(2, 0, Math.min(x % width, width - (x % width))), ramp(2, 0, along));
    return shade(colors[Math.floor(hash(seed, board, 1) * colors.length)], 0.16 * grain(x, along) - 0.5 * gap);
  });
}
