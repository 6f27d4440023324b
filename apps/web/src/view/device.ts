// The one place where the page chooses how it draws.
import { openGlBackend, probeGlDevice } from '@portalspace/draw-gl';
import type { Backend } from '@portalspace/frame';

let probed: { name: string | undefined } | undefined;

/** The graphics device's name, or nothing if this browser cannot draw the world. */
export const deviceName = (): string | undefined => (probed ??= { name: probeGlDevice() }).name;

/** Names it in `<html data-renderer>`. Nothing if the browser cannot start it. */
export function openBackend(...given: Parameters<typeof openGlBackend>): Backend | undefined {
  const backend = openGlBackend(...given);
  if (backend) document.documentElement.dataset.renderer = backend.name;
  return backend;
}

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
