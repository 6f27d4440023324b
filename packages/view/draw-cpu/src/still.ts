// Draws whole pictures on the caller's own thread.
import type { DrawCounts, Frame, Images, RendererOptions } from '@portalspace/frame';
import { SIDE_MAX } from './layout.ts';
import { createPaletteKeeper } from './palette-keeper.ts';
import { createRecorder } from './recorder.ts';
import { createStrip, type StripOptions } from './strip.ts';

export interface Still {
  width: number;
  height: number;
  rgba: Uint8Array<ArrayBuffer>;
  counts: DrawCounts;
}

export interface StillRenderer {
  readonly images: Images;
  /** A `palette` of up to 256 colours, each 0xRRGGBB, takes the place of the fitted one. */
  draw(frame: Frame, width: number, height: number, palette?: readonly number[]): Still;
}

/** As the kernel has colours. */
export const paletteOf = (colors: readonly number[]): Uint32Array =>
  Uint32Array.from(colors, (color) => ((color & 0xff) << 16) | (color & 0xff00) | (color >> 16));

export const stripOptionsOf = (module: WebAssembly.Module, { preset, flat }: RendererOptions): StripOptions => ({
  module,
  flat,
  shadowPixels: { still: preset.stillShadows.pixels, live: preset.liveShadows.pixels },
  strip: 0,
  count: 1,
});

export function createStillRenderer(module: WebAssembly.Module, options: RendererOptions): StillRenderer {
  const recorder = createRecorder(options.preset);
  const strip = createStrip(stripOptionsOf(module, options));
  const keepPalette = createPaletteKeeper(options.flat);
  let fitted: Uint32Array | undefined;
  let used: Uint32Array | undefined;
  return {
    images: recorder.images,
    draw(frame, width, height, palette) {
      if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= SIDE_MAX))
        throw new RangeError(`A picture has from 1 to ${SIDE_MAX} pixels a side, not ${width} by ${height}.`);
      const { drawing, counts } = recorder.record(frame, width, height);
      strip.draw(drawing);
      const next = palette ? paletteOf(palette) : (fitted = keepPalette(strip.sample()) ?? fitted!);
      if (next !== used) strip.usePalette((used = next));
      return { width, height, counts, rgba: new Uint8Array(strip.finish().rgba.buffer) };
    },
  };
}
