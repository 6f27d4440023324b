import { ramp } from '../maths.ts';
import { blotches, type Canvas, mix, paint, shade } from './canvas.ts';

export function paintRock(): Canvas {
  const crags = blotches(256, 9, 4, 7, 5);
  const lichen = blotches(256, 10, 7, 7, 4);
  return paint(256, (x, y) => {
    const ledge = (6 * crags(x, y) + 12) % 1;
    const relief = 0.9 * (crags(x, y + 2) - crags(x, y)) + 0.1 * ledge - 0.16 * ramp(0.14, 0, ledge) - 0.04;
    const stone = mix(0x85827e, 0xa39c90, 0.5 + crags(y, x));
    return shade(mix(stone, 0x858f5c, 0.7 * ramp(0.25, 0.55, lichen(x, y))), relief);
  });
}
