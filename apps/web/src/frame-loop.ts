/** When a frame takes longer than this, a second one queued behind it would only add lag. */
const SLOW_FRAME_MS = 50;
const FRAMES_IN_FLIGHT_MAX = 3;

/**
 * Calls `draw` on each animation frame for which the GPU has caught up, until `signal` aborts or `draw` throws. Left
 * alone, a browser queues frames faster than a weak GPU finishes them, then blocks this thread with its keys and socket.
 */
export async function runFrames(
  gl: WebGL2RenderingContext,
  draw: (nowMs: number) => void,
  signal: AbortSignal,
): Promise<void> {
  const unfinished: { fence: WebGLSync; startedMs: number }[] = [];
  let slow = true;
  for (;;) {
    const nowMs = await new Promise<number>((resolve) => requestAnimationFrame(resolve));
    if (signal.aborted) return;
    // A lost context answers null, which clears its fences too.
    while (unfinished[0] && gl.getSyncParameter(unfinished[0].fence, gl.SYNC_STATUS) !== gl.UNSIGNALED) {
      const { fence, startedMs } = unfinished.shift()!;
      gl.deleteSync(fence);
      slow = nowMs - startedMs > SLOW_FRAME_MS;
    }
    if (unfinished.length >= (slow ? 1 : FRAMES_IN_FLIGHT_MAX)) continue;
    draw(nowMs);
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (fence) unfinished.push({ fence, startedMs: nowMs });
    gl.flush();
  }
}
