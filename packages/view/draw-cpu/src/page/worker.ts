// Draws one strip of the page's picture, off the page's thread.
import { createBirpc } from 'birpc';
import type { Drawing } from '../drawing.ts';
import { createPaletteKeeper, type PaletteKeeper } from '../palette-keeper.ts';
import { createStrip, type Strip, type StripOptions, type StripPixels } from '../strip.ts';

let strip: Strip;
let keepPalette: PaletteKeeper;
let hasPalette = false;

const jobs = {
  /** Forgets all that it held. */
  open(options: StripOptions): void {
    strip = createStrip(options);
    keepPalette = createPaletteKeeper(options.flat);
    hasPalette = false;
  },
  /** There are no `pixels` until it has been given a palette. */
  draw(
    drawing: Drawing,
    wantsSamples: boolean,
    spare: ArrayBuffer | undefined,
  ): { pixels?: StripPixels; samples?: Uint32Array } {
    strip.draw(drawing);
    return { pixels: hasPalette ? strip.finish(spare) : undefined, samples: wantsSamples ? strip.sample() : undefined };
  },
  /** One worker does this, for the samples of all. */
  keepPalette: (samples: Uint32Array) => keepPalette(samples),
  /** Answers with what it last drew, in this palette. */
  recolor(palette: Uint32Array): { pixels: StripPixels } {
    strip.usePalette(palette);
    hasPalette = true;
    return { pixels: strip.finish() };
  },
};

export type StripJobs = typeof jobs;

createBirpc(jobs, {
  post(message: { r?: { pixels?: StripPixels } }) {
    const pixels = message.r?.pixels;
    postMessage(message, { transfer: pixels ? [pixels.rgba.buffer] : [] });
  },
  on: (listener) => addEventListener('message', ({ data }) => listener(data)),
});
