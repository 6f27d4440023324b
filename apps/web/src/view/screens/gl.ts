import { openGlBackend } from '@portalspace/draw-gl';
import { fitCanvas } from '../device.ts';
import type { RendererKit, Screen, ScreenOptions } from './screen.ts';

/** When a frame takes longer than this, a second one queued behind it would only add lag. */
const SLOW_FRAME_MS = 50;
const FRAMES_IN_FLIGHT_MAX = 3;

function openScreen(canvas: HTMLCanvasElement, { antialias, onLost, signal }: ScreenOptions): Screen | undefined {
  const backend = openGlBackend(canvas, { antialias, recovery: { onLost, signal } });
  if (!backend) return undefined;
  // A canvas has one context, so this is the back end's.
  const gl = canvas.getContext('webgl2')!;
  const unfinished: { fence: WebGLSync; startedMs: number }[] = [];
  let slow = true;

  return {
    backend,
    isDeferred: false,
    adapt: (preset) => preset,
    // Left alone, a browser queues frames faster than a weak GPU finishes them, then blocks this thread with its keys and socket.
    isFree(nowMs) {
      // A lost context answers null, which clears its fences too.
      while (unfinished[0] && gl.getSyncParameter(unfinished[0].fence, gl.SYNC_STATUS) !== gl.UNSIGNALED) {
        const { fence, startedMs } = unfinished.shift()!;
        gl.deleteSync(fence);
        slow = nowMs - startedMs > SLOW_FRAME_MS;
      }
      return unfinished.length < (slow ? 1 : FRAMES_IN_FLIGHT_MAX);
    },
    prepare: ({ pixelsMax }) => void fitCanvas(canvas, pixelsMax),
    finish(nowMs) {
      const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
      if (fence) unfinished.push({ fence, startedMs: nowMs });
      gl.flush();
    },
  };
}

export const loadKit = (): RendererKit => ({
  openScreen,
  openInset: (canvas) => openGlBackend(canvas, { antialias: true }),
});
