// The cameras that plugins put in place of the usual one. Each counts as the follow camera, being the player's own.
import type { View } from '@portalspace/client';
import { clamp, lerp, type Position, turnBetween } from '@portalspace/space';
import { createBoomCamera, FOLLOW, headOf } from './boom.ts';
import { type Aim, aimBetween, type Camera, easing, metersBetween, PITCH_MAX, type Scene, turnAim } from './camera.ts';

type Setting = NonNullable<View['camera']>;
type Limit = Setting['pitch'];

/** A fixed camera trails its target a little, so that a jump does not jolt it. */
const TRACKING_HALF_LIFE_SECONDS = 0.1;
/** A little under the horizon, as people walk. */
const FIRST_PITCH = -4;
/** Players pass through one another, and one who is this near would be seen from inside. */
const OVERLAP_METERS = 0.6;

const within = (value: number, limit: Limit): number => (limit ? clamp(value, limit.min, limit.max) : value);
const isArc = (limit: Limit): limit is NonNullable<Limit> => limit !== undefined && limit.max - limit.min < 360;

/** `from`, turned as far as the arc allows. A heading that is outside it comes in at the nearer end. */
function turnWithin(from: number, degrees: number, arc: Limit): number {
  if (!isArc(arc)) return from + degrees;
  const middle = (arc.min + arc.max) / 2;
  return within(middle + turnBetween(middle % 360, from) + degrees, arc);
}

/** Returns the camera's `aim` and `look`. */
function createTurning({ pitch, heading }: Setting, usual: Aim): Pick<Camera, 'look'> & { aim: Aim } {
  const aim = { heading: (heading?.start ?? usual.heading) % 360, pitch: pitch?.start ?? usual.pitch };
  function look(right: number, up: number): void {
    turnAim(aim, turnWithin(aim.heading, right, heading) - aim.heading, within(aim.pitch + up, pitch) - aim.pitch);
  }
  look(0, 0);
  return { aim, look };
}

function createFirstPersonCamera(setting: Setting, start: Position, heading: number): Camera {
  const { aim, look } = createTurning(setting, { heading, pitch: FIRST_PITCH });
  return {
    mode: 'follow',
    aim,
    leadsAvatar: true,
    look,
    zoom() {},
    update(scene) {
      const feet = scene.me?.position ?? start;
      const seesThrough = [...(scene.entities ?? [])].flatMap(([id, { kind, position }]) =>
        kind === 'player' && metersBetween(feet, position) < OVERLAP_METERS ? id : [],
      );
      return { eye: headOf(scene) ?? start, aim: { ...aim }, hidesAvatar: true, seesThrough };
    },
  };
}

function createFixedCamera(first: Scene, eye: Position, target: Setting['target'], start: Position): Camera {
  function wanted(scene: Scene): Aim {
    const place = target?.entityId === undefined ? target : undefined;
    const aim = aimBetween(
      eye,
      place ?? headOf(scene, scene.entities?.get(target?.entityId ?? NaN)?.position) ?? start,
    );
    return { ...aim, pitch: clamp(aim.pitch, -PITCH_MAX, PITCH_MAX) };
  }
  const aim = wanted(first);
  return {
    mode: 'follow',
    aim,
    isAloof: true,
    look() {},
    zoom() {},
    update(scene, _intent, seconds) {
      const [{ heading, pitch }, share] = [wanted(scene), easing(seconds, TRACKING_HALF_LIFE_SECONDS)];
      turnAim(aim, share * turnBetween(aim.heading, heading), lerp(aim.pitch, pitch, share) - aim.pitch);
      return { eye: { ...eye }, aim: { ...aim }, hidesAvatar: false };
    },
  };
}

/** `start` stands in for the avatar of a spectator. A type that a later server has added follows the avatar. */
export function createImposedCamera(scene: Scene, setting: Setting, start: Position, heading: number): Camera {
  const { type, at, target, distance } = setting;
  if (type === 'first-person' && scene.me) return createFirstPersonCamera(setting, start, heading);
  if (type === 'fixed' && at) return createFixedCamera(scene, at, target, start);
  const { aim, look } = createTurning(setting, { heading, pitch: FOLLOW.pitch });
  const boom = createBoomCamera({
    mode: 'follow',
    aim,
    meters: distance?.start ?? within(FOLLOW.meters, distance),
    metersMin: distance?.min ?? FOLLOW.metersMin,
    metersMax: distance?.max ?? FOLLOW.metersMax,
    pivot: start,
    targetId: target?.entityId,
  });
  return { ...boom, look, isAloof: target !== undefined || isArc(setting.heading) };
}
