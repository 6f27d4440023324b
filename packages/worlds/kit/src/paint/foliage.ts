import { createRandom } from '@portalspace/space';
import { between, pick, polar, ramp } from '../maths.ts';
import { blotches, type Canvas, dab, paint, shade } from './canvas.ts';

const SIZE = 256;
/** A plant is one texture: a round clump of leaves, with a strip of bark down its right edge. */
export const CLUMP = { u: 0.43, v: 0.5, radius: 0.41, solidRadius: 0.27 };
export const BARK = { from: 0.89, to: 0.99 };

export interface Leaves {
  colors: number[];
  bark: number;
  /** Pixels. */
  length: number;
  width: number;
  /** Degrees by which a leaf may point away from straight outwards. */
  disorder: number;
}

export function paintPlant({ colors, bark, length, width, disorder }: Leaves): Canvas {
  const random = createRandom(colors[0]);
  const furrows = blotches(SIZE, 50, 64, 8, 2);
  const isBark = (x: number): boolean => x > (BARK.from - 0.02) * SIZE;
  const fromCenter = (x: number, y: number): number => {
    const [east, south] = [x / SIZE - CLUMP.u, y / SIZE - CLUMP.v];
    return Math.sqrt(east * east + south * south);
  };
  const canvas = paint(
    SIZE,
    (x, y) =>
      isBark(x) ? shade(bark, 0.12 * furrows(x, y) - 0.4 * ramp(0.25, 0.6, furrows(y, x))) : shade(colors[0], -0.12),
    (x, y) => (isBark(x) || fromCenter(x, y) < CLUMP.solidRadius + 0.02 ? 1 : 0),
  );
  const count = 75_000 / (length * width);
  for (let i = 0; i < count; i++) {
    const outwards = 360 * random();
    const [east, north] = polar(outwards, (CLUMP.radius * SIZE - length / 2) * Math.sqrt(random()));
    const leaf = {
      x: CLUMP.u * SIZE + east,
      y: CLUMP.v * SIZE - north,
      length,
      width,
      heading: outwards + between(random, -disorder, disorder),
    };
    dab(canvas, { ...leaf, y: leaf.y + 2, color: shade(colors[0], -0.3), opacity: 0.3 });
    dab(canvas, { ...leaf, color: shade(pick(random, colors), 0.2 * (i / count - 0.6)) });
  }
  return canvas;
}
