import { cosDegrees, lerp } from '@portalspace/space';
import { curve, fraction, ramp } from '@portalspace/kit/maths';
import { joint, pitch, type Repertoire, ROOT, type Take, wave } from './puppet.ts';
import { type Arm, type Leg, type Stance, STANDING_HIP_METERS } from './skeleton.ts';
import { STROKES } from './strokes.ts';

const planted = (ahead: number): Leg => ({ foot: [ahead, 0], toesDown: 0 });
const HANGING = { forward: 0, out: 13, elbow: 14, wrist: -45 };

/** A fraction of the way from a hanging arm to this one. */
const raised = (share: number, { forward, out, elbow, turn = 0, wrist = 0 }: Arm): Arm => ({
  forward: share * forward,
  out: lerp(HANGING.out, out, share),
  elbow: lerp(HANGING.elbow, elbow, share),
  turn: share * turn,
  wrist: lerp(HANGING.wrist, wrist, share),
});

function standing(phase: number): Stance {
  const breath = wave(2 * phase);
  const arm: Arm = { ...HANGING, forward: 2 * breath, out: 13 + breath, elbow: 16 + 3 * breath };
  return {
    hipMeters: STANDING_HIP_METERS - 0.005 + 0.005 * breath,
    lean: -breath,
    twist: 2 * wave(phase),
    sway: wave(phase),
    headTurn: 16 * wave(phase) * Math.abs(wave(phase)),
    eyesShut: Number(phase === 0.5),
    legs: [planted(0.03), planted(-0.03)],
    arms: [arm, arm],
  };
}

function falling(phase: number): Stance {
  const flap = wave(phase);
  return {
    hipMeters: STANDING_HIP_METERS,
    lean: 5,
    twist: 0,
    legs: [
      { foot: [0.2 + 0.04 * flap, 0.26], toesDown: 25 },
      { foot: [-0.2 - 0.04 * flap, 0.12], toesDown: 25 },
    ],
    arms: [
      { forward: 15, out: 75 + 10 * flap, elbow: 30 },
      { forward: 15, out: 75 - 10 * flap, elbow: 30 },
    ],
  };
}

/** How far a foot travels under the body while it is on the ground. */
const CONTACT_METERS = 0.72;

/** A planted foot moves back at exactly the body's speed, so it does not slide. `effort` is 0 at a brisk walk and 1 running. */
function striding(metersPerSecond: number, frames: number, fps: number, effort: number): Take<Stance> {
  const contact = CONTACT_METERS / ((metersPerSecond * frames) / fps);
  function leg(phase: number): Leg {
    const swung = Math.max(0, (phase - contact) / (1 - contact));
    const travel = phase < contact ? 0.5 - phase / contact : ramp(0, 1, swung) - 0.5 - 0.2 * effort * wave(swung);
    return {
      foot: [CONTACT_METERS * travel, lerp(0.15, 0.34, effort) * wave(swung / 2)],
      toesDown: lerp(25, 45, effort) * (wave(swung) + 0.6 * wave(swung / 2)),
    };
  }
  function arm(phase: number): Arm {
    const reach = cosDegrees(360 * (phase + 0.08));
    const elbow = lerp(35, 85, effort) - 15 * reach;
    return { forward: -lerp(32, 55, effort) * reach, out: 13, elbow, wrist: -elbow / 2 };
  }
  const poseAt = (phase: number): Stance => ({
    hipMeters: 0.715 + Math.max(-0.03, lerp(-0.025, 0.035, effort)) * -cosDegrees(720 * (phase - contact / 2)),
    lean: lerp(4, 15, effort),
    twist: lerp(6, 11, effort) * cosDegrees(360 * phase),
    legs: [leg(phase), leg(fraction(phase + 0.5))],
    arms: [arm(phase), arm(phase + 0.5)],
  });
  return { frames, fps, metersPerSecond, poseAt };
}

/** A cut with the right hand, from over the shoulder. It lands at about 0.25 s. */
function attacking(phase: number): Stance {
  const through = (rest: number, drawn: number, struck: number): number =>
    curve(phase, 0, rest, 0.25, drawn, 0.45, struck, 0.6, struck, 1, rest);
  return {
    hipMeters: through(0.78, 0.76, 0.69),
    lean: through(0, -8, 20),
    twist: through(0, -35, 35),
    legs: [planted(through(0.03, 0.1, -0.24)), planted(through(-0.03, -0.12, 0.26))],
    arms: [
      { forward: through(0, 40, -25), out: through(13, 20, 30), elbow: through(14, 60, 50) },
      {
        forward: through(0, 150, 65),
        out: through(13, 35, 0),
        elbow: through(14, 45, 5),
        turn: through(0, 10, 12),
        wrist: through(HANGING.wrist, 0, -65),
      },
    ],
  };
}

/** The bow is in the left hand. The string is let go at about 0.3 s. */
function shooting(phase: number): Stance {
  const aimed = curve(phase, 0, 0, 0.2, 1, 0.7, 1, 1, 0);
  const drawn = curve(phase, 0.1, 0, 0.38, 1, 0.48, 1.35);
  return {
    hipMeters: 0.78 - 0.03 * aimed,
    lean: -3 * aimed,
    twist: -55 * aimed,
    legs: [planted(0.03 + 0.17 * aimed), planted(-0.03 - 0.15 * aimed)],
    arms: [
      raised(aimed, { forward: 88, out: 0, elbow: 0, turn: 48 }),
      raised(aimed, { forward: 80, out: 10, elbow: 20 + 70 * drawn, turn: 55 * drawn - 70 }),
    ],
  };
}

function flinching(phase: number): Stance {
  const jolt = curve(phase, 0, 0, 0.2, 1, 0.4, 1, 1, 0);
  const arm = raised(jolt, { forward: 35, out: 40, elbow: 65, wrist: -50 });
  return {
    hipMeters: 0.78 - 0.06 * jolt,
    lean: -20 * jolt,
    twist: 12 * jolt,
    nod: -8 * jolt,
    eyesShut: jolt,
    root: joint(ROOT, [0, -0.1 * jolt, 0]),
    legs: [planted(0.03 + 0.1 * jolt), planted(-0.03 - 0.1 * jolt)],
    arms: [arm, arm],
  };
}

function waving(phase: number): Stance {
  const up = curve(phase, 0, 0, 0.15, 1, 0.82, 1, 1, 0);
  const flap = wave(3 * phase);
  return {
    ...standing(0),
    sway: -up * (5 + flap),
    arms: [HANGING, raised(up, { forward: -15, out: 128 + 17 * flap, elbow: 25 })],
  };
}

/** Reels, and falls flat on its back with a bounce. */
function dying(phase: number): Stance {
  const fallen = curve(phase, 0.2, 0, 0.68, 1, 0.82, 0.92, 1, 1);
  const buckled = curve(phase, 0, 0, 0.35, 1, 0.75, 0.1);
  return {
    hipMeters: 0.78 - 0.16 * buckled,
    lean: curve(phase, 0, 0, 0.2, -18, 0.5, 15, 0.75, 0),
    twist: 0,
    headTurn: 25 * fallen,
    eyesShut: ramp(0, 0.2, phase),
    root: joint(ROOT, [0, 0.75 * fallen, 0.11 * fallen], pitch(86 * fallen)),
    legs: [planted(0.03 + 0.1 * buckled), planted(-0.03)],
    arms: [
      raised(ramp(0, 0.6, phase), { forward: -10, out: 60, elbow: 5, wrist: -90 }),
      raised(ramp(0, 0.7, phase), { forward: -10, out: 95, elbow: 5, wrist: -90 }),
    ],
  };
}

/** On a seat whose top is at the origin, with the hands out to a wheel or a rail. */
function sitting(phase: number): Stance {
  const leg: Leg = { foot: [0.56, -0.16], toesDown: -25 };
  const arm: Arm = { forward: 42, out: 2, elbow: 42, turn: -12, wrist: -60 };
  return { ...standing(phase), hipMeters: 0.08, lean: -6, legs: [leg, leg], arms: [arm, arm] };
}

/** For those who are in no hurry. One foot is always on the ground. */
export const STROLL = striding(1.5, 20, 23, -0.4);

/** All that a figure on two legs can do. */
export const STANCES: Repertoire<Stance> = {
  idle: { frames: 30, fps: 6, poseAt: standing },
  ...STROKES,
  walk: striding(3.12, 24, 40, 0),
  run: striding(7, 24, 48, 1),
  air: { frames: 8, fps: 13, poseAt: falling },
  sit: { frames: 20, fps: 4, poseAt: sitting },
  attack: { frames: 14, fps: 22, poseAt: attacking },
  shoot: { frames: 13, fps: 16, poseAt: shooting },
  hurt: { frames: 8, fps: 16, poseAt: flinching },
  wave: { frames: 22, fps: 13, poseAt: waving },
  dead: { frames: 16, fps: 17, poseAt: dying },
};
