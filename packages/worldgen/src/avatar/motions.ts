import { type Motion, MotionCommand, motionKey, NON_COMBAT_STYLE } from '@portalspace/dat';
import { cosDegrees, lerp, sinDegrees } from '@portalspace/world';
import type { Library } from '../library.ts';
import { fraction, ramp, repeat } from '../maths.ts';
import { addAnimation } from '../mesh/models.ts';
import { framesOf, type SideStance, type Stance, STANDING_HIP_METERS } from './skeleton.ts';

interface Cycle {
  frames: number;
  fps: number;
  metersPerSecond: number;
  /** `phase` runs from 0 to 1. */
  stanceAt(phase: number): Stance;
}

const wave = (phase: number): number => sinDegrees(360 * phase);

export function standing(phase: number): Stance {
  const breath = wave(2 * phase);
  const side = (ahead: number): SideStance => {
    return { foot: [ahead, 0], toesDown: 0, armForward: 2 * breath, armOut: 13 + breath, elbow: 14 + 3 * breath };
  };
  return {
    hipMeters: STANDING_HIP_METERS - 0.005 + 0.005 * breath,
    lean: -breath,
    twist: 2 * wave(phase),
    headTurn: 16 * wave(phase) * Math.abs(wave(phase)),
    sides: [side(0.03), side(-0.03)],
  };
}

function falling(phase: number): Stance {
  const side = (ahead: number, up: number, flap: number): SideStance => {
    return { foot: [ahead + 0.04 * flap, up], toesDown: 25, armForward: 15, armOut: 75 + 10 * flap, elbow: 30 };
  };
  const sides: Stance['sides'] = [side(0.2, 0.26, wave(phase)), side(-0.2, 0.12, -wave(phase))];
  return { hipMeters: STANDING_HIP_METERS, lean: 5, twist: 0, headTurn: 0, sides };
}

/** How far a foot travels under the body while it is on the ground. */
const CONTACT_METERS = 0.72;

/** A planted foot moves back at exactly the body's speed, so it does not slide. `effort` is 0 walking and 1 running. */
function striding(metersPerSecond: number, frames: number, fps: number, effort: number): Cycle {
  const planted = CONTACT_METERS / ((metersPerSecond * frames) / fps);
  function side(phase: number): SideStance {
    const swung = Math.max(0, (phase - planted) / (1 - planted));
    const travel = phase < planted ? 0.5 - phase / planted : ramp(0, 1, swung) - 0.5 - 0.2 * effort * wave(swung);
    const reach = cosDegrees(360 * (phase + 0.08));
    return {
      foot: [CONTACT_METERS * travel, lerp(0.15, 0.34, effort) * wave(swung / 2)],
      toesDown: lerp(25, 45, effort) * (wave(swung) + 0.6 * wave(swung / 2)),
      armForward: -lerp(32, 55, effort) * reach,
      armOut: 13,
      elbow: lerp(35, 85, effort) - 15 * reach,
    };
  }
  const stanceAt = (phase: number): Stance => ({
    hipMeters: 0.715 + lerp(-0.025, 0.035, effort) * -cosDegrees(720 * (phase - planted / 2)),
    lean: lerp(4, 15, effort),
    twist: lerp(6, 11, effort) * cosDegrees(360 * phase),
    headTurn: 0,
    sides: [side(phase), side(fraction(phase + 0.5))],
  });
  return { frames, fps, metersPerSecond, stanceAt };
}

const CYCLES: [command: number, cycle: Cycle][] = [
  [MotionCommand.ready, { frames: 24, fps: 4, metersPerSecond: 0, stanceAt: standing }],
  [MotionCommand.walkForward, striding(3.12, 24, 40, 0)],
  [MotionCommand.runForward, striding(7, 24, 48, 1)],
  [MotionCommand.falling, { frames: 12, fps: 20, metersPerSecond: 0, stanceAt: falling }],
];

function addMotion(library: Library, { frames, fps, metersPerSecond, stanceAt }: Cycle): Motion {
  const poses = repeat(frames, (frame) => framesOf(stanceAt(frame / frames)));
  const clips = [{ animationId: addAnimation(library, poses), low: 0, high: -1, fps }];
  return metersPerSecond > 0
    ? { rules: 0, flags: 1, clips, velocity: [0, metersPerSecond, 0] }
    : { rules: 0, flags: 0, clips };
}

export function addMotionTable(library: Library): number {
  return library.add('MotionTable', (id) => ({
    id,
    defaultStyle: NON_COMBAT_STYLE,
    styleDefaults: new Map([[NON_COMBAT_STYLE, MotionCommand.ready]]),
    cycles: new Map(
      CYCLES.map(([command, cycle]) => [motionKey(NON_COMBAT_STYLE, command), addMotion(library, cycle)]),
    ),
    modifiers: new Map(),
    links: new Map(),
  }));
}
