import { curve } from '@portalspace/kit/maths';
import { joint, pitch, ROOT, type Take, wave } from './puppet.ts';
import { type Arm, framesOf, type Leg, type Stance, STANDING_HIP_METERS } from './skeleton.ts';

// Lasting motions of the townsfolk at work and at rest. Each has the tool of their trade in the left hand.

const planted = (ahead: number): Leg => ({ foot: [ahead, 0], toesDown: 0 });
const upright = (lean: number): Arm => ({ forward: 8 + lean, out: 2, elbow: 82, turn: 32 });

function standing(phase: number): Stance {
  return {
    hipMeters: STANDING_HIP_METERS - 0.01,
    lean: wave(phase),
    twist: 0,
    legs: [planted(0.03), planted(-0.03)],
    arms: [upright(0), { forward: 0, out: 13, elbow: 14, wrist: -45 }],
  };
}

/** On a bench whose top is at the origin. */
function resting(phase: number): Stance {
  const leg = (swing: number): Leg => ({ foot: [0.4 + 0.04 * swing, -0.38], toesDown: 10 });
  return {
    hipMeters: 0.1,
    lean: -4 + wave(2 * phase),
    twist: 0,
    headTurn: 25 * wave(phase) * Math.abs(wave(phase)),
    eyesShut: Number(phase === 0.5),
    legs: [leg(wave(2 * phase)), leg(-wave(2 * phase))],
    arms: [upright(-4), { forward: 18, out: 4, elbow: 50, turn: -18, wrist: -40 }],
  };
}

/** The right hand goes to the mouth and back. */
const eating =
  (posture: (phase: number) => Stance) =>
  (phase: number): Stance => {
    const bite = curve(phase, 0, 0, 0.25, 1, 0.5, 1, 0.75, 0);
    const stance = posture(0);
    const hand: Arm = { forward: 25 + 45 * bite, out: 2, elbow: 70 + 45 * bite, turn: -25 - 15 * bite, wrist: -60 };
    return { ...stance, nod: 6 * bite + 2 * wave(4 * phase), arms: [stance.arms[0], hand] };
  };

/** Stoops, and reaches out again and again: to reap, to grind or to knead. */
function toiling(phase: number): Stance {
  const stroke = wave(phase);
  const lean = 22 + 8 * stroke;
  return {
    hipMeters: 0.73 - 0.02 * stroke,
    lean,
    twist: 16 * stroke,
    nod: 12,
    legs: [planted(0.16), planted(-0.16)],
    arms: [upright(lean), { forward: 62 + 28 * stroke, out: 8, elbow: 45 - 32 * stroke, turn: -12, wrist: -50 }],
  };
}

/** Holds the rod out over the water, and strikes now and then. */
function angling(phase: number): Stance {
  const strike = curve(phase, 0.7, 0, 0.76, 1, 0.9, 0);
  const dip = 2 * wave(3 * phase) + 35 * strike;
  return {
    ...standing(phase),
    lean: 8 - 12 * strike,
    nod: 12,
    legs: [planted(0.15), planted(-0.12)],
    arms: [
      { forward: 40, out: 0, elbow: 40, turn: -15, wrist: -32 + dip },
      { forward: 35, out: 0, elbow: 45, turn: -45, wrist: -40 },
    ],
  };
}

/** On the back, with the middle of the body on the origin and the feet ahead. */
function sleeping(phase: number): Stance {
  return {
    hipMeters: STANDING_HIP_METERS,
    lean: 4 + 1.5 * wave(phase),
    twist: 0,
    headTurn: 20,
    nod: 10,
    eyesShut: 1,
    root: joint(ROOT, [0, 0.85, 0.1], pitch(90)),
    legs: [planted(0), planted(0)],
    arms: [
      { forward: 4, out: 12, elbow: 0, wrist: 88 },
      { forward: 15, out: 5, elbow: 75, turn: -65, wrist: -40 },
    ],
  };
}

const take = (frames: number, fps: number, stanceAt: (phase: number) => Stance): Take => ({
  frames,
  fps,
  poseAt: (phase) => framesOf(stanceAt(phase)),
});

export const CHORES = {
  rest: take(16, 3, resting),
  dine: take(12, 6, eating(resting)),
  snack: take(12, 6, eating(standing)),
  toil: take(10, 9, toiling),
  angle: take(24, 5, angling),
  sleep: take(4, 1, sleeping),
};
