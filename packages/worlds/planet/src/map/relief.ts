// The ground of a map's tile: its cover in printed colours, lit from the north-west, with its waters.
import { type Bounds, type ChunkEdit, clamp, lerp, type Pacer, pow, rgbOf, type Vec3 } from '@portalspace/space';
import { Share } from '../ground/cover.ts';
import { widened } from '../ground/rules.ts';
import type { Survey } from '../ground/survey.ts';
import { BROAD_SPACING_METERS, createSpot } from '../land/land.ts';
import { smooth } from '../land/noise.ts';
import { metersToEdge, PLANET_METERS } from '../land/shape.ts';
import type { Planet } from '../planet.ts';

const COLORS = {
  sea: rgbOf(0x3f7896),
  shallows: rgbOf(0x8cc6c6),
  river: rgbOf(0x5a9fc4),
  sunlit: rgbOf(0xfff3cf),
  shade: rgbOf(0x2b2f4d),
  paper: rgbOf(0xf3e2bd),
  ink: rgbOf(0x3d2a1e),
  woods: rgbOf(0x6c9f62),
};
const COVERS = [
  [Share.sand, rgbOf(0xecd7a0)],
  [Share.rock, rgbOf(0xb3a694)],
  [Share.earth, rgbOf(0xb89468)],
  [Share.snow, rgbOf(0xf8f8f6)],
] as const;
/** Metres between contour lines, by how many metres a pixel is at most. */
const CONTOURS = [
  [0.8, 5],
  [3, 10],
  [6, 20],
  [12, 50],
];
/** Only near ground is worth a sample for every other pixel; from this many metres a pixel, each has its own. */
const SHARP_FROM_METERS = 12_000;
/** A river shows once half its width is this share of a pixel, and is then drawn a pixel wide at least. */
const RIVER_FROM_PIXELS = 0.03;
/** Samples are taken in squares of this side, since the land keeps what it knows of one neighbourhood. */
const BLOCK = 16;
/** Slopes and colours are taken from the samples around each one. */
const MARGIN = 2;

/** What is kept of each sample. */
const Field = { red: 0, green: 1, blue: 2, z: 3, bank: 4, halfWidth: 5, light: 6, woods: 7 } as const;
const FIELDS = 8;

/** A square of samples, `step` pixels apart, in rows from the north. */
interface Samples {
  bounds: Bounds;
  side: number;
  step: number;
  pixelMeters: number;
  values: Float32Array;
}

function blend(color: Vec3, other: Vec3, share: number): void {
  color[0] += (other[0] - color[0]) * share;
  color[1] += (other[1] - color[1]) * share;
  color[2] += (other[2] - color[2]) * share;
}

/** How much of a pixel a line covers, whose middle is so many pixels away. */
const line = (pixels: number): number => Math.max(0, 1 - Math.abs(pixels));
const onPlanet = (meters: number): number => clamp(meters, 0, PLANET_METERS);

/** Visits all samples but the outermost `inset`. */
async function visitSamples(
  { bounds, side, step, pixelMeters }: Samples,
  inset: number,
  pace: Pacer,
  visit: (x: number, y: number, at: number) => void,
): Promise<void> {
  const [meters, end] = [step * pixelMeters, side - inset];
  for (let top = inset; top < end; top += BLOCK) {
    for (let left = inset; left < end; left += BLOCK) {
      for (let row = top; row < Math.min(end, top + BLOCK); row++) {
        const y = onPlanet(bounds.maxY - (row - MARGIN) * meters);
        for (let column = left; column < Math.min(end, left + BLOCK); column++)
          visit(onPlanet(bounds.minX + (column - MARGIN) * meters), y, FIELDS * (row * side + column));
      }
      await pace(BLOCK);
    }
  }
}

async function sampleGround(samples: Samples, ground: Survey, sea: number, pace: Pacer): Promise<void> {
  const { values, side, step, pixelMeters } = samples;
  const [spot, meters, down] = [createSpot(), step * pixelMeters, FIELDS * side];
  await visitSamples(samples, 0, pace, (x, y, at) => {
    ground.sample(x, y, spot);
    values[at + Field.z] = spot.z;
    values[at + Field.bank] = spot.bank;
    values[at + Field.halfWidth] = spot.halfWidth;
  });
  // Averaging flattens slopes, so distant relief is stretched.
  const stretch = 1.5 * pow(clamp(meters / 30, 1, 200), 0.55);
  const vagueness = 0.08 + 0.4 * smooth(20, 1500, meters);
  const color: Vec3 = [0, 0, 0];
  const dryZ = (at: number): number => Math.max(sea, values[at + Field.z]);
  await visitSamples(samples, 1, pace, (x, y, at) => {
    const east = (dryZ(at + FIELDS) - dryZ(at - FIELDS)) / (2 * meters);
    const north = (dryZ(at - down) - dryZ(at + down)) / (2 * meters);
    const squared = east * east + north * north;
    // From afar a beach is too narrow to see.
    spot.z = Math.max(values[at + Field.z], sea + Math.min(4, meters / 40));
    spot.bank = values[at + Field.bank];
    const cover = ground.coverAt(x, y, spot, 1 / Math.sqrt(1 + squared));
    [color[0], color[1], color[2]] = [cover.color[0], cover.color[1], cover.color[2]];
    blend(color, COLORS.paper, 0.42);
    for (const [share, covered] of COVERS)
      blend(color, covered, smooth(0.5 - vagueness, 0.5 + vagueness, cover.shares[share]));
    values.set(color, at);
    values[at + Field.woods] = cover.woods;
    values[at + Field.light] =
      (Math.SQRT1_2 + 0.5 * stretch * (east - north)) / Math.sqrt(1 + stretch * stretch * squared) - Math.SQRT1_2;
  });
}

/** RGBA, in rows from the north. `bounds` is square. */
export async function paintRelief(
  { survey, land }: Planet,
  { bounds, pixels, edits }: { bounds: Bounds; pixels: number; edits: readonly ChunkEdit[] },
  pace: Pacer,
): Promise<Uint8ClampedArray<ArrayBuffer>> {
  const { sea } = land.shape;
  const pixelMeters = (bounds.maxX - bounds.minX) / pixels;
  const step = pixelMeters >= SHARP_FROM_METERS ? 1 : pixelMeters < 1 ? 4 : 2;
  const side = pixels / step + 2 * MARGIN + 1;
  const samples = { bounds, side, step, pixelMeters, values: new Float32Array(FIELDS * side * side) };
  // Rivers and lakes are kept for as long as a pixel is finer than a broad sample.
  const drawnMeters =
    pixelMeters < BROAD_SPACING_METERS ? Math.min(step * pixelMeters, BROAD_SPACING_METERS - 1) : step * pixelMeters;
  const ground = await survey({ bounds: widened(bounds, MARGIN * step * pixelMeters), drawnMeters, edits }, pace);
  await sampleGround(samples, ground, sea, pace);

  const { values } = samples;
  const rgba = new Uint8ClampedArray(4 * pixels * pixels);
  const interval = CONTOURS.find(([most]) => pixelMeters <= most)?.[1];
  const shelfMeters = 14 + 50 * smooth(10, 3000, pixelMeters);
  const woodsVagueness = clamp(pixelMeters / 250, 0.012, 0.35);
  const outline = 0.4 * smooth(20_000, 20, pixelMeters);
  const [here, spot, down] = [new Float32Array(FIELDS), createSpot(), FIELDS * side];
  const color: Vec3 = [0, 0, 0];

  function paintLand(rise: number): void {
    color[0] = here[Field.red];
    color[1] = here[Field.green];
    color[2] = here[Field.blue];
    blend(color, COLORS.woods, 0.5 * smooth(0.5 - woodsVagueness, 0.5 + woodsVagueness, here[Field.woods]));
    const light = here[Field.light];
    if (light > 0) blend(color, COLORS.sunlit, Math.min(0.55, 1.3 * light));
    else blend(color, COLORS.shade, (0.7 * light) / (light - 0.65));
    if (!interval) return;
    // Off the round numbers, at which whole towns lie.
    const steps = (here[Field.z] + 0.13) / interval;
    const nearest = Math.round(steps);
    const strength = (nearest % 5 === 0 ? 0.24 : 0.12) * clamp(interval / rise / 6, 0, 1);
    blend(color, COLORS.ink, strength * line(((steps - nearest) * interval) / rise));
  }

  /** A narrow river falls between samples, so each pixel near one has a sample of its own. */
  function paintRiver(x: number, y: number, widest: number): void {
    spot.bank = here[Field.bank];
    spot.halfWidth = widest;
    if (widest < 2 * step * pixelMeters) land.sample(x, y, drawnMeters, spot);
    const half = spot.halfWidth / pixelMeters;
    const beyond = spot.bank / pixelMeters - Math.max(0, 0.7 - half);
    blend(color, COLORS.river, clamp(0.5 - beyond, 0, 1) * smooth(RIVER_FROM_PIXELS, 3 * RIVER_FROM_PIXELS, half));
    blend(color, COLORS.ink, 0.6 * outline * smooth(1, 3, half) * line(beyond));
  }

  for (let row = 0; row < pixels; row++) {
    const along = (row + 0.5) / step + MARGIN;
    for (let column = 0; column < pixels; column++) {
      const across = (column + 0.5) / step + MARGIN;
      const [s, t] = [across % 1, along % 1];
      const [x, y] = [bounds.minX + (column + 0.5) * pixelMeters, bounds.maxY - (row + 0.5) * pixelMeters];
      const a = FIELDS * (Math.floor(along) * side + Math.floor(across));
      const [b, c, d] = [a + FIELDS, a + down, a + down + FIELDS];
      for (let at = 0; at < FIELDS; at++)
        here[at] = lerp(lerp(values[a + at], values[b + at], s), lerp(values[c + at], values[d + at], s), t);
      const east = lerp(values[b + Field.z] - values[a + Field.z], values[d + Field.z] - values[c + Field.z], t);
      const south = lerp(values[c + Field.z] - values[a + Field.z], values[d + Field.z] - values[b + Field.z], s);
      const rise = Math.sqrt(east * east + south * south) / step + 1e-6;
      const inland = (here[Field.z] - sea) / rise;
      if (inland > -0.5) {
        paintLand(rise);
        const { halfWidth } = Field;
        const widest = Math.max(
          values[a + halfWidth],
          values[b + halfWidth],
          values[c + halfWidth],
          values[d + halfWidth],
        );
        if (widest > RIVER_FROM_PIXELS * pixelMeters && here[Field.bank] < (step + 0.5) * pixelMeters)
          paintRiver(x, y, widest);
      }
      if (inland < 0.5) {
        const wet = Math.min(1, 0.5 - inland);
        const shallow = smooth(shelfMeters, 0, sea - here[Field.z]);
        blend(color, COLORS.sea, wet);
        blend(color, COLORS.shallows, wet * (0.5 * shallow * shallow + 0.3 * smooth(700, 0, sea - here[Field.z])));
      }
      blend(color, COLORS.ink, outline * line(inland));
      if (metersToEdge(x, y) < 0) blend(color, COLORS.sea, 1);
      const pixel = 4 * (row * pixels + column);
      rgba[pixel] = 255 * color[0];
      rgba[pixel + 1] = 255 * color[1];
      rgba[pixel + 2] = 255 * color[2];
      rgba[pixel + 3] = 255;
    }
    await pace(8);
  }
  return rgba;
}
