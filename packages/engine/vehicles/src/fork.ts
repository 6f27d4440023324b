// A forklift's tines collide with nothing, so they slide under a crate that stands flat on the floor. As they rise they
// take what lies on them, which stays a rigid body, and is steered along by its velocity.
import { GRAVITY, type Physics, pointOf, type RigidBody, vectorOf } from '@portalspace/bodies';
import { TICK_SECONDS } from '@portalspace/mover';
import {
  add,
  clamp,
  combineRotations,
  dot,
  headingOf,
  inverseRotation,
  magnitude,
  normalizeRotation,
  type Quat,
  rotate,
  rotationOfHeading,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';
import type { VehicleRig } from './vehicle.ts';

/** A load's underside must be this near to the tines, and its middle at most this far beyond them. */
const [HEIGHT_SLACK, SIDE_SLACK] = [0.2, 0.25];
/** Of the forklift's own mass. */
const LOAD_SHARE_MAX = 0.75;
const TINE_METERS = 0.07;
/** Between a load and the mast, so that the two do not touch. */
const GAP_METERS = 0.05;
/** A load slides to the middle of the fork, and turns square, by this many metres and degrees a tick. */
const [SLIDE, SQUARING] = [0.03, 2.5];
/** A load that is held back by this much has been scraped off. */
const LAG_METERS_MAX = 0.6;
/** One that stays this far above a sinking fork has been set down. */
const SET_DOWN_METERS = 0.08;

const AXES: Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** Where it is held, in the forklift's frame. */
export interface Load {
  readonly id: number;
  x: number;
  y: number;
  rotation: Quat;
}

/** How far a body that lies this way reaches along one of the forklift's axes. */
function reachOf({ spec: { shape } }: RigidBody, rotation: Quat, axis: number): number {
  if (shape.type === 'sphere') return shape.half[0];
  return dot(rotate(inverseRotation(rotation), AXES[axis]).map(Math.abs) as Vec3, shape.half);
}

/** What the rising tines meet, if anything. `isFree` leaves out what another fork has. */
export function findLoad(
  physics: Physics,
  truck: RigidBody,
  { chassis: { fork, min, max }, levers }: VehicleRig,
  isFree: (id: number) => boolean,
): Load | undefined {
  if (!fork) return undefined;
  const { x: east, y: north, z: up } = truck.position;
  const far = Math.abs(fork.y) + fork.length + fork.height;
  const near = {
    minX: east - far,
    minY: north - far,
    minZ: up - far,
    maxX: east + far,
    maxY: north + far,
    maxZ: up + far,
  };
  const found = physics.grid.within(near).flatMap((body): Load[] => {
    if (body.rig || body.joints.length > 0 || body.spec.mass > LOAD_SHARE_MAX * truck.spec.mass) return [];
    const rotation = combineRotations(inverseRotation(truck.rotation), body.rotation);
    const [x, y, z] = rotate(
      inverseRotation(truck.rotation),
      subtract(vectorOf(body.centre), vectorOf(truck.position)),
    );
    const isOver =
      Math.abs(x - (min.x + max.x) / 2) < fork.width / 2 + SIDE_SLACK &&
      y > fork.y &&
      y < fork.y + fork.length + SIDE_SLACK;
    const gap = z - reachOf(body, rotation, 2) - (min.z + levers.fork);
    return isOver && gap > -HEIGHT_SLACK && gap < TINE_METERS && isFree(body.id)
      ? [{ id: body.id, x, y, rotation }]
      : [];
  });
  return found.toSorted((a, b) => a.y - b.y || a.id - b.id)[0];
}

function settleOnFork(load: Load, body: RigidBody, { chassis: { fork, min, max } }: VehicleRig): void {
  const [east, north] = AXES.map((axis) => rotate(load.rotation, axis)).find(([, , up]) => Math.abs(up) < 0.72)!;
  const askew = ((headingOf(east, north) + 45) % 90) - 45;
  load.rotation = combineRotations(rotationOfHeading(-clamp(askew, -SQUARING, SQUARING)), load.rotation);
  load.x += clamp((min.x + max.x) / 2 - load.x, -SLIDE, SLIDE);
  load.y += clamp(Math.max(fork!.y, max.y) + GAP_METERS + reachOf(body, load.rotation, 1) - load.y, -SLIDE, SLIDE);
}

/** Call before each step. False once the load is no longer on the fork. `isMoving` is whether the step will move the truck. */
export function carryLoad(physics: Physics, truck: RigidBody, rig: VehicleRig, load: Load, isMoving: boolean): boolean {
  const body = physics.bodies.get(load.id);
  const { chassis, levers, input } = rig;
  if (!body || !chassis.fork || levers.fork === 0) return false;
  settleOnFork(load, body, rig);
  const z = chassis.min.z + levers.fork + Math.min(TINE_METERS, levers.fork) + reachOf(body, load.rotation, 2);
  const offset = rotate(truck.rotation, [load.x, load.y, z]);
  const lag = subtract(add(vectorOf(truck.position), offset), vectorOf(body.centre));
  const isSetDown = (input.lift ?? 0) < 0 && lag[2] < -SET_DOWN_METERS;
  if (isSetDown || magnitude(lag) > LAG_METERS_MAX || rotate(truck.rotation, AXES[2])[2] < 0.5) return false;

  const [velocity, spin] = [truck.velocity, truck.spin].map((rate) => times(vectorOf(rate), Number(isMoving)));
  const [armX, armY] = subtract(offset, rotate(truck.rotation, truck.spec.centreOfMass!));
  const carried = add(velocity, [-spin[2] * armY, spin[2] * armX, GRAVITY * TICK_SECONDS]);
  const wanted = combineRotations(truck.rotation, load.rotation);
  const { w, x: i, y: j, z: k } = normalizeRotation(combineRotations(wanted, inverseRotation(body.rotation)));
  physics.place(body, {
    position: body.position,
    rotation: body.rotation,
    velocity: pointOf(add(carried, times(lag, 0.8 / TICK_SECONDS))),
    spin: pointOf(add([0, 0, spin[2]], times([i, j, k], (w < 0 ? -1 : 1) / TICK_SECONDS))),
  });
  return true;
}
