// Draws some of a picture's columns. Strips share nothing, so each can have a thread, and together they give the same
// pixels as one would.
import { INSTANCE_FLOATS_MAX } from '@portalspace/frame';
import type { Drawing } from './drawing.ts';
import { startKernel } from './kernel.ts';
import { UNIFORM_COUNT } from './layout.ts';
import { createMeshes } from './meshes.ts';
import { PALETTE_COLORS } from './palette.ts';
import { columnsOfStrip, fitSheet, type Sheet } from './sheet.ts';
import { drawSteps } from './steps.ts';
import { createTextures } from './textures.ts';
import { writeUniforms } from './uniforms.ts';

export interface StripOptions {
  /** The compiled kernel. */
  module: WebAssembly.Module;
  flat: boolean;
  /** The width of each shadow map. */
  shadowPixels: Record<'still' | 'live', number>;
  /** Which it is, from 0, and of how many. */
  strip: number;
  count: number;
}

/** Red, green, blue and alpha. */
export interface StripPixels {
  left: number;
  width: number;
  rgba: Uint8ClampedArray<ArrayBuffer>;
}

export interface Strip {
  draw(drawing: Drawing): void;
  /** Some of the colours that were drawn, for fitting a palette. */
  sample(): Uint32Array;
  /** From 1 to 256 colours, with red in the lowest byte of each. */
  usePalette(palette: Uint32Array): void;
  /** What was drawn, in the palette's colours. It uses a `spare` buffer that is of the right size. */
  finish(spare?: ArrayBuffer): StripPixels;
}

/** About so many pixels of a picture are sampled. Flat shading must miss no surface. */
const SAMPLES = { shaded: 6000, flat: 60_000 };
const ERROR_SHARE = 0.6;
/** A vertex may name a joint that its instance lacks, and the kernel would read this far past it. */
const INSTANCE_MARGIN_BYTES = 256 * 48;

export function createStrip({ module, flat, shadowPixels, strip, count }: StripOptions): Strip {
  const kernel = startKernel(module);
  const meshes = createMeshes(kernel);
  const textures = createTextures(kernel, flat);
  const uniforms = new Float32Array(UNIFORM_COUNT);
  const instances = kernel.allocate(4 * INSTANCE_FLOATS_MAX + INSTANCE_MARGIN_BYTES);
  const shadowMaps = { still: 0, live: 0 };
  let sheet: Sheet;
  let sampleStep = 1;
  kernel.setFlat(flat);

  function shadowMapOf(map: 'still' | 'live'): { address: number; pixels: number } {
    const pixels = shadowPixels[map];
    shadowMaps[map] ||= kernel.allocate(4 * pixels * (pixels + 1));
    const { still, live } = shadowMaps;
    kernel.setShadowMaps(still, still && shadowPixels.still, live, live && shadowPixels.live);
    return { address: shadowMaps[map], pixels };
  }

  return {
    draw(drawing) {
      const { width, height } = drawing;
      for (const change of drawing.changes) {
        if ('mesh' in change) meshes.change(change.mesh, change.data);
        else textures.change(change.image, change.mipmaps);
      }
      textures.settle();
      sheet = fitSheet(kernel, sheet, ...columnsOfStrip(width, strip, count), height);
      sampleStep = Math.ceil(Math.sqrt((width * height) / SAMPLES[flat ? 'flat' : 'shaded']));
      writeUniforms(uniforms, drawing, shadowPixels);
      kernel.write(kernel.addressOf('UNIFORMS'), uniforms);
      kernel.fillColormaps();
      kernel.write(instances, drawing.instances);
      const portalVertices = kernel.copyIn(drawing.portalVertices);
      drawSteps({ kernel, meshes, drawing, sheet, shadowMapOf, instances, portalVertices });
      kernel.release(portalVertices);
    },
    sample() {
      const { left, right, height, address, rowBytes, planeBytes } = sheet;
      const colors = kernel.wordsAt(address, planeBytes / 4);
      const samples: number[] = [];
      for (let y = 0; y < height; y += sampleStep)
        for (let x = sampleStep * Math.ceil(left / sampleStep); x < right; x += sampleStep)
          samples.push(colors[(y * rowBytes) / 4 + x - left] & 0xffffff);
      return Uint32Array.from(samples);
    },
    usePalette(palette) {
      const whole = Uint32Array.from({ length: PALETTE_COLORS }, (_, i) => palette[i % palette.length]);
      kernel.write(kernel.addressOf('PALETTE'), whole);
      kernel.usePalette(flat ? 0 : ERROR_SHARE);
    },
    finish(spare) {
      const { left, right, height, address, planeBytes } = sheet;
      const bytes = 4 * (right - left) * height;
      const rgba = new Uint8ClampedArray(spare?.byteLength === bytes ? spare : new ArrayBuffer(bytes));
      kernel.dither(address + 2 * planeBytes);
      rgba.set(kernel.bytesAt(address + 2 * planeBytes, bytes));
      return { left, width: right - left, rgba };
    },
  };
}
