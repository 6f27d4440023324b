// A plan that stands somewhere.
import type { BuildingPlan } from '@portalspace/sdk';
import {
  applyTransform,
  cellOf,
  chunkAt,
  type ChunkKey,
  FIRST_SLOT_CELL,
  inverseRotation,
  outdoorCellAt,
  type Place,
  rotate,
  subtract,
  type Work,
  type Pad,
  type Position,
  rotationOfHeading,
  type Vec3,
} from '@portalspace/space';
import { type Cell, PLAN_CELL_METERS, PlanGrid, STOREY_METERS } from './grid.ts';
import { PLAN_LIMITS } from './check-plan.ts';
import { holds, roomsOfGrid } from './rectangles.ts';

/** It belongs to the chunk that holds its middle. */
export interface BuildingSite {
  plan: BuildingPlan;
  /** The middle of its grid, at the height of its ground floor. */
  x: number;
  y: number;
  z: number;
  /** Where the top of its plan points. */
  heading: number;
  /** Fixes the cells of its rooms, which saves hold. Sites without one are numbered in order. */
  slot?: number;
}

/** As builders' edits hold it. */
export interface SavedBuilding {
  /** The middle of its plan, and its ground floor. The server fills in a `z` that is left out. */
  position: { x: number; y: number; z?: number; heading?: number };
  /** With `false`, the ground under it keeps its shape. */
  levels?: boolean;
  /** Numbers its rooms. The server chooses it. */
  slot?: number;
  /** In dats: the vertices that were moved to level it, each with the step of height that it had. The server keeps it. */
  moved?: [east: number, north: number, step: number][];
  plan: BuildingPlan;
}

export function siteOfSaved({ plan, position, slot = 0 }: SavedBuilding): BuildingSite & { slot: number } {
  const { x, y, z = 0, heading = 0 } = position;
  return { plan, x, y, z, heading, slot };
}

export interface BuildingWork extends BuildingSite {
  kind: 'building';
  slot: number;
}

/** A floor lies this far above the ground, or the two would flicker. */
export const FLOOR_LIFT_METERS = 0.05;

/** In a chunk, for builders and again for plugins. */
export const SLOTS_MAX = 100;
const FIRST_SLOTS = { builder: 0, plugin: 128 };
export type SlotOwner = keyof typeof FIRST_SLOTS;

/** Nothing if the chunk is full. */
export function freeSlot(owner: SlotOwner, taken: number[]): number | undefined {
  return Array.from({ length: SLOTS_MAX }, (_, at) => FIRST_SLOTS[owner] + at).find((slot) => !taken.includes(slot));
}

export const roomCellOf = ({ x, y, slot }: { x: number; y: number; slot: number }, room: number): number =>
  cellOf(chunkAt(x, y), FIRST_SLOT_CELL + slot * PLAN_LIMITS.rooms + room);

const inWorld = ({ x, y, z, heading }: BuildingSite, point: Vec3): Vec3 =>
  applyTransform({ origin: [x, y, z], rotation: rotationOfHeading(heading) }, point);

/** The middle of a cell's floor. Nothing if the plan has no floor there. */
export function placeInSite(site: BuildingSite & { slot: number }, cell: Cell): Position | undefined {
  const grid = new PlanGrid(site.plan);
  const room = roomsOfGrid(grid).findIndex((area) => holds(area, cell));
  const [x, y, z] = inWorld(site, grid.middleOf(cell));
  return room < 0 ? undefined : { x, y, z, cell: roomCellOf(site, room) };
}

/** The rectangle around its ground floor, at the height of the ground under that. */
export function footprintOf(site: BuildingSite): Pad {
  const grid = new PlanGrid(site.plan);
  const middles = grid.cellsOn(0).flatMap((cell) => (grid.isFloor(cell) ? [grid.middleOf(cell)] : []));
  const [[west, east], [south, north]] = [0, 1].map((axis) => {
    const values = middles.map((middle) => middle[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const [x, y, z] = inWorld(site, [(west + east) / 2, (south + north) / 2, -FLOOR_LIFT_METERS]);
  const [width, depth] = [east - west + PLAN_CELL_METERS, north - south + PLAN_CELL_METERS];
  return { kind: 'pad', x, y, z, heading: site.heading, width, depth };
}

/** What a chunk that a building reaches is given. Without `levels`, the ground keeps its shape. */
export function worksOfBuilding(chunk: ChunkKey, site: BuildingSite & { slot: number }, levels: boolean): Work[] {
  const { plan, x, y, z, heading, slot } = site;
  const own: BuildingWork[] = chunkAt(x, y) === chunk ? [{ kind: 'building', plan, x, y, z, heading, slot }] : [];
  return [...own, { ...footprintOf(site), kind: levels ? 'pad' : 'clearing' }];
}

/**
 * Where a place in a building's rooms is once the building has moved, changed or gone. If its floor has gone, it is on
 * the ground outdoors. Nothing for a place that is not in those rooms.
 */
export function moveWithSite(
  place: Place & { cell: number },
  from: BuildingSite & { slot: number },
  to: (BuildingSite & { slot: number }) | undefined,
): (Place & { cell: number }) | undefined {
  const { x, y, z = from.z, cell, heading } = place;
  if (cell < roomCellOf(from, 0) || cell >= roomCellOf(from, PLAN_LIMITS.rooms)) return undefined;
  const outdoors = { x, y, cell: outdoorCellAt(x, y), heading };
  if (!to) return outdoors;
  const [{ columns, rows }, earlier] = [new PlanGrid(to.plan), new PlanGrid(from.plan)];
  // A plan that grows on one side has a new middle, though none of it has moved.
  const frame = columns === earlier.columns && rows === earlier.rows ? from : { ...from, x: to.x, y: to.y };
  const local = rotate(
    inverseRotation(rotationOfHeading(frame.heading)),
    subtract([x, y, z], [frame.x, frame.y, frame.z]),
  );
  const found = placeInSite(to, {
    storey: Math.floor((local[2] + FLOOR_LIFT_METERS) / STOREY_METERS),
    column: Math.floor(local[0] / PLAN_CELL_METERS + columns / 2),
    row: Math.floor(rows / 2 - local[1] / PLAN_CELL_METERS),
  });
  if (!found) return outdoors;
  if ((['x', 'y', 'z', 'heading'] as const).every((key) => frame[key] === to[key]))
    return { ...place, cell: found.cell };
  const [east, north, up] = inWorld(to, local);
  return { x: east, y: north, z: up, cell: found.cell, heading: ((heading ?? 0) + to.heading - from.heading) % 360 };
}
