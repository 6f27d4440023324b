import { polar, repeat, rotationAbout, X_AXIS } from '../maths.ts';
import { moved, turned } from '../mesh/faces.ts';
import type { Prop } from '../mesh/prop.ts';
import { beam, faceted, lathe, profile } from '../mesh/solids.ts';
import { flat, glowing } from '../paint/swatches.ts';
import { candle, fire, lantern, ORIGIN } from './parts.ts';

// A lamp adds at most its own colour to the ambient light, so these are dim enough to stay warm in a sunlit room.
export const CANDLELIGHT = 0xd08c40;
const FIRELIGHT = 0xf0a458;

/** Hangs from the origin. */
export const chandelier: Prop = () => ({
  faces: [
    ...lathe(flat.iron, [0, 0, -0.62], profile(0.42, 0, 0.5, 0, 0.5, 0.06, 0.42, 0.06, 0.42, 0), 6),
    ...repeat(3, (i) => beam(flat.iron, ORIGIN, polar(120 * i + 30, 0.46, -0.58), 0.025).slice(1, -1)).flat(),
    ...repeat(6, (i) => candle(polar(60 * i + 30, 0.46, -0.56))).flat(),
  ],
  light: { at: [0, 0, -1], color: CANDLELIGHT, intensity: 9, falloff: 8 },
});

/** Its bracket reaches north from a wall at the origin. */
export const doorLantern: Prop = () => ({
  faces: [...beam(flat.iron, [0, 0, 0.68], [0, 0.5, 0.68], 0.05), ...lantern([0, 0.42, 0.05])],
  light: { at: [0, 1, 0.2], color: CANDLELIGHT, intensity: 12, falloff: 6 },
});

export const lampPost: Prop = () => ({
  faces: [
    ...lathe(flat.iron, ORIGIN, profile(0.22, -0.3, 0.2, 0.3, 0.08, 0.55, 0.055, 2.9, 0.14, 3), 6),
    ...lantern([0, 0, 3]),
  ],
  column: { radius: 0.18, height: 3.4 },
  light: { at: [0, 0, 3.2], color: CANDLELIGHT, intensity: 55, falloff: 12 },
  untilMeters: 300,
});

export const wallTorch: Prop = () => ({
  faces: [
    ...beam(flat.iron, [0, 0, 2], [0, 0.25, 2.15], 0.07),
    ...lathe(flat.walnut, [0, 0.25, 1.85], profile(0, 0, 0.05, 0.4, 0.11, 0.55, 0, 0.55), 5),
    ...fire([0, 0.25, 2.36], 0.42),
  ],
  light: { at: [0, 1, 2.4], color: FIRELIGHT, intensity: 11, falloff: 7.5 },
});

export const brazier: Prop = () => ({
  faces: [
    ...lathe(flat.iron, ORIGIN, profile(0.4, 0, 0.12, 0.2, 0.12, 0.7, 0.5, 0.95, 0.55, 1.15, 0, 1.05)),
    ...fire([0, 0, 1.05], 0.85),
  ],
  column: { radius: 0.45, height: 1.15 },
  light: { at: [0, 0, 2.2], color: FIRELIGHT, intensity: 20, falloff: 9 },
});

export const crystals: Prop = () => ({
  faces: repeat(7, (i) => {
    const height = i === 0 ? 1.9 : 0.6 + 0.13 * i;
    const shard = faceted(
      glowing[i % 3 === 1 ? 'sky' : i % 3 === 2 ? 'teal' : 'crystal'],
      ORIGIN,
      profile(0.1, -0.1, 0.1 + 0.06 * height, 0.75 * height, 0, height),
      5,
    );
    return moved(turned(shard, rotationAbout(X_AXIS, i === 0 ? 4 : 28), [0, i === 0 ? 0 : -0.15, 0]), ORIGIN, 140 * i);
  }).flat(),
  column: { radius: 0.5, height: 1.6 },
  light: { at: [0, 0, 1.8], color: 0x48b8d8, intensity: 16, falloff: 8 },
});
