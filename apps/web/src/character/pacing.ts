/** A frame that takes this long is followed by as long a rest, up to the second. */
const [SLOW_MS, REST_MS_MAX] = [40, 300];
/** While frames are quick, only one in so many is waited for. */
const TIMED_EVERY = 10;

/**
 * Calls `draw` on animation frames until `signal` aborts. A browser queues frames faster than a weak GPU finishes them,
 * and then blocks the page. Reading a pixel back waits for the canvas whatever draws on it, and so shows what it costs.
 */
export function paceFrames(canvas: HTMLCanvasElement, draw: (nowMs: number) => unknown, signal: AbortSignal): void {
  const probe = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  let untimed = 0;
  function loop(nowMs: number): void {
    if (signal.aborted) return;
    const startMs = performance.now();
    draw(nowMs);
    if (untimed-- === 0) {
      probe.drawImage(canvas, 0, 0, 1, 1, 0, 0, 1, 1);
      probe.getImageData(0, 0, 1, 1);
      const tookMs = performance.now() - startMs;
      untimed = tookMs < SLOW_MS ? TIMED_EVERY : 0;
      if (untimed === 0) return void setTimeout(() => requestAnimationFrame(loop), Math.min(tookMs, REST_MS_MAX));
    }
    requestAnimationFrame(loop);
  }
  requestAnimationFrame(loop);
}
