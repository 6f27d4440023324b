// What this browser can draw with.
import type { Backend } from '@portalspace/frame';
import type { RendererKit } from './screens/screen.ts';

let probed: { name: string | undefined } | undefined;
let kitInUse: RendererKit | undefined;
let onFirstKit: () => void;

/** `openBackend` works once this has resolved. */
export const rendererLoaded = new Promise<void>((resolve) => (onFirstKit = resolve));

/** It makes a context to ask, since a canvas's own cannot be changed. */
function probe(): string | undefined {
  const gl = document.createElement('canvas').getContext('webgl2', { powerPreference: 'high-performance' });
  if (!gl) return undefined;
  const unmasked = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL;
  const name = String(gl.getParameter(unmasked ?? gl.RENDERER));
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return name;
}

/** The graphics device's name, or nothing without WebGL 2. */
export const deviceName = (): string | undefined => (probed ??= { name: probe() }).name;

/** Says which renderer draws the world, and so should draw the small canvases too. */
export function useKit(kit: RendererKit): void {
  kitInUse = kit;
  onFirstKit();
}

/** For a small canvas beside the world's. Nothing if the browser cannot start it. */
export const openBackend = (canvas: HTMLCanvasElement): Backend | undefined => kitInUse?.openInset(canvas);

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
