import { sweepSphere } from '@portalspace/mover';
import { clamp, lerp, type Position, rotate, turnBetween } from '@portalspace/space';
import { type Aim, type Camera, easing, metersBetween, pointAhead, type Shot, turnAim } from '../cameras/camera.ts';

const EYE_RADIUS_METERS = 0.25;
const ZOOM_PER_NOTCH = 1.2;
/** A forklift is seen from higher up, to show its fork past its mast. */
const PITCH = { usual: -13, forklift: -36 };
/** After the player has looked around, the camera waits this long before it swings back behind. */
const FREE_SECONDS = 1.5;
const HALF_LIFE_SECONDS = { swing: 0.2, length: 0.3, height: 0.07 };
/** The camera drops back by this many metres for each metre a second. */
const STRETCH_SECONDS = 0.05;

/** `walking`, except while the player is in a vehicle: then it trails behind that. */
export function withChase(walking: Camera): Camera {
  const aim: Aim = { ...walking.aim };
  let chase: { pivot: Position; length: number; speed: number } | undefined;
  let [zoom, freeSeconds] = [1, 0];
  return {
    mode: walking.mode,
    get aim() {
      return chase ? aim : walking.aim;
    },
    look(right, up) {
      if (!chase) return walking.look(right, up);
      turnAim(aim, right, up);
      freeSeconds = FREE_SECONDS;
    },
    zoom(notches) {
      if (chase) zoom = clamp(zoom * ZOOM_PER_NOTCH ** notches, 0.4, 3);
      else walking.zoom(notches);
    },
    update(scene, intent, seconds): Shot {
      const vehicleId = scene.me?.ride?.vehicleId ?? NaN;
      const { look, cab, position, heading = 0 } = scene.entities?.get(vehicleId) ?? {};
      if (!look?.vehicle || !cab || !position) {
        if (chase) walking.look(aim.heading - walking.aim.heading, 0);
        chase = undefined;
        return walking.update(scene, intent, seconds);
      }
      const { min, max, fork } = look.vehicle;
      // A crate that tumbles over the roof would push the eye into the driver's head.
      const passed = new Set([...scene.entities!].flatMap(([id, other]) => (other.look?.body ? id : [])));
      const [east, north, up] = rotate(cab.orientation, [
        (min.x + max.x) / 2,
        (min.y + max.y) / 2,
        (min.z + max.z) / 2,
      ]);
      const middle = { ...position, x: position.x + east, y: position.y + north, z: position.z + up };
      const over = { ...middle, z: middle.z + (max.z - min.z) / 2 + (fork ? 0 : 0.9) };
      const pivot = { ...sweepSphere(scene.space, middle, over, EYE_RADIUS_METERS, passed).position };
      if (!chase) Object.assign(aim, walking.aim);
      chase ??= { pivot, length: 5, speed: 0 };

      const moved = Math.hypot(pivot.x - chase.pivot.x, pivot.y - chase.pivot.y);
      if (seconds > 0) chase.speed = lerp(chase.speed, Math.min(moved / seconds, 70), easing(seconds, 0.3));
      // The suspension's bounce does not shake it.
      const lag = (chase.pivot.z - pivot.z) * (1 - easing(seconds, HALF_LIFE_SECONDS.height));
      pivot.z += clamp(lag, -0.5, 0);
      chase.pivot = pivot;
      // A look around lasts for as long as the vehicle stands still.
      if (chase.speed > 0.5) freeSeconds -= seconds;
      if (freeSeconds <= 0) {
        const share = easing(seconds, HALF_LIFE_SECONDS.swing);
        const pitch = PITCH[fork ? 'forklift' : 'usual'];
        turnAim(aim, share * turnBetween(aim.heading, heading), share * (pitch - aim.pitch));
      }
      const wanted = zoom * (4 + 0.75 * Math.max(max.y - min.y, 1.5 * (max.z - min.z))) + STRETCH_SECONDS * chase.speed;
      const length = lerp(chase.length, wanted, easing(seconds, HALF_LIFE_SECONDS.length));
      const eye = {
        ...sweepSphere(scene.space, pivot, pointAhead(pivot, aim, -length), EYE_RADIUS_METERS, passed).position,
      };
      chase.length = metersBetween(pivot, eye);
      return { eye, aim: { ...aim }, hidesAvatar: false };
    },
  };
}
