// Draws whole pictures on the caller's own thread, each with a palette of its own.
import type { Frame, Images, RendererOptions } from '@portalspace/frame';
import type { Pixels } from '@portalspace/space';
import { SIDE_MAX } from './layout.ts';
import { createPaletteKeeper } from './palette-keeper.ts';
import { createRecorder } from './recorder.ts';
import { createStrip, type StripOptions } from './strip.ts';

export interface StillRenderer {
  readonly images: Images;
  /** A `palette` of up to 256 colours, each 0xRRGGBB, takes the place of the fitted one. */
  draw(frame: Frame, width: number, height: number, palette?: readonly number[]): Pixels;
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
  return {
    images: recorder.images,
    draw(frame, width, height, palette) {
      if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= SIDE_MAX))
        throw new RangeError(`A picture has from 1 to ${SIDE_MAX} pixels a side, not ${width} by ${height}.`);
      strip.draw(recorder.record(frame, width, height).drawing);
      strip.usePalette(palette ? paletteOf(palette) : createPaletteKeeper(options.flat)(strip.sample())!);
      return { width, height, rgba: new Uint8Array(strip.finish().rgba.buffer) };
    },
  };
}
