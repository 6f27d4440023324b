// Only a page that draws with the rasteriser loads this.
import { createResolution, openCrewBackend, openInsetBackend } from '@portalspace/draw-cpu/page';
import { type Backend, forRasteriser } from '@portalspace/frame';
import type { Screen } from './screen.ts';

export interface Rasteriser {
  /** With the side of a `pixel`, the picture's size does not depend on the machine's speed. */
  openScreen(canvas: HTMLCanvasElement, pixel: number | undefined): Screen;
  openInset(canvas: HTMLCanvasElement): Backend;
}

const KERNEL_URL = new URL('../../../../../dist/node/raster.wasm', import.meta.url);

function openScreen(module: WebAssembly.Module, canvas: HTMLCanvasElement, pixel: number | undefined): Screen {
  const resolution = createResolution(pixel);
  const backend = openCrewBackend(canvas, module, resolution.note);
  canvas.style.imageRendering = 'pixelated';
  return {
    backend,
    isDeferred: true,
    adapt: forRasteriser,
    isFree: () => !backend.isBusy(),
    prepare({ pixelsMax }, palette) {
      const [across, down] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
        Math.max(1, side * devicePixelRatio),
      );
      const { width, height } = resolution.sizeFor(across, down, pixelsMax);
      backend.prepare(width, height, palette);
    },
    finish() {},
  };
}

export async function loadRasteriser(): Promise<Rasteriser> {
  const response = await fetch(KERNEL_URL);
  if (!response.ok) throw new Error(`The rasteriser could not be fetched: the server answered ${response.status}.`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  return {
    openScreen: (canvas, pixel) => openScreen(module, canvas, pixel),
    openInset: (canvas) => openInsetBackend(canvas, module),
  };
}
