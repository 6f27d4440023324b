// How a figure on two legs swims and climbs. A swimmer's origin is 1.3 m under the surface.
import { cosDegrees } from '@portalspace/space';
import { curve, fraction } from '@portalspace/kit/maths';
import { joint, pitch, ROOT, type Take, wave } from './puppet.ts';
import { type Arm, type Leg, type Stance, STANDING_HIP_METERS } from './skeleton.ts';

/** A breaststroke, with the head out of the water. */
function swimming(phase: number): Stance {
  const through = (reach: number, pull: number, tuck: number): number =>
    curve(phase, 0, reach, 0.2, reach, 0.5, pull, 0.72, tuck, 1, reach);
  const arm: Arm = { forward: through(160, 115, 55), out: through(4, 62, 14), elbow: through(6, 35, 115), wrist: -20 };
  const leg: Leg = { foot: [through(-0.06, -0.1, -0.16), through(0, 0.05, 0.36)], toesDown: through(75, 65, 15) };
  return {
    hipMeters: STANDING_HIP_METERS,
    lean: through(-4, -14, -10),
    twist: 0,
    nod: through(-46, -42, -44),
    root: joint(ROOT, [0, -0.85, through(0.78, 0.82, 0.8)], pitch(-70)),
    legs: [leg, leg],
    arms: [arm, arm],
  };
}

function treading(phase: number): Stance {
  const scull = wave(phase);
  const arm: Arm = { forward: 48, out: 48, elbow: 38 - 12 * scull, turn: 14 + 24 * scull, wrist: -30 };
  const leg = (at: number): Leg => ({ foot: [0.16 * wave(at), 0.16 + 0.1 * cosDegrees(360 * at)], toesDown: 40 });
  return {
    hipMeters: STANDING_HIP_METERS,
    lean: 7,
    twist: 0,
    root: joint(ROOT, [0, 0, 0.13 + 0.025 * wave(phase + 0.2)]),
    legs: [leg(phase), leg(phase + 0.5)],
    arms: [arm, arm],
  };
}

/** A hand goes up with the other side's foot. */
function climbing(phase: number): Stance {
  const height = (at: number): number => curve(fraction(at), 0, 1, 0.55, 0, 1, 1);
  const arm = (at: number): Arm => ({ forward: 62 + 72 * height(at), out: 6, elbow: 70 - 52 * height(at), wrist: -20 });
  const leg = (at: number): Leg => ({ foot: [0.16, 0.04 + 0.36 * height(at)], toesDown: 5 });
  return {
    hipMeters: STANDING_HIP_METERS,
    lean: 3,
    twist: 0,
    sway: 3 * wave(phase),
    nod: -16,
    root: joint(ROOT, [0, 0.1, 0]),
    legs: [leg(phase), leg(phase + 0.5)],
    arms: [arm(phase + 0.5), arm(phase)],
  };
}

export const STROKES: Record<'swim' | 'tread' | 'climb', Take<Stance>> = {
  swim: { frames: 14, fps: 12, metersPerSecond: 2, poseAt: swimming },
  tread: { frames: 10, fps: 6, poseAt: treading },
  climb: { frames: 10, fps: 16, metersPerSecond: 2.2, poseAt: climbing },
};
