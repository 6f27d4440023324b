import { add, applyTransform, type Transform, headingOf, magnitude, subtract, type Vec3 } from '@portalspace/space';
import { curve, fraction, length2, polar, ramp, repeat } from '@portalspace/kit/maths';
import { drawn, type Face, turned } from '@portalspace/kit/mesh/faces';
import { ball, lathe, profile } from '@portalspace/kit/mesh/solids';
import { flat, glowing } from '@portalspace/kit/paint/swatches';
import { bothSides, ORIGIN } from '@portalspace/kit/props/parts';
import { joint, perform, pitch, type Puppet, type Repertoire, roll, ROOT, type Take, wave, yaw } from './puppet.ts';

const THIGH_METERS = 0.5;
const SHIN_METERS = 0.78;
const STANDING_METERS = 0.42;
const STEP_METERS = 0.5;
/** The way each leg points: four on the right from front to back, then the left. */
const HEADINGS = [32, 70, 110, 148, -32, -70, -110, -148];

interface Crouch {
  /** The body's offset from where it stands. */
  ahead?: number;
  up?: number;
  rear?: number;
  /** From 0 to 1: on its back, with its legs drawn in. */
  dead?: number;
  /** A foot's offset from its place on the ground. */
  foot?(this: void, leg: number): Vec3;
}

/** Thigh and shin, each modelled along +Y, with the knee above the line from hip to foot. */
function legFrames(base: Transform, hip: Vec3, foot: Vec3): Transform[] {
  const [east, north, up] = subtract(foot, hip);
  const reach = Math.min(magnitude([east, north, up]), THIGH_METERS + SHIN_METERS - 0.001);
  const along = (reach * reach + THIGH_METERS * THIGH_METERS - SHIN_METERS * SHIN_METERS) / (2 * reach);
  const aside = Math.sqrt(Math.max(0, THIGH_METERS * THIGH_METERS - along * along));
  const lift = headingOf(aside, along);
  const thigh = joint(base, hip, yaw(-headingOf(east, north)), pitch(headingOf(up, length2(east, north)) + lift));
  return [thigh, joint(thigh, [0, THIGH_METERS, 0], pitch(-lift - headingOf(aside, reach - along)))];
}

function framesOf({ ahead = 0, up = 0, rear = 0, dead = 0, foot = () => ORIGIN }: Crouch): Transform[] {
  const base = joint(ROOT, [0, ahead, STANDING_METERS + up], roll(180 * dead));
  const tilt = joint(ROOT, ORIGIN, pitch(rear));
  const body = joint(base, ORIGIN, tilt.rotation);
  const legs = HEADINGS.flatMap((heading, leg) => {
    const place = polar(heading, 0.98 - 0.85 * dead, -STANDING_METERS - (1 - dead) * up - 0.15 * dead);
    return legFrames(base, applyTransform(tilt, polar(heading, 0.19)), add(add(place, foot(leg)), [0, -ahead, 0]));
  });
  return [body, joint(body, [0, -0.16, 0.04], pitch(-14 - 0.8 * rear + 22 * dead)), ...legs];
}

/** Four feet are down at a time, and move back at the body's speed. */
const scuttling = (metersPerSecond: number): Take<Crouch> => ({
  frames: 12,
  fps: (12 * metersPerSecond) / (2 * STEP_METERS),
  metersPerSecond,
  poseAt: (phase) => ({
    up: 0.02 * wave(2 * phase),
    foot(leg) {
      const own = fraction(phase + (leg + (leg >> 2)) / 2);
      const travel = own < 0.5 ? 0.5 - 2 * own : ramp(0.5, 1, own) - 0.5;
      return [0, STEP_METERS * travel, 0.18 * Math.max(0, -wave(own))];
    },
  }),
});

const isFront = (leg: number): boolean => leg % 4 === 0;

const CROUCHES: Repertoire<Crouch> = {
  idle: {
    frames: 24,
    fps: 8,
    poseAt: (phase) => ({
      up: 0.025 * wave(2 * phase),
      rear: 2 * wave(phase),
      foot: (leg) => [0, 0, isFront(leg) ? 0.9 * Math.max(0, -wave(phase + leg / 8 + 0.1) - 0.8) : 0],
    }),
  },
  walk: scuttling(2),
  run: scuttling(3.6),
  air: { frames: 6, fps: 14, poseAt: (phase) => ({ foot: (leg) => [0, 0, 0.25 + 0.08 * wave(phase + leg / 3)] }) },
  attack: {
    frames: 14,
    fps: 22,
    poseAt(phase) {
      const reared = curve(phase, 0, 0, 0.28, 1, 0.48, -0.3, 1, 0);
      const ahead = curve(phase, 0, 0, 0.28, -0.15, 0.48, 0.42, 1, 0);
      const foot = (leg: number): Vec3 => (isFront(leg) ? [0, ahead, 1.1 * Math.max(0, reared)] : ORIGIN);
      return { ahead, up: 0.16 * reared, rear: 34 * reared, foot };
    },
  },
  hurt: {
    frames: 8,
    fps: 16,
    poseAt(phase) {
      const jolt = curve(phase, 0, 0, 0.25, 1, 1, 0);
      return { ahead: -0.22 * jolt, up: -0.16 * jolt, rear: 12 * jolt };
    },
  },
  wave: {
    frames: 18,
    fps: 13,
    poseAt(phase) {
      const up = curve(phase, 0, 0, 0.2, 1, 0.8, 1, 1, 0);
      return {
        rear: 14 * up,
        foot: (leg) => (leg === 0 ? [0.25 * up * wave(3 * phase), -0.2 * up, 1.1 * up] : ORIGIN),
      };
    },
  },
  dead: {
    frames: 14,
    fps: 18,
    poseAt: (phase) => ({
      up: curve(phase, 0, 0, 0.35, 0.5, 0.75, -0.14, 0.88, -0.07, 1, -0.14),
      dead: ramp(0.05, 0.7, phase),
    }),
  },
};

const head = (): Face[] => [
  ...ball(flat.navy, ORIGIN, [0.24, 0.27, 0.17], 8),
  ...ball(flat.navy, [0, 0.28, 0.04], [0.2, 0.17, 0.16], 8),
  ...bothSides((side) => [
    ...ball(glowing.ember, [0.075 * side, 0.415, 0.07], [0.058, 0.04, 0.062]),
    ...ball(flat.black, [0.072 * side, 0.448, 0.07], [0.018, 0.012, 0.04], 4),
    ...ball(glowing.ember, [0.16 * side, 0.36, 0.1], 0.03, 4),
    ...ball(glowing.ember, [0.06 * side, 0.36, 0.165], 0.025, 4),
    ...turned(lathe(flat.bone, ORIGIN, profile(0, -0.19, 0.04, -0.05, 0.035, 0.02), 5), pitch(20), [
      0.07 * side,
      0.39,
      -0.04,
    ]),
  ]),
];

const abdomen = (): Face[] => [
  ...ball(flat.violet, [0, -0.38, 0.08], [0.35, 0.44, 0.31], 10),
  ...[-0.2, -0.39, -0.58].flatMap((y, i) =>
    ball(flat.gold, [0, y, i === 1 ? 0.365 : 0.325], [i === 1 ? 0.15 : 0.1, 0.075, 0.04], 4),
  ),
];

const segment = (outline: number[], band: number): Face[] =>
  turned([...lathe(flat.navy, ORIGIN, profile(...outline), 5), ...ball(flat.violet, ORIGIN, band, 5)], pitch(-90));

export function spider(): Puppet {
  const leg = [
    drawn(segment([0.045, 0, 0.055, THIGH_METERS], 0.06)),
    drawn(segment([0.05, 0, 0.045, 0.3, 0, SHIN_METERS], 0.07)),
  ];
  return {
    parts: [drawn(head()), drawn(abdomen()), ...repeat(HEADINGS.length, () => leg).flat()],
    repertoire: perform(CROUCHES, framesOf),
    column: { radius: 0.6, height: 0.9 },
  };
}
