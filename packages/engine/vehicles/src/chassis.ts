// Works out a vehicle's shape from its trait, and from the named parts of its model where the trait is silent.
import {
  type Chassis,
  type CheckedVehicle,
  LAMPS_MAX,
  MOVING_PARTS_MAX,
  SEATS_MAX,
  WHEELS_MAX,
} from '@portalspace/sdk/vehicles';
import {
  add,
  clamp,
  inverseRotation,
  lerp,
  magnitude,
  MOVING_ROLES,
  type Point,
  type Quat,
  rotate,
  subtract,
  times,
  type Vec3,
  type VehiclePart,
} from '@portalspace/space';

type Box = Pick<VehiclePart, 'min' | 'max'>;
type Wheel = Chassis['wheels'][number];

export const CAR_SIZE = { width: 1.8, depth: 4, height: 1.3 };
/** The physics holds a vehicle between these sizes, in metres, whatever its model and its scale. */
export const [SIDE_MIN, SIDE_MAX] = [0.2, 100];
/** From a cushion to the top of a seated figure's head. */
const SEATED_METERS = 1.15;
/** With less than this above a seat, the vehicle is taken to have no roof. */
const ROOF_METERS_MIN = 0.55;

/** Nodes that are closer than this are pieces of one seat. */
const SEAT_METERS = 0.45;

const pointOf = ([x, y, z]: Vec3): Point => ({ x, y, z });
const middleOf = ({ min, max }: Box): Vec3 => times(add(min, max), 0.5);

function boxAround(points: Vec3[]): Box {
  const along = (pick: typeof Math.min): Vec3 => [0, 1, 2].map((axis) => pick(...points.map((at) => at[axis]))) as Vec3;
  return { min: along(Math.min), max: along(Math.max) };
}

function placed(part: VehiclePart, rotation: Quat, scale: number): VehiclePart {
  const { min, max } = part;
  const corner = (i: number): Vec3 => [(i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]];
  return { ...part, ...boxAround(Array.from({ length: 8 }, (_, i) => rotate(rotation, times(corner(i), scale)))) };
}

function boxOf({ size }: CheckedVehicle, parts: VehiclePart[], scale: number): Box {
  const { width, depth, height } = size ?? CAR_SIZE;
  const solid = size ? [] : parts.filter(({ role }) => role === 'body' || role === 'wheel');
  const { min, max } =
    solid.length > 0
      ? boxAround(solid.flatMap((part) => [part.min, part.max]))
      : { min: times([-width / 2, -depth / 2, 0], scale), max: times([width / 2, depth / 2, height], scale) };
  return { min, max: max.map((far, axis) => min[axis] + clamp(far - min[axis], SIDE_MIN, SIDE_MAX)) as Vec3 };
}

/** One node may hold a whole axle, and one wheel may be several nodes, such as a tyre and a rim. */
function wheelsOfModel(parts: VehiclePart[], box: Box): Omit<Wheel, 'steers'>[] {
  const wheels: Omit<Wheel, 'steers'>[] = [];
  const heightOf = ({ min, max }: Box): number => max[2] - min[2];
  for (const part of parts.filter(({ role }) => role === 'wheel').toSorted((a, b) => heightOf(b) - heightOf(a))) {
    const radius = heightOf(part) / 2;
    const isSpare = part.min[2] > box.min[2] + radius / 2;
    if (isSpare || !(radius > 0)) continue;
    const [middle, y, z] = middleOf(part);
    const isAxle = part.max[0] - part.min[0] > 0.6 * (box.max[0] - box.min[0]);
    for (const x of isAxle ? [part.min[0] + radius / 2, part.max[0] - radius / 2] : [middle])
      if (!wheels.some((known) => Math.abs(known.x - x) + Math.abs(known.y - y) < known.radius))
        wheels.push({ x, y, z, radius });
  }
  return wheels.slice(0, WHEELS_MAX);
}

function cornerWheels({ min, max }: Box): Omit<Wheel, 'steers'>[] {
  const radius = Math.min(0.085 * (max[1] - min[1]), 0.35 * (max[2] - min[2]));
  return [0.82, 0.18].flatMap((ahead) =>
    [0.06, 0.94].map((right) => ({
      x: lerp(min[0], max[0], right),
      y: lerp(min[1], max[1], ahead),
      z: min[2] + radius,
      radius,
    })),
  );
}

/** Whether they are spread widely enough, both ways, to hold it up. */
export function canStandOn(wheels: readonly { x: number; y: number; radius: number }[]): boolean {
  const spread = (axis: 'x' | 'y'): number =>
    Math.max(...wheels.map((wheel) => wheel[axis])) - Math.min(...wheels.map((wheel) => wheel[axis]));
  return wheels.length >= 3 && Math.min(spread('x'), spread('y')) > wheels[0].radius;
}

function wheelsOf(vehicle: CheckedVehicle, parts: VehiclePart[], box: Box, scale: number, hasFork: boolean): Wheel[] {
  if (vehicle.draft !== undefined) return [];
  const wheels: (Omit<Wheel, 'steers'> & { steers?: boolean })[] =
    vehicle.wheels?.map(({ x, y, radius, steers }) => ({
      ...pointOf(add(times([x, y, radius], scale), [0, 0, box.min[2]])),
      radius: radius * scale,
      steers,
    })) ??
    [wheelsOfModel(parts, box)].find(canStandOn) ??
    cornerWheels(box);
  // The front axle steers, and a forklift's rear one.
  const way = hasFork ? -1 : 1;
  const end = Math.max(...wheels.map(({ y }) => way * y));
  const isChosen = wheels.some(({ steers }) => steers);
  return wheels.map((wheel) => ({
    ...wheel,
    steers: isChosen ? wheel.steers === true : way * wheel.y > end - wheel.radius,
  }));
}

function seatsOfModel(parts: VehiclePart[], { min, max }: Box, isBoat: boolean): Vec3[] {
  const steering = parts.find(({ role }) => role === 'steeringWheel');
  const helm: Vec3 = steering ? middleOf(steering) : [min[0], max[1], 0];
  const costOf = (seat: VehiclePart): number =>
    seat.role === 'driversSeat'
      ? -1
      : Math.abs(middleOf(seat)[0] - helm[0]) + 2 * Math.abs(middleOf(seat)[1] - helm[1]);
  const named = parts.filter(({ role }) => role === 'seat' || role === 'driversSeat');
  // A seat's mesh includes its back, and its cushion is about a quarter of the way up.
  if (named.length > 0)
    return named
      .toSorted((a, b) => costOf(a) - costOf(b))
      .map((seat) => [middleOf(seat)[0], middleOf(seat)[1], lerp(seat.min[2], seat.max[2], 0.25)] as Vec3)
      .filter((seat, i, all) => !all.slice(0, i).some((other) => magnitude(subtract(seat, other)) < SEAT_METERS));
  const middle = middleOf({ min, max });
  const x = steering ? helm[0] : lerp(min[0], max[0], 0.3);
  const y = steering ? helm[1] - 0.5 : middle[1];
  const z = lerp(min[2], max[2], isBoat ? 0.7 : 0.3);
  const isSingle = Math.abs(x - middle[0]) < 0.2;
  return isSingle
    ? [[steering ? x : middle[0], y, z]]
    : [
        [x, y, z],
        [2 * middle[0] - x, y, z],
      ];
}

function forkOf({ fork }: CheckedVehicle, parts: VehiclePart[], box: Box, scale: number): Chassis['fork'] {
  if (fork === false) return undefined;
  if (fork)
    return { y: fork.y * scale, length: fork.length * scale, width: fork.width * scale, height: fork.height * scale };
  const tines = parts.filter(({ role, max }) => role === 'fork' && max[1] > box.max[1] + SIDE_MIN);
  if (tines.length === 0) return undefined;
  const { min, max } = boxAround(tines.flatMap((part) => [part.min, part.max]));
  return {
    y: box.max[1],
    length: max[1] - box.max[1],
    width: max[0] - min[0],
    height: 0.8 * (box.max[2] - box.min[2]),
  };
}

/** A door hangs from its front edge, and swings away from the middle. */
function hingeOf(door: VehiclePart, box: Box, rotation: Quat, scale: number): { pivot: Point; axis: Point } {
  const { min, max } = placed(door, rotation, scale);
  const isRight = min[0] + max[0] > box.min[0] + box.max[0];
  const back = (at: Vec3): Point => pointOf(rotate(inverseRotation(rotation), at));
  return {
    pivot: back(times([isRight ? max[0] : min[0], max[1], 0], 1 / scale)),
    axis: back([0, 0, isRight ? 1 : -1]),
  };
}

/** `rotation` and `scale` are those that the model is drawn with. */
export function chassisOf(vehicle: CheckedVehicle, named: VehiclePart[], rotation: Quat, scale: number): Chassis {
  const { topSpeed, acceleration, braking, coasting, grip, steering, gears, suspension, draft } = vehicle;
  const parts = named.map((part) => placed(part, rotation, scale));
  const box = boxOf(vehicle, parts, scale);
  const fork = forkOf(vehicle, parts, box, scale);
  const scaled = ({ x, y, z }: Point): Point => pointOf(times([x, y, z], scale));
  const lampsOf = (wanted: VehiclePart['role']): Point[] =>
    parts
      .filter(({ role }) => role === wanted)
      .flatMap(({ min, max }): Point[] => {
        const [x, , z] = middleOf({ min, max });
        const isPair = max[0] - min[0] > (box.max[0] - box.min[0]) / 2;
        const y = wanted === 'headlamp' ? max[1] : min[1];
        return (isPair ? [0.1, 0.9].map((share) => lerp(min[0], max[0], share)) : [x]).map((at) => ({ x: at, y, z }));
      })
      .slice(0, LAMPS_MAX);
  const fitted = (seat: Vec3): Chassis['seats'][number] => {
    const headroom = box.max[2] - seat[2];
    return { ...pointOf(seat), scale: headroom < ROOF_METERS_MIN ? 1 : Math.min(1, headroom / SEATED_METERS) };
  };
  const moving: Chassis['parts'] =
    vehicle.parts?.flatMap((role, part) => (role === 'body' ? [] : { part, role })) ??
    named.flatMap((part) => {
      const role = MOVING_ROLES.find((known) => known === part.role);
      if (!role) return [];
      const about = { pivot: pointOf(middleOf(part)), axis: part.axis && pointOf(part.axis) };
      return { part: part.node, role, ...(role === 'door' ? hingeOf(part, box, rotation, scale) : about) };
    });
  return {
    topSpeed,
    acceleration,
    braking,
    coasting,
    grip,
    steering,
    gears,
    suspension,
    draft: draft && Math.min(draft * scale, 0.9 * (box.max[2] - box.min[2])),
    min: pointOf(box.min),
    max: pointOf(box.max),
    wheels: wheelsOf(vehicle, parts, box, scale, fork !== undefined),
    seats:
      vehicle.seats?.map((seat) => ({ ...scaled(seat), scale: 1 })) ??
      seatsOfModel(parts, box, draft !== undefined)
        .slice(0, SEATS_MAX)
        .map(fitted),
    fork,
    headlamps: vehicle.headlamps?.map(scaled) ?? lampsOf('headlamp'),
    tailLamps: vehicle.tailLamps?.map(scaled) ?? lampsOf('tailLamp'),
    parts: moving.slice(0, MOVING_PARTS_MAX),
  };
}
