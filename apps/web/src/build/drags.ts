// What each kind of drag makes of the things that it holds.
import type { CollisionSpace } from '@portalspace/mover';
import { dot, headingOf, type Point, type Position, subtract, type Vec3 } from '@portalspace/space';
import type { WorldView } from '../view/world-view.ts';
import { anchorOf, GRID, rearranged, roundTo, standing } from './arranging.ts';
import type { Desk, Pixel, Thing } from './state.ts';
import type { Spot, Surfaces } from './surfaces.ts';
import { pointOn, type Ray, vectorOf } from '../cameras/rays.ts';

/** The thing itself, one of the three arrows, the ring, or the square that scales. */
export type Handle = 'body' | 'x' | 'y' | 'z' | 'turn' | 'scale';

export const AXES: Record<'x' | 'y' | 'z', Vec3> = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };
/** Near the horizon, or along its own arrow, a pixel is a very long way. */
const DRAG_METERS_MAX = 300;
const EDGE_ON_SLOPE = 0.12;
const DOUBLING_PIXELS = 120;

export interface Grip {
  desk: Desk;
  view: WorldView;
  surfaces: Surfaces;
  /** Without the things that are held. */
  space: CollisionSpace;
  things: Thing[];
  start: Pixel;
}

/** Nothing if the pointer is where the drag can make no sense of it. */
type Drag = (pointer: Pixel) => Thing[] | undefined;

function meetLevel(ray: Ray, z: number): Point | undefined {
  const meters = (z - ray.from.z) / ray.along[2];
  return meters > 0 && meters < DRAG_METERS_MAX ? pointOn(ray, meters) : undefined;
}

/** How far along a line through `anchor` it comes nearest to a ray. */
function meetAxis({ from, along }: Ray, anchor: Point, axis: Vec3): number {
  const apart = subtract(vectorOf(from), vectorOf(anchor));
  const slant = dot(axis, along);
  return (dot(apart, axis) - slant * dot(apart, along)) / (1 - slant * slant);
}

const onGrid = ({ state }: Desk, meters: number): number => (state.snapsToGrid ? roundTo(meters, GRID.meters) : meters);

/** A spot under the pointer as the snapping would have it. A door is drawn into a doorway. */
export function snapSpot(
  { desk, surfaces, space }: Pick<Grip, 'desk' | 'surfaces' | 'space'>,
  spot: Spot,
  archetypes: string[],
): Spot {
  const doorway = desk.state.snapsToGround && archetypes.join() === 'door' && surfaces.doorwayNear(spot);
  if (doorway || !desk.state.snapsToGrid) return doorway || spot;
  const { x, y, z, cell } = surfaces.positionOf(spot);
  return surfaces.restAt({ x: onGrid(desk, x), y: onGrid(desk, y), z }, cell, space);
}

/** The anchor keeps its place on the screen relative to the pointer, so that a thing does not jump when it is grabbed. */
function dragBody(grip: Grip, anchor: Position): Drag {
  const { desk, view, surfaces, space, things, start } = grip;
  const foot = view.project(anchor) ?? start;
  const archetypes = things.map(({ placement }) => placement.archetype);
  return ({ x, y }) => {
    const ray = surfaces.rayThrough({ x: x + foot.x - start.x, y: y + foot.y - start.y });
    if (desk.state.snapsToGround) {
      const under = surfaces.spotUnder(ray, space);
      const to = under && snapSpot(grip, under, archetypes);
      return to?.heading === undefined ? to && rearranged(surfaces, things, { to }) : [standing(things[0], to)];
    }
    const level = meetLevel(ray, anchor.z);
    return (
      level && rearranged(surfaces, things, { to: { ...anchor, x: onGrid(desk, level.x), y: onGrid(desk, level.y) } })
    );
  };
}

function dragArrow({ desk, surfaces, space, things, start }: Grip, anchor: Position, axis: keyof typeof AXES): Drag {
  const grabbed = meetAxis(surfaces.rayThrough(start), anchor, AXES[axis]);
  const { z: floor } = surfaces.positionOf(surfaces.restAt(anchor, anchor.cell, space));
  // One that has been lifted on purpose, or sunk, stays at its height.
  const rests = axis !== 'z' && Math.abs(floor - anchor.z) < (things.length > 1 ? GRID.meters : 0.05);
  return (pointer) => {
    const meters = meetAxis(surfaces.rayThrough(pointer), anchor, AXES[axis]) - grabbed;
    if (!(Math.abs(meters) < DRAG_METERS_MAX)) return undefined;
    const moved = { ...anchor, [axis]: onGrid(desk, anchor[axis] + meters) };
    if (rests && desk.state.snapsToGround)
      return rearranged(surfaces, things, { to: surfaces.restAt(moved, anchor.cell, space) });
    const by = subtract(vectorOf(moved), vectorOf(anchor));
    return things.map((thing) => {
      const { x, y, z, cell } = surfaces.positionOf(thing.placement.position);
      return standing(thing, surfaces.spotAt({ x: x + by[0], y: y + by[1], z: z + by[2] }, cell));
    });
  };
}

function dragRing({ desk, surfaces, things, start }: Grip, anchor: Position): Drag {
  function bearingOf(pointer: Pixel): number {
    const point = meetLevel(surfaces.rayThrough(pointer), anchor.z);
    return point ? headingOf(point.x - anchor.x, point.y - anchor.y) : NaN;
  }
  const grabbed = bearingOf(start);
  const heading = things.length === 1 ? (things[0].placement.position.heading ?? 0) : 0;
  // Seen from its own height the ring is a line, along which the pointer slides instead.
  const isEdgeOn = Math.abs(surfaces.rayThrough(start).along[2]) < EDGE_ON_SLOPE || Number.isNaN(grabbed);
  return (pointer) => {
    const turned = isEdgeOn ? start.x - pointer.x : bearingOf(pointer) - grabbed;
    const degrees = roundTo(heading + turned, desk.state.snapsToGrid ? GRID.degrees : 1) - heading;
    return Number.isNaN(degrees) ? undefined : rearranged(surfaces, things, { degrees });
  };
}

export function startDrag(grip: Grip, handle: Handle): Drag {
  const { surfaces, things, start } = grip;
  const anchor = anchorOf(surfaces, things);
  if (handle === 'body') return dragBody(grip, anchor);
  if (handle === 'turn') return dragRing(grip, anchor);
  if (handle !== 'scale') return dragArrow(grip, anchor, handle);
  return ({ x, y }) => rearranged(surfaces, things, { factor: 2 ** ((x - start.x + start.y - y) / DOUBLING_PIXELS) });
}
