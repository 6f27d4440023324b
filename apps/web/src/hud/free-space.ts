// Keeps what moves over the world from going under the HUD. Everything is in CSS pixels.
import { clamp } from '@portalspace/space';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** All that the HUD paints. */
const PIECES =
  '.chip, .banner, .overlay, .minimap, .item-text, .item-bar, .item-list, .item-image, .prompt, .action, .jump, .stick, .lines, .chat-field, .menu';
const GAP_PIXELS = 4;

export function boxesOfHud(): Box[] {
  return Array.from(document.querySelectorAll(`.hud :is(${PIECES})`), (piece) => {
    const { x, y, width, height } = piece.getBoundingClientRect();
    return { x, y, width, height };
  }).filter(({ width, height }) => width > 0 && height > 0);
}

export const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** The box, moved as little as it takes to be on the screen and clear of all that is `taken`. Nothing if there is no room. */
export function nearestFreeBox(wanted: Box, taken: readonly Box[], screen: Omit<Box, 'x' | 'y'>): Box | undefined {
  // The nearest place is where it is wanted, or against the side of something.
  const stops = (axis: 'x' | 'y', side: 'width' | 'height'): number[] =>
    [
      wanted[axis],
      ...taken.flatMap((box) => [box[axis] - wanted[side] - GAP_PIXELS, box[axis] + box[side] + GAP_PIXELS]),
    ].map((at) => clamp(at, GAP_PIXELS, screen[side] - wanted[side] - GAP_PIXELS));
  const rows = stops('y', 'height');
  let best: Box | undefined;
  let least = Infinity;
  for (const x of stops('x', 'width')) {
    if ((x - wanted.x) ** 2 >= least) continue;
    const inColumn = taken.filter((other) => x < other.x + other.width && other.x < x + wanted.width);
    for (const y of rows) {
      const moved = (x - wanted.x) ** 2 + (y - wanted.y) ** 2;
      if (moved < least && !inColumn.some((other) => y < other.y + other.height && other.y < y + wanted.height))
        [best, least] = [{ ...wanted, x, y }, moved];
    }
  }
  return best;
}
