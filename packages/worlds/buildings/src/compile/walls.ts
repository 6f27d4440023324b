// The outer walls of a plan.
import { type Dress, facade, type Hole } from '@portalspace/kit/houses/facade';
import { type Box, combine, drawn, type Face, moved, movedShape, type Shape, solid } from '@portalspace/kit/mesh/faces';
import { DOWN, extentOf, middleOf, panel, quad, sideOf, sidesOf, spanning, WALLS } from '@portalspace/kit/mesh/panels';
import { named, OPENING, plain } from '@portalspace/kit/paint/materials';
import { doorLantern } from '@portalspace/kit/props/lamps';
import type { Placed } from '@portalspace/kit/rooms/room';
import {
  type BuildingPlan,
  type Cell,
  cutIntoRectangles,
  type Edge,
  PLAN_DEFAULTS,
  type PlanGrid,
  rgbOfColor,
  step,
  styleOf,
} from '@portalspace/plans';
import { applyTransform, rotationOfHeading, type Vec3 } from '@portalspace/space';
import { above, boxOfArea, boxOfCells, outlineOf, runsAlong, SIDES } from './boxes.ts';
import { doorsteps, shopfront, stoneFacade } from './masonry.ts';

/** The walls go on this far below the ground floor, for ground that falls away. */
const PLINTH_METERS = 3;

/** A straight stretch of one storey's outer wall. */
export interface OuterWall {
  storey: number;
  side: number;
  box: Box;
  /** The middle of its foot. */
  origin: Vec3;
  holes: (Hole & { edge: Edge; outline: Box })[];
}

export function outerWallsOf(plan: BuildingPlan, grid: PlanGrid): OuterWall[] {
  function wallOf(cells: Cell[], side: number): OuterWall {
    const [{ storey }, wall] = [cells[0], WALLS[side]];
    const box = sideOf(boxOfCells(grid, cells), wall);
    const [across, eastwards] = [1 - wall.axis, wall.axis === 1 ? wall.sign : -wall.sign];
    const holes = cells.flatMap((cell) => {
      const outline = outlineOf(grid, cell, side, styleOf(plan, storey).trim);
      if (!outline) return [];
      const x = eastwards * (middleOf(outline, across) - middleOf(box, across));
      const [bottom, top] = [outline.min[2] - box.min[2], outline.max[2] - box.min[2]];
      return [{ x, width: extentOf(outline, across), bottom, top, edge: grid.edgeOf(cell, side), outline }];
    });
    return { storey, side, box, origin: [middleOf(box, 0), middleOf(box, 1), box.min[2]], holes };
  }
  return plan.storeys.flatMap((_, storey) =>
    SIDES.flatMap((side) => {
      const isOuter = (cell: Cell): true | undefined =>
        (grid.isFloor(cell) && !grid.isFloor(step(cell, side))) || undefined;
      return runsAlong(grid.cellsOn(storey), side, isOuter).map(([, cells]) => wallOf(cells, side));
    }),
  );
}

const doorsIn = ({ holes }: OuterWall): OuterWall['holes'] => holes.filter(({ edge }) => edge === 'door');

/** With holes to see through, which are filled from afar, and to walk through. */
export function shapeOfWall(plan: BuildingPlan, wall: OuterWall): Shape {
  const { storey, side, box, origin, holes } = wall;
  const [finish, facing] = [named(styleOf(plan, storey).walls), WALLS[side]];
  const [all, doors] = [holes, doorsIn(wall)].map((some) => some.map(({ outline }) => outline));
  const own = {
    faces: [...panel(finish, box, facing, all), ...all.map((outline) => quad(OPENING, outline, facing))],
    solid: panel(finish, box, facing, doors),
  };
  if (storey > 0) return own;
  const plinth = solid([quad(named('fieldstone'), spanning(box, 2, -PLINTH_METERS, 0), facing)]);
  return combine([own, plinth, ...doorsIn(wall).map((door) => movedShape(doorsteps(door), origin, 90 * side))]);
}

/** Under each floor that has none below it. */
export function undersidesOf(grid: PlanGrid): Shape {
  const areas = Array.from({ length: grid.storeys }, (_, storey) =>
    cutIntoRectangles(grid.cellsOn(storey).filter((cell) => grid.isFloor(cell) && !grid.isFloor(above(cell, -1)))),
  ).flat();
  return combine(
    areas.map((area) => {
      const box = boxOfArea(grid, area);
      const faces = sidesOf(named('dark-planks'), area.storey > 0 ? box : spanning(box, 2, -PLINTH_METERS), [DOWN]);
      return area.storey > 0 ? solid(faces) : drawn(faces);
    }),
  );
}

export function lanternsOf(wall: OuterWall): Placed[] {
  const frame = { origin: wall.origin, rotation: rotationOfHeading(90 * wall.side) };
  return doorsIn(wall).map(({ x, width }) => ({
    prop: doorLantern,
    at: applyTransform(frame, [x - width / 2 - 0.3, 0, 1.95]),
    heading: 90 * wall.side,
  }));
}

/** Its timbers or stonework, frames, shutters and flowers. */
export function dressWall(plan: BuildingPlan, wall: OuterWall, all: OuterWall[]): Face[] {
  const { storey, side, box, origin, holes } = wall;
  const { trim } = styleOf(plan, storey);
  const accent = plain(rgbOfColor(plan.accent ?? PLAN_DEFAULTS.accent));
  const isFront = all.some((other) => other.storey === 0 && other.side === side && doorsIn(other).length > 0);
  const hasStoreyAbove = all.some((other) => other.storey === storey + 1 && other.side === side);
  const dress: Dress = {
    isTimbered: trim === 'timber',
    hasFlowers: isFront && plan.flowers === true,
    shutters: plan.shutters === undefined ? undefined : plain(rgbOfColor(plan.shutters)),
    canopy: hasStoreyAbove && plan.roof !== 'flat' ? named(plan.roofing ?? PLAN_DEFAULTS.roofing) : undefined,
    sign: plan.sign && storey === 0 ? accent : undefined,
    bare: holes.filter(({ edge }) => edge === 'shopfront'),
  };
  const length = extentOf(box, 1 - WALLS[side].axis);
  const plainHoles = holes.filter(({ edge }) => edge !== 'shopfront');
  const faces = [
    ...(trim === 'stone' ? stoneFacade : facade)(dress, storey, length, plainHoles),
    ...dress.bare!.flatMap((hole) => shopfront(hole, accent)),
  ];
  return moved(faces, origin, 90 * side);
}
