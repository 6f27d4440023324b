import type { Vec3 } from '@portalspace/space';
import { repeat, steps } from '../maths.ts';
import { type Face, face, type Shape, sheet } from '../mesh/faces.ts';
import { boxOf, NORTH, sidesOf, SOUTH, UP, WALLS } from '../mesh/panels.ts';
import { beam, rectangle } from '../mesh/solids.ts';
import type { Finish } from '../paint/materials.ts';
import { flat } from '../paint/swatches.ts';

const RISER_METERS = 0.25;
const RAIL_METERS = 1;

export interface Flight {
  width: number;
  run: number;
  rise: number;
  treads: Finish;
  risers: Finish;
}

/**
 * Stairs that climb northwards from the origin. They are walked as a ramp, which is smoother than steps. Their western
 * side is closed, so that nobody gets wedged underneath, and the eastern one is meant for a wall.
 */
export function flight({ width, run, rise, treads, risers }: Flight): Shape {
  const count = Math.round(rise / RISER_METERS);
  const [west, east] = [-width / 2, width / 2];
  const stepFaces = repeat(count, (i): Face[] => {
    // Each step straddles the ramp, so that feet are never more than half a riser off.
    const [south, north] = [(i + 0.5) / count, Math.min(1, (i + 1.5) / count)].map((t) => t * run);
    const step = boxOf([west, south, (i * rise) / count], [east, north, ((i + 1) * rise) / count]);
    return [
      ...sidesOf(treads, step, [UP]),
      ...sidesOf(
        risers,
        step,
        WALLS.filter((wall) => wall !== NORTH),
      ),
    ];
  });
  const slope = rectangle(west, 0, east, run, 0).map(([x, y]): Vec3 => [x, y, (y * rise) / run]);
  const sideAt = (x: number): Face[] =>
    sheet(risers, [
      [x, 0, 0],
      [x, run, rise],
      [x, run, 0],
    ]);
  const underside = face(risers, slope.map(([x, y, z]): Vec3 => [x, y, Math.max(0, z - RISER_METERS)]).toReversed());
  return {
    faces: [...stepFaces.flat(), ...sideAt(west - 0.01), underside],
    // Flush with the ramp: even a centimetre's lip would stop a body that steps on from the side.
    solid: [...sheet(treads, slope), ...sideAt(west)],
  };
}

/** Closes the tall end of a flight. */
export function backOf({ width, run, rise, risers }: Flight): Shape {
  const faces = sidesOf(risers, boxOf([-width / 2, run, 0], [width / 2, run, rise]), [NORTH, SOUTH]);
  return { faces, solid: faces };
}

/** A wooden railing between two points of a floor. */
export function railing(from: Vec3, to: Vec3): Shape {
  const raised = ([x, y, z]: Vec3, by: number): Vec3 => [x, y, z + by];
  const length = Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]);
  const balusters = steps(0, length, 0.55).flatMap((along) => {
    const foot = from.map((value, axis) => value + ((to[axis] - value) * along) / length) as Vec3;
    return beam(flat.oak, foot, raised(foot, RAIL_METERS), along % length === 0 ? 0.13 : 0.06).slice(1, -1);
  });
  return {
    faces: [...balusters, ...beam(flat.walnut, raised(from, RAIL_METERS), raised(to, RAIL_METERS), 0.15, 0.09)],
    solid: beam(flat.oak, raised(from, RAIL_METERS / 2), raised(to, RAIL_METERS / 2), 0.12, RAIL_METERS),
  };
}
