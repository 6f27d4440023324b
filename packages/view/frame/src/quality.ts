import { clamp, CHUNK_METERS } from '@portalspace/space';

export type Quality = 'low' | 'medium' | 'high';

/** A square around the viewer in which shadows fall. */
export interface ShadowSetting {
  pixels: number;
  radiusMeters: number;
}

/** Deep water's pictures of what it mirrors and of what shows through it. */
export interface WaterQuality {
  /** Further water has neither. */
  meters: number;
  /** Their widths and heights, as shares of the frame's. */
  mirror: number;
  through: number;
  /** Ground that water wholly covers is drawn into the frame itself this far, for a renderer that makes no pictures. */
  bedMeters: number;
}

export interface Preset {
  viewChunks: number;
  /** Beyond this, terrain is coloured by vertex. */
  detailedTerrainMeters: number;
  /** How many squares a tile of a planet has each way. Its finest are drawn out to four times as many metres. */
  tileSquares: number;
  /** Beyond this, no buildings, objects or scenery. */
  propsMeters: number;
  /** A thing is left out beyond this many times its own radius. */
  radiiSeenMax: number;
  /** Objects and scenery are gathered only every few frames, which draws a few more of them. */
  keepsProps: boolean;
  /** Multiplies distances when a detail level is chosen. */
  detailBias: number;
  /** Beyond this, a building's openings are shuttered. */
  roomsMeters: number;
  /** Beyond this, rooms seen from outside are unfurnished. */
  furnitureMeters: number;
  /** Texture arrays for models: previews first, then sharper ones for what is within `meters`. */
  imageTiers: [ImageTier, ImageTier, ImageTier];
  terrainPixels: number;
  anisotropy: number;
  stillShadows: ShadowSetting;
  liveShadows: ShadowSetting;
  water: WaterQuality;
  /** Soft shadows; and models are lit by lamps for each pixel, and take the shadows of moving things. */
  fineLight: boolean;
  /** Light spills around materials that glow or glint. */
  bloom: boolean;
  /** The drawing buffer is scaled down to this. */
  pixelsMax: number;
  antialias: boolean;
}

export interface ImageTier {
  pixels: number;
  layers: number;
  meters: number;
}

const PRESETS: Record<Quality, Preset> = {
  low: {
    viewChunks: 6,
    detailedTerrainMeters: 200,
    tileSquares: 24,
    propsMeters: 480,
    radiiSeenMax: 80,
    keepsProps: false,
    detailBias: 1.4,
    roomsMeters: 60,
    furnitureMeters: 18,
    imageTiers: [
      { pixels: 64, layers: 768, meters: Infinity },
      { pixels: 256, layers: 96, meters: 60 },
      { pixels: 512, layers: 0, meters: 0 },
    ],
    terrainPixels: 256,
    anisotropy: 1,
    stillShadows: { pixels: 1024, radiusMeters: 64 },
    liveShadows: { pixels: 256, radiusMeters: 12 },
    water: { meters: 160, mirror: 0.25, through: 0.4, bedMeters: 0 },
    fineLight: false,
    bloom: false,
    pixelsMax: 1280 * 720,
    antialias: false,
  },
  medium: {
    viewChunks: 7,
    detailedTerrainMeters: 600,
    tileSquares: 40,
    propsMeters: 770,
    radiiSeenMax: 160,
    keepsProps: true,
    detailBias: 1,
    roomsMeters: 90,
    furnitureMeters: 50,
    imageTiers: [
      { pixels: 64, layers: 1536, meters: Infinity },
      { pixels: 256, layers: 224, meters: 120 },
      { pixels: 512, layers: 0, meters: 0 },
    ],
    terrainPixels: 512,
    anisotropy: 4,
    stillShadows: { pixels: 2048, radiusMeters: 96 },
    liveShadows: { pixels: 1024, radiusMeters: 32 },
    water: { meters: 400, mirror: 0.4, through: 0.5, bedMeters: 0 },
    fineLight: true,
    bloom: true,
    pixelsMax: 1920 * 1200,
    antialias: true,
  },
  high: {
    viewChunks: 9,
    detailedTerrainMeters: 1000,
    tileSquares: 48,
    propsMeters: 1150,
    radiiSeenMax: 280,
    keepsProps: true,
    detailBias: 0.8,
    roomsMeters: 90,
    furnitureMeters: 60,
    imageTiers: [
      { pixels: 64, layers: 2048, meters: Infinity },
      { pixels: 256, layers: 256, meters: 160 },
      { pixels: 512, layers: 48, meters: 30 },
    ],
    terrainPixels: 512,
    anisotropy: 16,
    stillShadows: { pixels: 4096, radiusMeters: 144 },
    liveShadows: { pixels: 2048, radiusMeters: 48 },
    water: { meters: 700, mirror: 0.5, through: 0.6, bedMeters: 0 },
    fineLight: true,
    bloom: true,
    pixelsMax: 3840 * 2160,
    antialias: true,
  },
};

/** Each chunk in view is a draw call. At this distance about 400 are. */
export const VIEW_CHUNKS_MAX = 20;

/** A view distance of one's own moves the limit for buildings and scenery in proportion. */
export function presetFor(quality: Quality, viewDistance?: number): Preset {
  const preset = PRESETS[quality];
  if (viewDistance === undefined || Number.isNaN(viewDistance)) return preset;
  const viewChunks = clamp(Math.round(viewDistance), 1, VIEW_CHUNKS_MAX);
  const propsMeters = Math.max(CHUNK_METERS, (preset.propsMeters * viewChunks) / preset.viewChunks);
  return { ...preset, viewChunks, propsMeters };
}

/** For the rasteriser, whose pixels are large. The quality still decides how far it sees, and how much. */
export function forRasteriser(preset: Preset): Preset {
  const { imageTiers, terrainPixels, stillShadows, fineLight, bloom, antialias } = PRESETS.low;
  const liveShadows = { pixels: 384, radiusMeters: 12 };
  const water = { meters: 0, mirror: 0, through: 0, bedMeters: 120 };
  const fixed = { imageTiers, terrainPixels, stillShadows, liveShadows, water, fineLight, bloom, antialias };
  return { ...preset, ...fixed, pixelsMax: 960 * 540 };
}

/** Whether the browser only pretends to have a graphics device, going by the name that it gives that. */
export const isEmulated = (device: string): boolean =>
  /swiftshader|llvmpipe|softpipe|software|basic render/i.test(device);

/** A first guess, from the name that the browser gives its graphics device. */
export function qualityForDevice(name: string | undefined): Quality {
  if (name === undefined || isEmulated(name)) return 'low';
  return /geforce|rtx|quadro|radeon (rx|pro)|apple m\d|\barc\b/i.test(name) ? 'high' : 'medium';
}

/** Slower than 22 frames a second. A battery saver's steady 30 is no reason to step down. */
const SLOW_FRAME_MS = 45;
/** Frames are judged together: so many at least, over so long at least. */
const WINDOW = { frames: 12, ms: 3000 };

/** Takes each frame's time, and answers true when most of the last few seconds' came slowly. A pause counts only once. */
export function createSlownessWatch(): (nowMs: number) => boolean {
  let [lastMs, sinceMs, frames, slowFrames] = [Infinity, Infinity, 0, 0];
  return (nowMs) => {
    if (nowMs - lastMs > SLOW_FRAME_MS) slowFrames++;
    lastMs = nowMs;
    sinceMs = Math.min(sinceMs, nowMs);
    if (++frames < WINDOW.frames || nowMs - sinceMs < WINDOW.ms) return false;
    const isSlow = slowFrames > 0.75 * frames;
    [sinceMs, frames, slowFrames] = [nowMs, 0, 0];
    return isSlow;
  };
}
