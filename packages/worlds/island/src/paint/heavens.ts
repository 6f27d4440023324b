import { length2, ramp } from '@portalspace/kit/maths';
import { blotches, type Canvas, mix, paint, scatter } from '@portalspace/kit/paint/canvas';

/** 0 in the middle of a picture and 1 at the middle of its edge. */
const fromCenter = (size: number, x: number, y: number): number => length2(2 * x + 1 - size, 2 * y + 1 - size) / size;

export function paintSun(): Canvas {
  const glow = (x: number, y: number): number => Math.max(0, 1 - fromCenter(128, x, y));
  return paint(
    128,
    (x, y) => mix(0xffb860, 0xfffbe6, ramp(0.5, 0.85, glow(x, y))),
    (x, y) => Math.max(ramp(0.78, 0.83, glow(x, y)), 0.8 * glow(x, y) * glow(x, y) * glow(x, y)),
  );
}

export function paintMoon(): Canvas {
  const seas = blotches(128, 40, 8);
  return paint(
    128,
    (x, y) => mix(0xf6f2dc, 0xb4bccc, fromCenter(128, x, y) > 0.5 ? 0.6 : 0.7 * ramp(0, 0.4, seas(x, y))),
    (x, y) => Math.max(ramp(0.5, 0.46, fromCenter(128, x, y)), 0.25 * ramp(1, 0.3, fromCenter(128, x, y))),
  );
}

export function paintStars(): Canvas {
  const night = paint(
    512,
    () => 0,
    () => 0,
  );
  return scatter(
    night,
    41,
    { count: 420, length: 1.4, width: 1.4, colors: [0xc8d4ff, 0xffffff], opacity: 0.8 },
    { count: 50, length: 2.4, width: 2.4, colors: [0xffffff, 0xffe8c0, 0xc8dcff] },
  );
}

export function paintClouds(): Canvas {
  const banks = blotches(512, 42, 5, 5, 6);
  return paint(
    512,
    (x, y) => mix(0xffffff, 0xc9d3e6, ramp(0.25, 0.75, banks(x, y)) + 2 * (banks(x + 4, y + 3) - banks(x, y))),
    (x, y) => 0.95 * ramp(0.02, 0.24, banks(x, y)),
  );
}
