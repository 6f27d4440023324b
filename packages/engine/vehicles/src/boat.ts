// A boat: Jolt's buoyancy holds it up, and a propeller, a keel and a rudder change its velocity.
import { jolt } from '@portalspace/bodies';
import { TICK_SECONDS } from '@portalspace/mover';
import { add, clamp, dot, normalize, rotate, times, type Vec3 } from '@portalspace/space';
import { pedalsOf } from './levers.ts';
import { type Mount, rotationOf, vectorOf, type VehicleMotor } from './motor.ts';

const RADIANS = Math.PI / 180;
/** The shares that it loses each tick: of its sideways drift, without and with the handbrake, of its bobbing, and of its rocking. */
const [KEEL, LOOSE_KEEL, HEAVE_DAMPING, ROCK_DAMPING] = [0.1, 0.025, 0.14, 0.16];
/** The share of the way to the rudder's rate of turn that it goes each tick. */
const RUDDER = 0.14;
/** At rest, it turns at this share of its full rate, so that it can leave a jetty. */
const TURN_AT_REST = 0.45;
/** Radians a second, each second, at top speed: these lift the bow, and lean it into a turn. */
const [TRIM, BANK] = [1.3, 3];
/** The propeller loses this share of its push by the top speed. */
const THRUST_FALL = 0.6;

export function createBoatMotor({ system, body, chassis }: Mount): VehicleMotor {
  const { min, max, topSpeed, draft = 0 } = chassis;
  const [vector, up, still] = [new jolt.Vec3(), new jolt.Vec3(0, 0, 1), new jolt.Vec3(0, 0, 0)];
  const surface = new jolt.RVec3(0, 0, 0);
  return {
    getSpins: () => [],
    setSpins() {},
    step({ forward, jump, isUnattended }, { steer }, waterZ) {
      if (waterZ === -Infinity) return;
      const [x, y, z] = vectorOf(body.GetPosition());
      surface.Set(x, y, waterZ);
      const buoyancy = (max.z - min.z) / draft;
      if (!body.ApplyBuoyancyImpulse(surface, up, buoyancy, 0, 0, still, system.GetGravity(), TICK_SECONDS)) return;
      // Jolt adds gravity later, and the water must slow only what is left after both.
      const falling = system.GetGravity().GetZ() * TICK_SECONDS;
      const rotation = rotationOf(body);
      const [east, north] = rotate(rotation, [0, 1, 0]);
      const ahead = normalize([east, north, 0]);
      const right: Vec3 = [ahead[1], -ahead[0], 0];
      const velocity = vectorOf(body.GetLinearVelocity());
      const speed = dot(velocity, ahead);
      const pace = clamp(Math.abs(speed) / topSpeed, 0, 1);
      const isUpright = rotate(rotation, [0, 0, 1])[2] > 0.3;
      const isAfloat = isUpright && waterZ - z - min.z > 0.2 * draft;
      const { throttle, slowing } = pedalsOf(chassis, isAfloat && !jump ? forward : 0, speed, isUnattended);
      const slowed = clamp(speed / TICK_SECONDS, -slowing, slowing) + (jump ? speed / 2 : 0);
      const push = throttle * chassis.acceleration * (1 - THRUST_FALL * pace) - slowed;
      const drift = dot(velocity, right) * (jump ? LOOSE_KEEL : KEEL);
      const heave = (velocity[2] + falling) * HEAVE_DAMPING;
      vector.Set(...add(add(velocity, times(ahead, push * TICK_SECONDS)), add(times(right, -drift), [0, 0, -heave])));
      body.SetLinearVelocity(vector);

      const spin = vectorOf(body.GetAngularVelocity());
      const way = speed < -0.3 && forward <= 0 ? -1 : 1;
      const bite = Math.min(1, TURN_AT_REST + 1.5 * pace) * (jump ? 1.7 : 1);
      const turn = isAfloat ? -way * steer * bite * chassis.steering * RADIANS : 0;
      const lean = add(
        times(right, TRIM * pace * way * TICK_SECONDS),
        times(ahead, BANK * pace * steer * TICK_SECONDS),
      );
      const [rollX, rollY] = add(times(spin, 1 - ROCK_DAMPING), lean);
      vector.Set(rollX, rollY, spin[2] + (turn - spin[2]) * RUDDER);
      body.SetAngularVelocity(vector);
    },
    rest() {},
    destroy: () => [vector, up, still, surface].forEach((made) => jolt.destroy(made)),
  };
}
