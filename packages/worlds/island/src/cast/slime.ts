import type { Transform } from '@portalspace/space';
import { curve, polar, repeat } from '@portalspace/kit/maths';
import { drawn, type Face } from '@portalspace/kit/mesh/faces';
import { ball, lathe, profile } from '@portalspace/kit/mesh/solids';
import { flat, glowing } from '@portalspace/kit/paint/swatches';
import { bothSides, ORIGIN } from '@portalspace/kit/props/parts';
import { joint, perform, pitch, type Puppet, type Repertoire, roll, ROOT, type Take, wave } from './puppet.ts';

const LOBES = 6;

/** Parts cannot stretch, so it squashes by sinking into the ground while the lobes of its rim spread. */
interface Wobble {
  /** From −1, drawn up, through 0 to 1, flat. */
  squash: number;
  hop?: number;
  ahead?: number;
  lean?: number;
  sway?: number;
  eyesShut?: number;
}

function framesOf({ squash, hop = 0, ahead = 0, lean = 0, sway = 0, eyesShut = 0 }: Wobble): Transform[] {
  const base = joint(ROOT, [0, ahead, hop]);
  const body = joint(base, [0, 0, 0.3 - (squash > 0 ? 0.52 : 0.15) * squash], pitch(-lean), roll(sway));
  const lobe = (i: number): Transform =>
    joint(base, polar((360 * i) / LOBES, 0.33 + 0.24 * squash, 0.07 - 0.05 * squash));
  return [
    body,
    joint(body, [0, -0.07 * eyesShut, 0]),
    joint(body, [0, 0, 0.36], pitch(15 + 2 * lean), roll(-3 * sway)),
    ...repeat(LOBES, lobe),
  ];
}

const hopping = (metersPerSecond: number, fps: number, height: number): Take<Wobble> => ({
  frames: 14,
  fps,
  metersPerSecond,
  poseAt: (phase) => ({
    squash: curve(phase, 0, 0, 0.14, 0.3, 0.36, -0.55, 0.8, -0.3, 1, 0),
    hop: height * Math.max(0, wave((phase - 0.28) / 1.44)),
    lean: 9 * wave(phase + 0.1),
  }),
});

const WOBBLES: Repertoire<Wobble> = {
  idle: {
    frames: 24,
    fps: 8,
    poseAt: (phase) => ({ squash: 0.09 * wave(2 * phase), sway: 4 * wave(phase), eyesShut: Number(phase === 0.5) }),
  },
  walk: hopping(1.6, 20, 0.25),
  run: hopping(3.6, 26, 0.42),
  air: { frames: 6, fps: 12, poseAt: (phase) => ({ squash: -0.5, sway: 6 * wave(phase) }) },
  attack: {
    frames: 14,
    fps: 22,
    poseAt: (phase) => ({
      squash: curve(phase, 0, 0, 0.2, 0.4, 0.4, -0.6, 0.68, 0.3, 1, 0),
      hop: curve(phase, 0.2, 0, 0.42, 0.45, 0.66, 0),
      ahead: curve(phase, 0, 0, 0.2, -0.12, 0.5, 0.65, 1, 0),
      lean: curve(phase, 0, 0, 0.2, -12, 0.45, 28, 0.8, 0),
    }),
  },
  hurt: {
    frames: 10,
    fps: 20,
    poseAt(phase) {
      const jolt = curve(phase, 0, 0, 0.2, 1, 1, 0);
      return {
        squash: 0.3 * jolt,
        ahead: -0.2 * jolt,
        lean: -16 * jolt,
        sway: 14 * jolt * wave(2 * phase),
        eyesShut: jolt,
      };
    },
  },
  wave: {
    frames: 17,
    fps: 14,
    poseAt: (phase) => ({
      squash: -0.3 * wave(phase / 2),
      hop: 0.12 * Math.abs(wave(phase)),
      sway: 16 * wave(2 * phase),
    }),
  },
  dead: {
    frames: 12,
    fps: 16,
    poseAt: (phase) => ({ squash: curve(phase, 0, 0, 0.2, -0.6, 0.6, 1.1, 0.8, 0.9, 1, 1), eyesShut: 1 }),
  },
};

const eye = (side: number): Face[] => [
  ...ball(flat.white, [0.155 * side, 0.375, 0.13], [0.095, 0.05, 0.11], 8),
  ...ball(flat.black, [0.145 * side, 0.41, 0.125], [0.052, 0.025, 0.066]),
  ...ball(glowing.white, [0.145 * side + 0.018, 0.43, 0.155], 0.016, 4),
];

export function slime(): Puppet {
  const outline = profile(0, -0.3, 0.38, -0.28, 0.47, -0.15, 0.465, 0.02, 0.4, 0.19, 0.28, 0.32, 0.13, 0.39, 0, 0.41);
  const body = [
    ...lathe(flat.teal, ORIGIN, outline, 14),
    ...ball(flat.wine, [0, 0.445, -0.04], [0.09, 0.03, 0.045]),
    ...ball(flat.white, [0.04, 0.468, -0.022], [0.02, 0.01, 0.024], 4),
    ...repeat(5, (i) =>
      ball(flat.sky, polar(85 + 47 * i, 0.42 - 0.09 * (i % 2), 0.04 + 0.17 * (i % 2)), 0.07, 5),
    ).flat(),
    ...ball(glowing.linen, [-0.17, 0.17, 0.325], [0.06, 0.05, 0.025], 5),
  ];
  const tip = lathe(flat.teal, ORIGIN, profile(0.16, -0.03, 0.07, 0.08, 0.035, 0.16, 0, 0.2));
  const lobe = drawn(ball(flat.teal, ORIGIN, [0.22, 0.22, 0.11], 8));
  return {
    parts: [drawn(body), drawn(bothSides(eye)), drawn(tip), ...repeat(LOBES, () => lobe)],
    repertoire: perform(WOBBLES, framesOf),
    column: { radius: 0.5, height: 0.8 },
  };
}
