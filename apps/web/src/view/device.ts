let probed: { name: string } | null | undefined;

/** The graphics device, or `null` without WebGL 2. A context is made to ask, since a canvas's own cannot be changed. */
export function probeDevice(): { name: string } | null {
  if (probed !== undefined) return probed;
  const gl = document.createElement('canvas').getContext('webgl2', { powerPreference: 'high-performance' });
  if (!gl) return (probed = null);
  const unmasked = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL;
  probed = { name: String(gl.getParameter(unmasked ?? gl.RENDERER)) };
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return probed;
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
