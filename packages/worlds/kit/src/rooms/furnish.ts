import { add, rotate, rotationOfHeading, type Vec3 } from '@portalspace/space';
import { hash, steps } from '../maths.ts';
import { type Box, boxAround, drawn, pointsOf } from '../mesh/faces.ts';
import type { Prop } from '../mesh/prop.ts';
import { edgeOf, grown, headingOfWall, middleOf, spanning, WALLS } from '../mesh/panels.ts';
import { insideOf, type Placed, type Room } from './room.ts';
import { poolOfShade } from './shade.ts';

/** Half the width of the ways that are kept clear. A body's radius is 0.48 m. */
const AISLE_METERS = 0.7;
/** Anything taller is kept away from windows. */
const SILL_METERS = 1.15;
/** What is at this height stands on the floor: it is neither a carpet nor hung on a wall. */
const STANDING_METERS = 0.35;

/** What goes in a room, most wanted first. What does not fit is left out. */
export interface Furnishing {
  /** These stand where they say, measured from the middle of the floor. */
  fixed?: Placed[];
  /** These stand, or hang, with their backs to a wall. */
  walls: Prop[];
  middle?: Prop[];
}

const measured = new WeakMap<Prop, Box>();

function boundsOf(prop: Prop): Box {
  const bounds = measured.get(prop) ?? boxAround(prop().faces.flatMap(pointsOf));
  measured.set(prop, bounds);
  return bounds;
}

const collide = (a: Box, b: Box): boolean =>
  Math.min(a.max[0], b.max[0]) - Math.max(a.min[0], b.min[0]) > 0.01 &&
  Math.min(a.max[1], b.max[1]) - Math.max(a.min[1], b.min[1]) > 0.01;

/** Straight in from each doorway, and from there along the room to its middle. */
function aislesOf(room: Room): Box[] {
  const middle: Vec3 = [middleOf(room.volume, 0), middleOf(room.volume, 1), 0];
  const doors = room.gaps.filter(({ side, isWindow }) => side.axis < 2 && !isWindow);
  return doors.flatMap(({ side: { axis }, outline }) => {
    const inwards = spanning(outline, axis, outline.min[axis], middle[axis]);
    const turn = middle.with(1 - axis, middleOf(outline, 1 - axis)) as Vec3;
    return [inwards, grown(boxAround([turn, middle]), [AISLE_METERS, AISLE_METERS, 0])];
  });
}

interface Candidate extends Placed {
  footprint: Box;
}

/** A room tries each prop in hundreds of places, so it is turned once for all of them. */
function candidatesAt(prop: Prop, places: Vec3[], heading: number): Candidate[] {
  const [bounds, rotation] = [boundsOf(prop), rotationOfHeading(heading)];
  const { min, max } = boxAround([rotate(rotation, bounds.min), rotate(rotation, bounds.max)]);
  return places.map((at) => ({ prop, at, heading, footprint: { min: add(min, at), max: add(max, at) } }));
}

function alongWalls(inside: Box, prop: Prop): Candidate[] {
  const { min, max } = boundsOf(prop);
  const halfWidth = Math.max(-min[0], max[0]) + 0.05;
  return WALLS.flatMap((wall) => {
    const across = 1 - wall.axis;
    const [x, y, z] = inside.min.with(wall.axis, edgeOf(inside, wall) + wall.sign * (min[1] - 0.01));
    const places = steps(inside.min[across] + halfWidth, inside.max[across] - halfWidth, 0.4).map((along): Vec3 =>
      across === 0 ? [along, y, z] : [x, along, z],
    );
    return candidatesAt(prop, places, headingOfWall(wall) + 180);
  });
}

function inTheOpen(inside: Box, prop: Prop): Candidate[] {
  const [xs, ys] = [0, 1].map((axis) => steps(inside.min[axis], inside.max[axis], 0.35));
  const roomy = grown(inside, [-0.25, -0.25, 0]);
  const fits = ({ footprint }: Candidate): boolean =>
    [0, 1].every((axis) => footprint.min[axis] >= roomy.min[axis] && footprint.max[axis] <= roomy.max[axis]);
  const places = xs.flatMap((x) => ys.map((y): Vec3 => [x, y, inside.min[2]]));
  return candidatesAt(prop, places, 0).filter(fits);
}

/** Adds furniture where it blocks no doorway, stair or window. The same room and seed are furnished the same way. */
export function furnish(room: Room, { fixed = [], walls, middle = [] }: Furnishing, seed: number): void {
  const inside = insideOf(room);
  const taken = [...room.reserved, ...aislesOf(room)];
  const ways = taken.length;
  const windows = room.gaps.filter(({ isWindow }) => isWindow).map(({ outline }) => grown(outline, [0.4, 0.4, 0]));

  function place(candidates: Candidate[], obstacles: Box[]): void {
    const free = candidates.filter(({ footprint }) => !obstacles.some((box) => collide(footprint, box)));
    if (free.length === 0) return;
    const { footprint, ...placed } = free[Math.floor(free.length * hash(seed, room.objects.length, free.length))];
    room.objects.push(placed);
    taken.push(footprint);
    const { min, max } = boundsOf(placed.prop);
    if (min[2] < STANDING_METERS && max[2] > STANDING_METERS) room.fittings.push(drawn(poolOfShade(room, footprint)));
  }
  const againstWall = (prop: Prop): void =>
    place(alongWalls(inside, prop), boundsOf(prop).max[2] > SILL_METERS ? [...taken, ...windows] : taken);

  const center: Vec3 = [middleOf(inside, 0), middleOf(inside, 1), inside.min[2]];
  for (const { prop, at, heading = 0 } of fixed) place(candidatesAt(prop, [add(center, at)], heading), []);
  walls.slice(0, 2).forEach(againstWall);
  // What stands in the open is given elbow room.
  for (const prop of middle)
    place(
      inTheOpen(inside, prop),
      taken.map((box, i) => (i < ways ? box : grown(box, [0.6, 0.6, 0]))),
    );
  walls.slice(2).forEach(againstWall);
}
