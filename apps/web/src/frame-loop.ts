/** Calls `draw` on each animation frame for which the screen `isFree`, until `signal` aborts or either throws. */
export async function runFrames(
  isFree: (nowMs: number) => boolean,
  draw: (nowMs: number) => void,
  signal: AbortSignal,
): Promise<void> {
  for (;;) {
    const nowMs = await new Promise<number>((resolve) => requestAnimationFrame(resolve));
    if (signal.aborted) return;
    if (isFree(nowMs)) draw(nowMs);
  }
}
