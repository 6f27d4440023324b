import type { Backend } from '@portalspace/frame';
import { createRenderer } from './renderer.ts';

export interface GlOptions {
  antialias: boolean;
  /** Until `signal` aborts, a context that is lost calls this, and the browser is asked to restore it. */
  recovery?: { onLost(): void; signal: AbortSignal };
}

/** Nothing if the browser cannot start WebGL 2. */
export function openGlBackend(canvas: HTMLCanvasElement, { antialias, recovery }: GlOptions): Backend | undefined {
  const attributes: WebGLContextAttributes = {
    stencil: true,
    alpha: false,
    antialias,
    powerPreference: 'high-performance',
  };
  const gl = canvas.getContext('webgl2', attributes);
  if (!gl) return undefined;
  if (recovery) {
    const onLost = (event: Event): void => {
      event.preventDefault();
      recovery.onLost();
    };
    canvas.addEventListener('webglcontextlost', onLost, { signal: recovery.signal });
  }
  return {
    name: 'gl',
    isLost: () => gl.isContextLost(),
    createRenderer: (options) => createRenderer(gl, options),
    release: () => gl.getExtension('WEBGL_lose_context')?.loseContext(),
  };
}
