// A plan that stands somewhere.
import type { BuildingPlan } from '@portalspace/sdk';
import {
  applyTransform,
  cellOf,
  chunkAt,
  type Pad,
  type Position,
  rotationOfHeading,
  type Vec3,
} from '@portalspace/space';
import { type Cell, PLAN_CELL_METERS, PlanGrid } from './grid.ts';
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
/** The cells below this are left to the world's own rooms. */
const FIRST_SLOT_CELL = 0x8000;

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

/** What the chunks around a building are given. Without `levels`, the ground stays as it is. */
export const worksOfBuilding = (site: BuildingSite & { slot: number }, levels: boolean): (BuildingWork | Pad)[] => {
  const { plan, x, y, z, heading, slot } = site;
  return [{ kind: 'building', plan, x, y, z, heading, slot }, ...(levels ? [footprintOf(site)] : [])];
};

/** Model keys from this one up are those of buildings from plans, in every type of world. */
export const FIRST_BUILDING_KEY = 0x10_0000_0000_0000;
