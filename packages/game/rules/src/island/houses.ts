// The way through a house, so that a marker leads by its stairs and not through its floors.
import type { Place, PluginContext, Position } from 'portalspace';
import { ahead, raised } from '../common/spots.ts';
import { doorsOf } from './town.ts';

const STOREY_METERS = 3.5;
/** Every flight climbs along the back wall, from a landing in the corner on the left of one who faces the front. */
const FLIGHT = { foot: 1.875, run: 4.75, width: 1.625, landing: 0.9 };
/** Over the furniture and the doorways, and under the ceiling. */
const SURVEY_HEIGHT_METERS = 2.75;
const SURVEY_METERS = 20;

export interface House {
  door: Place;
  /** The middle of the main room on the ground floor. */
  middle: Position;
}

/** Returns a function that gives the house of a position that is in one. */
export function findHouses(ctx: PluginContext): (position: Position) => House | undefined {
  const { world } = ctx;
  const houses = doorsOf(ctx)
    .flatMap(([name, door]): House[] => {
      const { x, y, z, cell } = world.places.get(name.replace(/-door$/, '')) ?? {};
      return z === undefined || cell === undefined ? [] : [{ door, middle: { x: x!, y: y!, z, cell } }];
    })
    .toSorted((a, b) => a.middle.cell - b.middle.cell);
  // A house's cells are numbered on from that of its main room.
  return (at) => houses.findLast(({ middle }) => middle.cell <= at.cell && world.chunkOf(middle) === world.chunkOf(at));
}

/** Where to head next for a place at the height `goalZ` in or before the main rooms, or nothing if the way is straight. */
export function nextInHouse({ world }: PluginContext, house: House, from: Position, goalZ: number): Place | undefined {
  const { middle, door } = house;
  const front = door.heading ?? 0;
  const wall = (start: Position, turn: number): Position =>
    world.trace(start, ahead(start, front + turn, SURVEY_METERS));
  const overhead = raised(middle, SURVEY_HEIGHT_METERS);
  const corner = ahead(wall(ahead(wall(overhead, -90), front + 90, FLIGHT.landing), 180), front - 90, FLIGHT.landing);
  /** Metres from that corner, along the back wall or towards the front. */
  function offset({ x, y }: Position, turn: 0 | 90): number {
    const way = ahead({ x: 0, y: 0 }, front + turn, 1);
    return (x - corner.x) * way.x + (y - corner.y) * way.y;
  }
  const at = (along: number, out: number, storey: number): Place => {
    const { x, y } = ahead(ahead(corner, front + 90, along), front, out);
    return { x, y, z: middle.z + STOREY_METERS * storey };
  };
  const top = FLIGHT.foot + FLIGHT.run;
  const footOf = (storey: number): Place => at(FLIGHT.landing, FLIGHT.width / 2, storey);
  const headOf = (storey: number): Place => at(top + FLIGHT.landing, FLIGHT.width / 2, storey);

  const along = offset(from, 90);
  const height = (from.z - middle.z) / STOREY_METERS;
  const [storey, goal] = [Math.round(height), Math.round((goalZ - middle.z) / STOREY_METERS)];
  const partition = offset(wall(overhead, 90), 90);
  if (along > partition) return at(partition - 1, offset(middle, 0) + 0.5, storey);

  const isInLine = offset(from, 0) < FLIGHT.width && along < top + 2 * FLIGHT.landing;
  /** The storey from which the flight that is underfoot starts. */
  const base = Math.round(height - Math.min(1, Math.max(0, (along - FLIGHT.foot) / FLIGHT.run)));
  if (height > goal + 0.05 && isInLine && along > FLIGHT.foot && base >= goal) return footOf(base);
  if (height < goal - 0.05 && isInLine && along < top && base < goal) return headOf(base + 1);
  if (storey === goal) return undefined;
  return storey > goal ? headOf(storey) : footOf(storey);
}
