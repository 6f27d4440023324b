// A roof over every cell that has nothing above it.
import { chimney, PITCH, roof as gableRoof, type RoofPlan, VERGE_METERS } from '@portalspace/kit/houses/roof';
import { type Box, combine, drawn, face, movedShape, type Shape, solid, stretched } from '@portalspace/kit/mesh/faces';
import {
  DOWN,
  edgeOf,
  extentOf,
  grown,
  middleOf,
  quad,
  sideOf,
  sidesOf,
  spanning,
  UP,
  WALLS,
} from '@portalspace/kit/mesh/panels';
import { beam, loft, rectangle } from '@portalspace/kit/mesh/solids';
import { named } from '@portalspace/kit/paint/materials';
import { flat } from '@portalspace/kit/paint/swatches';
import {
  type BuildingPlan,
  type Cell,
  cellsOf,
  cutIntoRectangles,
  holds,
  PLAN_DEFAULTS,
  type PlanGrid,
  type Rectangle,
  step,
  styleOf,
} from '@portalspace/plans';
import { cosDegrees, sinDegrees, type Vec3 } from '@portalspace/space';
import { above, boxOfArea, boxOfCells, runsAlong, SIDES } from './boxes.ts';
import { DRESSED_STONE } from './masonry.ts';

/** A wider roof is made less steep. */
const RISE_METERS_MAX = 6;
const HIP = { eaves: 0.6, thickness: 0.2 };
const PARAPET = { height: 0.9, thickness: 0.25 };

/** The top of the walls that one roof stands on. */
interface Bed {
  top: Box;
  /** Along which its ridge runs. */
  axis: number;
  /** Its end meets a higher wall, or runs into a larger roof. */
  isJoined: boolean;
}

const rimOf = (area: Rectangle, side: number): Cell[] => cellsOf(area).filter((cell) => !holds(area, step(cell, side)));

/** `earlier` are the larger roofs of its storey. */
function bedOf(plan: BuildingPlan, grid: PlanGrid, area: Rectangle, earlier: [Rectangle, Bed][]): Bed {
  const top = sideOf(boxOfArea(grid, area), UP);
  for (const side of SIDES) {
    const [wall, beyond] = [WALLS[side], rimOf(area, side).map((cell) => step(cell, side))];
    const far = edgeOf(top, WALLS[(side + 2) % 4]);
    const reaching = (end: number): Bed => ({
      top: spanning(top, wall.axis, far, end),
      axis: wall.axis,
      isJoined: true,
    });
    // Its verge must end within the higher wall, and not in the room behind that.
    if (beyond.some((cell) => grid.isFloor(above(cell))))
      return reaching(edgeOf(top, wall) - wall.sign * (VERGE_METERS - 0.2));
    const larger = earlier.find(
      ([other, { axis }]) => axis !== wall.axis && beyond.every((cell) => holds(other, cell)),
    );
    if (larger) return reaching(middleOf(larger[1].top, wall.axis));
  }
  const isMain = area.storey === grid.storeys - 1 && earlier.length === 0;
  const chosen = isMain && plan.roof !== 'hip' ? plan.ridge : undefined;
  return { top, axis: chosen ? Number(chosen === 'north') : Number(area.rows > area.columns), isJoined: false };
}

const ROOF_STYLES: Partial<Record<string, RoofPlan['roofing']>> = { thatch: 'thatch', slate: 'slate', shakes: 'slate' };

/** From wall tops at z = 0, with its ridge from west to east. */
function hipRoof(roofing: string, length: number, span: number, slope: number): Shape {
  const [x, y, cover] = [length / 2 + HIP.eaves, span / 2 + HIP.eaves, named(roofing)];
  const [under, eaves] = [-0.08, HIP.thickness - 0.08].map((z) => rectangle(-x, -y, x, y, z));
  const peak = eaves[0][2] + slope * Math.min(x, y);
  const ridge = eaves.map(([east, north]): Vec3 => [
    Math.sign(east) * Math.max(0, x - y),
    Math.sign(north) * Math.max(0, y - x),
    peak,
  ]);
  const isApart = (a: Vec3, b: Vec3): boolean => a[0] !== b[0] || a[1] !== b[1];
  const slopes = eaves.map((corner, i) => {
    const next = (i + 1) % 4;
    return face(cover, [corner, eaves[next], ridge[next], ...(isApart(ridge[i], ridge[next]) ? [ridge[i]] : [])]);
  });
  const capping = ROOF_STYLES[roofing] === 'thatch' ? flat.pine : ROOF_STYLES[roofing] ? flat.navy : flat.clay;
  const hips = [...eaves.map((corner, i) => [corner, ridge[i]]), [ridge[0], ridge[2]]].filter(([a, b]) =>
    isApart(a, b),
  );
  const body = [...slopes, ...loft(flat.linen, under, eaves), face(flat.oak, under.toReversed())];
  return { faces: [...body, ...hips.flatMap(([from, to]) => beam(capping, from, to, 0.24, 0.14))], solid: body };
}

function pitchedRoof(plan: BuildingPlan, storey: number, { top, axis, isJoined }: Bed, isMain: boolean): Shape {
  const { roofing = PLAN_DEFAULTS.roofing, pitch = PLAN_DEFAULTS.pitch } = plan;
  const { walls, trim } = styleOf(plan, storey);
  const [length, span] = [extentOf(top, axis), extentOf(top, 1 - axis)];
  const slope = Math.min(sinDegrees(pitch) / cosDegrees(pitch), (2 * RISE_METERS_MAX) / span);
  const gabled = (size: { length: number; span: number }): Shape => {
    const style = { roofing: ROOF_STYLES[roofing] ?? 'tile', gables: named(walls), isBare: trim !== 'timber' };
    const shape = gableRoof({ ...size, ...style, cover: { material: named(roofing).material, meters: 1 } });
    const squashed = [shape.faces, shape.solid].map((faces) => stretched(faces, [1, 1, slope / PITCH]));
    return { faces: squashed[0], solid: squashed[1] };
  };
  const isHipped = plan.roof === 'hip' && !isJoined;
  const hasDormers = isMain && !isHipped && slope > 0.75 && span >= 7.5 && length >= 10;
  // They face the top of the plan, or its east.
  const dormers = (hasDormers ? (length > 12 ? [-length / 4, length / 4] : [0]) : []).map((x) =>
    movedShape(drawn(gabled({ length: span / 2 - 0.5, span: 3.6 }).faces), [x, span / 4 + 0.25, 0.01], 90),
  );
  const stack = isHipped ? Math.max(0, length - span) / 2 : Math.max(0, length / 2 - 1.6);
  const parts = [
    isHipped ? hipRoof(roofing, length, span, slope) : gabled({ length, span }),
    ...dormers,
    drawn(isMain && plan.chimney ? chimney(stack, -span / 8, (slope * span) / 2 + 1) : []),
  ];
  return movedShape(combine(parts), [middleOf(top, 0), middleOf(top, 1), top.min[2]], 90 * axis);
}

/** A terrace, with a parapet wherever it ends in the air. */
function flatRoof(plan: BuildingPlan, grid: PlanGrid, cells: Cell[]): Shape {
  const walls = named(styleOf(plan, cells[0].storey).walls);
  const decks = cutIntoRectangles(cells).map((area) =>
    quad(named(plan.roofing ?? 'flagstones'), sideOf(boxOfArea(grid, area), UP), UP),
  );
  const parapets = SIDES.flatMap((side) =>
    runsAlong(cells, side, (cell) => !grid.isFloor(step(cell, side)) || undefined).map(([, run]): Shape => {
      const [wall, top] = [WALLS[side], sideOf(boxOfCells(grid, run), UP)];
      const [edge, z] = [edgeOf(top, wall), top.min[2] + PARAPET.height];
      const body = spanning(spanning(top, wall.axis, edge, edge - wall.sign * PARAPET.thickness), 2, top.min[2], z);
      // Copings overlap at the corners, so those along one axis are a little higher.
      const coping = grown(spanning(body, 2, z, z + 0.12 + 0.004 * wall.axis), [0.1, 0.1, 0]);
      const faces = [...sidesOf(walls, body, WALLS), ...sidesOf(DRESSED_STONE, coping, [...WALLS, UP, DOWN])];
      return { faces, solid: sidesOf(walls, body) };
    }),
  );
  return combine([solid(decks), ...parapets]);
}

export function roofsOf(plan: BuildingPlan, grid: PlanGrid): Shape {
  const shapes = plan.storeys.flatMap((_, storey) => {
    const cells = grid.cellsOn(storey).filter((cell) => grid.isFloor(cell) && !grid.isFloor(above(cell)));
    if (cells.length === 0) return [];
    if (plan.roof === 'flat') return [flatRoof(plan, grid, cells)];
    const beds: [Rectangle, Bed][] = [];
    for (const area of cutIntoRectangles(cells)) beds.push([area, bedOf(plan, grid, area, beds)]);
    return beds.map(([, bed], index) => pitchedRoof(plan, storey, bed, index === 0 && storey === grid.storeys - 1));
  });
  return combine(shapes);
}
