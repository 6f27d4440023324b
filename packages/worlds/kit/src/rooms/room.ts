import type { Vec3 } from '@portalspace/space';
import type { Box, Shape } from '../mesh/faces.ts';
import type { Prop } from '../mesh/prop.ts';
import { boxOf, edgeOf, type Facing, middleOf, opposite, spanning } from '../mesh/panels.ts';
import type { Finish } from '../paint/materials.ts';

/** A room's volume reaches this far behind its walls and ceiling, so that volumes touch and a doorway is always in one. */
export const WALL_METERS = 0.25;

export interface Placed {
  prop: Prop;
  at: Vec3;
  heading?: number;
}

/** Metres east and north of the middle of a site or a room, and a compass heading. */
export type Stand = [x: number, y: number, heading?: number];

export const put = (prop: Prop, ...stands: Stand[]): Placed[] =>
  stands.map(([x, y, heading]) => ({ prop, at: [x, y, 0], heading }));

export interface Lining {
  walls: Finish;
  floor: Finish;
  ceiling: Finish;
  /** The sides of its openings. */
  reveals: Finish;
}

/** An opening in one side of a room. */
export interface Gap {
  side: Facing;
  /** Flat, on the surface of the room's volume. */
  outline: Box;
  /** Absent for the outdoors. */
  to?: Room;
  /** It can be seen through, but not passed. */
  isWindow?: boolean;
}

/** A box of a room, which becomes one cell. It is measured in the space of its building. */
export interface Room {
  volume: Box;
  lining: Lining;
  gaps: Gap[];
  /** Stairs, beams and pillars, which are part of its shape. */
  fittings: Shape[];
  /** Floor that furniture must leave free. */
  reserved: Box[];
  objects: Placed[];
  /** Named places for `world.json`. Their names follow their building's, if it has one. */
  places: { name: string; at: Vec3; heading: number }[];
}

export function createRoom(volume: Box, lining: Lining): Room {
  return { volume, lining, gaps: [], fittings: [], reserved: [], objects: [], places: [] };
}

/** The space between its walls, floor and ceiling. */
export function insideOf({ volume: { min, max } }: Room): Box {
  return boxOf([min[0] + WALL_METERS, min[1] + WALL_METERS, min[2]], max.map((value) => value - WALL_METERS) as Vec3);
}

/** The outline of a doorway or window in one of a room's walls. `along` is its middle, in x or y. */
export function outlineIn(room: Room, side: Facing, along: number, width: number, z: [number, number]): Box {
  const onWall = spanning(room.volume, side.axis, edgeOf(room.volume, side));
  return spanning(spanning(onWall, 1 - side.axis, along - width / 2, along + width / 2), 2, ...z);
}

/** Names the middle of the floor, or a spot so far north of it. */
export function nameRoom({ places, volume }: Room, name: string, y = middleOf(volume, 1)): void {
  places.push({ name, at: [middleOf(volume, 0), y, volume.min[2]], heading: 180 });
}

/** Names the middle of a doorway's sill in a north wall, facing out: where a door would hang. */
export function nameDoorway({ places }: Room, name: string, { outline }: Gap): void {
  places.push({ name, at: [middleOf(outline, 0), outline.min[1] - WALL_METERS / 2, outline.min[2]], heading: 0 });
}

export function connect(from: Room, side: Facing, to: Room, outline: Box): void {
  from.gaps.push({ side, outline, to });
  to.gaps.push({ side: opposite(side), outline, to: from });
}
