// What this browser can draw with.
import { openGlBackend, probeGlDevice } from '@portalspace/draw-gl';
import type { Backend } from '@portalspace/frame';
import type { Rasteriser } from './screens/cpu.ts';

export type RendererName = 'gl' | 'cpu';

let probed: { name: string | undefined } | undefined;
let rasteriser: Rasteriser | undefined;
let isRasterising = false;

/** The graphics device's name, or nothing without WebGL 2. */
export const deviceName = (): string | undefined => (probed ??= { name: probeGlDevice() }).name;

export async function importRasteriser(): Promise<Rasteriser> {
  const { loadRasteriser } = await import('./screens/cpu.ts');
  return (rasteriser ??= await loadRasteriser());
}

/** Says whether the rasteriser draws the world, and so should draw the small canvases too. */
export const useRasteriser = (isUsed: boolean): void => void (isRasterising = isUsed);

/** For a small canvas beside the world's. Nothing if the browser cannot start it. */
export const openBackend: typeof openGlBackend = (canvas, options): Backend | undefined =>
  isRasterising ? rasteriser?.openInset(canvas) : openGlBackend(canvas, options);

/** Sizes the drawing buffer from the canvas's CSS size: a pixel for each of the screen's, up to `pixelsMax`. */
export function fitCanvas(canvas: HTMLCanvasElement, pixelsMax: number): { width: number; height: number } {
  const size = { width: Math.max(1, canvas.clientWidth), height: Math.max(1, canvas.clientHeight) };
  const scale = Math.min(devicePixelRatio, Math.sqrt(pixelsMax / (size.width * size.height)));
  for (const side of ['width', 'height'] as const) {
    const pixels = Math.max(1, Math.round(size[side] * scale));
    if (canvas[side] !== pixels) canvas[side] = pixels;
  }
  return size;
}
