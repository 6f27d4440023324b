// The follow and orbit cameras both sit at the end of a boom that swings about a pivot.
import { LOWER_SPHERE_HEIGHT, sweepSphere, trackCell } from '@portalspace/mover';
import { clamp, lerp, type Position } from '@portalspace/space';
import { withChase } from '../vehicles/chase.ts';
import { type Aim, type Camera, easing, metersBetween, pointAhead, type Scene, type Shot, turnAim } from './camera.ts';
import { usablesNear } from './outlook.ts';

/** Keeps the corners of the near plane out of walls. */
const EYE_RADIUS_METERS = 0.25;
/** With the eye's radius this lies inside the body's upper sphere, so the pivot is never in a wall or a ceiling. */
const HEAD_HEIGHT_METERS = 1.55;
const TOO_CLOSE_METERS = 0.8;
const EASE_OUT_HALF_LIFE_SECONDS = 0.15;
const ZOOM_PER_NOTCH = 1.2;
export const FOLLOW = { pitch: -6, meters: 5, metersMin: 0.4, metersMax: 18 };
const ORBIT = { pitch: -35, meters: 20, metersMin: 2, metersMax: 200 };

interface Boom {
  mode: 'follow' | 'orbit';
  aim: Aim;
  meters: number;
  metersMin: number;
  metersMax: number;
  /** Where it swings when there is no avatar. */
  pivot: Position;
  /** The entity that it follows in place of the avatar, while that is in sight. */
  targetId?: number;
}

/** The avatar's, or that of whatever stands at `feet`. */
export function headOf({ me, space }: Scene, feet = me?.position): Position | undefined {
  if (!feet) return undefined;
  const head = { x: feet.x, y: feet.y, z: feet.z + HEAD_HEIGHT_METERS };
  // An avatar's cell is that of its lower sphere, so start from there.
  return { ...head, cell: trackCell(space, { ...feet, z: feet.z + LOWER_SPHERE_HEIGHT }, head) };
}

export function createBoomCamera({ mode, aim, meters, metersMin, metersMax, pivot, targetId }: Boom): Camera {
  let wanted = meters;
  let length = meters;
  return {
    mode,
    aim,
    look: (right, up) => turnAim(aim, right, up),
    zoom(notches) {
      wanted = clamp(wanted * ZOOM_PER_NOTCH ** notches, metersMin, metersMax);
    },
    update(scene, _intent, seconds): Shot {
      const target = scene.entities?.get(targetId ?? NaN);
      const head = headOf(scene, target?.position);
      const from = head ?? pivot;
      const eased = lerp(length, wanted, easing(seconds, EASE_OUT_HALF_LIFE_SECONDS));
      const end = pointAhead(from, aim, -eased);
      // A door that shuts behind the avatar would push the eye into its head.
      const usables = usablesNear(scene, from, end);
      const sweep = (ignored: number[]): Position =>
        sweepSphere(scene.space, from, end, EYE_RADIUS_METERS, new Set([...ignored, targetId ?? NaN])).position;
      const eye = sweep(usables);
      const stopsSooner = (id: number): boolean =>
        metersBetween(sweep(usables.filter((other) => other !== id)), eye) > 0.01;
      length = metersBetween(from, eye);
      const isInside = head !== undefined && length < TOO_CLOSE_METERS;
      const seesThrough = [...usables.filter(stopsSooner), ...(target && isInside ? [targetId!] : [])];
      return { eye: { ...eye }, aim: { ...aim }, hidesAvatar: isInside && !target, seesThrough };
    },
  };
}

/** Close behind the avatar, looking along `heading`. */
export function createFollowCamera(avatar: Position, heading: number): Camera {
  return withChase(
    createBoomCamera({ ...FOLLOW, mode: 'follow', aim: { heading, pitch: FOLLOW.pitch }, pivot: avatar }),
  );
}

/** Circles the avatar from high up. A spectator keeps the view, and circles what is in the middle of it. */
export function createOrbitCamera({ me, space }: Scene, { eye, aim }: Shot): Camera {
  if (me) {
    const above = { heading: aim.heading, pitch: ORBIT.pitch };
    return createBoomCamera({ ...ORBIT, mode: 'orbit', aim: above, pivot: me.position });
  }
  // A wider sphere than the eye's leaves the pivot clear of what it meets.
  const pivot = { ...sweepSphere(space, eye, pointAhead(eye, aim, 60), 2 * EYE_RADIUS_METERS).position };
  return createBoomCamera({ ...ORBIT, mode: 'orbit', aim: { ...aim }, meters: metersBetween(eye, pivot), pivot });
}
