import { createResolution, openCrewBackend, openInsetBackend } from '@portalspace/draw-cpu/page';
import { forRasteriser } from '@portalspace/frame';
import type { RendererKit, Screen, ScreenOptions } from './screen.ts';

const KERNEL_URL = new URL('../../../../../dist/node/raster.wasm', import.meta.url);

function openScreen(module: WebAssembly.Module, canvas: HTMLCanvasElement, { pixel, signal }: ScreenOptions): Screen {
  const resolution = createResolution(pixel);
  const backend = openCrewBackend(canvas, module, resolution.note);
  signal.addEventListener('abort', backend.release);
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

export async function loadKit(): Promise<RendererKit> {
  const response = await fetch(KERNEL_URL);
  if (!response.ok) throw new Error(`The rasteriser could not be fetched: the server answered ${response.status}.`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  return {
    openScreen: (canvas, options) => openScreen(module, canvas, options),
    openInset: (canvas) => openInsetBackend(canvas, module),
  };
}
