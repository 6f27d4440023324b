// Lamplight casts no shadows, so the shade in corners and under furniture is painted on, as dark and clear film.
import { clamp } from '@portalspace/space';
import { length2 } from '../maths.ts';
import type { Box, Face } from '../mesh/faces.ts';
import { edgeOf, type Facing, FACINGS, grown, opposite, panel, sideOf, spanning, UP } from '../mesh/panels.ts';
import { type Canvas, paint } from '../paint/canvas.ts';
import type { Finish, Material } from '../paint/materials.ts';
import { insideOf, type Room } from './room.ts';

const SIZE = 32;
const DARKEST = 0.45;
const CORNER_METERS = 0.8;
const POOL_METERS = 0.55;
/** Corner shade lies under a rug, and a pool lies over it. */
const [CORNER_LIFT_METERS, POOL_LIFT_METERS] = [0.01, 0.026];

function paintShade(): Canvas {
  const nearness = (x: number, y: number): number =>
    Math.max(0, 1 - length2(2 * x + 1 - SIZE, 2 * y + 1 - SIZE) / (SIZE - 2));
  return paint(
    SIZE,
    () => 0x140c10,
    (x, y) => DARKEST * nearness(x, y) * nearness(x, y),
  );
}

const SHADE: Material = { paint: paintShade, alpha: 'blend' };

/** Darkest within a box, and gone at `meters` from it along either of two axes. */
function fadingFrom({ min, max }: Box, meters: number, u: number, v: number): Finish {
  return {
    material: SHADE,
    uvAt(position) {
      const along = (axis: number): number =>
        0.5 + (position[axis] - clamp(position[axis], min[axis], max[axis])) / (2 * meters);
      return [along(u), along(v)];
    },
  };
}

/** On one side of a room, along its edge with another. It breaks off at any opening in either. */
function shadeAlong(room: Room, side: Facing, other: Facing): Face[] {
  const inside = insideOf(room);
  const edge = edgeOf(inside, other);
  const film = spanning(inside, side.axis, edgeOf(inside, side) - side.sign * CORNER_LIFT_METERS);
  const strip = spanning(film, other.axis, edge, edge - other.sign * CORNER_METERS);
  const holes = room.gaps.flatMap(({ side: where, outline }) => {
    if (where === side) return [outline];
    const meets = where === other && side.sign * (edgeOf(outline, side) - edgeOf(inside, side)) > -0.01;
    return meets ? [spanning(outline, other.axis, strip.min[other.axis], strip.max[other.axis])] : [];
  });
  const finish = fadingFrom(sideOf(inside, other), CORNER_METERS, other.axis, 3 - side.axis - other.axis);
  return panel(finish, strip, opposite(side), holes);
}

export const cornerShade = (room: Room): Face[] =>
  FACINGS.flatMap((side) =>
    FACINGS.filter(({ axis }) => axis !== side.axis).flatMap((other) => shadeAlong(room, side, other)),
  );

/** On the floor, under and around what stands there. */
export function poolOfShade(room: Room, footprint: Box): Face[] {
  const inside = insideOf(room);
  const floor = spanning(footprint, 2, inside.min[2] + POOL_LIFT_METERS);
  const core = grown(floor, [-0.15, -0.15, 0]);
  const outer = grown(core, [POOL_METERS, POOL_METERS, 0]);
  for (const axis of [0, 1]) {
    outer.min[axis] = Math.max(outer.min[axis], inside.min[axis]);
    outer.max[axis] = Math.min(outer.max[axis], inside.max[axis]);
  }
  const finish = fadingFrom(core, POOL_METERS, 0, 1);
  return [...panel(finish, outer, UP, [core]), ...panel(finish, core, UP, [])];
}
