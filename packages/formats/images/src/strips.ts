import { setImmediate } from 'node:timers/promises';

/** About a millisecond of work. */
const STRIP_PIXELS = 16 * 1024;

/** Visits an image's rows in strips that start at multiples of four, and lets the tick run between them. */
export async function inStrips(
  { width, height }: { width: number; height: number },
  visit: (top: number, bottom: number) => void,
): Promise<void> {
  const rows = 4 * Math.ceil(STRIP_PIXELS / width / 4);
  for (let top = 0; top < height; top += rows) {
    if (top > 0) await setImmediate();
    visit(top, Math.min(height, top + rows));
  }
}
