import type { Face, Shape } from '../mesh/faces.ts';
import { DOWN, edgeOf, type Facing, FACINGS, opposite, panel, quad, sideOf, spanning, UP } from '../mesh/panels.ts';
import { type Finish, OPENING } from '../paint/materials.ts';
import { type Gap, insideOf, type Room } from './room.ts';
import { cornerShade } from './shade.ts';

/** Lamplight is worked out at vertices, so walls need one about this often. */
const LIGHT_STEP_METERS = 1.5;

const finishOf = ({ lining }: Room, side: Facing): Finish =>
  side === DOWN ? lining.floor : side === UP ? lining.ceiling : lining.walls;

/** The sides of an opening, through the thickness of the wall. */
function revealOf(room: Room, { side, outline }: Gap): Face[] {
  if (side === DOWN) return [];
  const depth = spanning(outline, side.axis, edgeOf(insideOf(room), side), edgeOf(room.volume, side));
  const isThreshold = (facing: Facing): boolean => facing === DOWN && outline.min[2] === room.volume.min[2];
  return FACINGS.filter(({ axis }) => axis !== side.axis).map((facing) =>
    quad(isThreshold(facing) ? room.lining.floor : room.lining.reveals, sideOf(depth, facing), opposite(facing)),
  );
}

/** One side of a room, with holes for those of `gaps` that are in it. */
function sideWith(room: Room, side: Facing, gaps: Gap[], stepMax?: number): Face[] {
  const own = gaps.filter((gap) => gap.side === side);
  const outlines = own.map(({ outline }) => outline);
  return [
    ...panel(finishOf(room, side), sideOf(insideOf(room), side), opposite(side), outlines, stepMax),
    ...own.flatMap((gap) => revealOf(room, gap)),
  ];
}

/** What is walked into, which is much quicker to make than what is drawn. */
export function solidOfRoom(room: Room): Face[] {
  const ways = room.gaps.filter(({ isWindow }) => !isWindow);
  return [...FACINGS.flatMap((side) => sideWith(room, side, ways)), ...room.fittings.flatMap(({ solid }) => solid)];
}

/** The first faces fill its gaps, in order, and look into the room. */
export function shapeOfRoom(room: Room): Shape {
  const faces = [
    ...room.gaps.map(({ side, outline }) => quad(OPENING, outline, opposite(side))),
    ...FACINGS.flatMap((side) => sideWith(room, side, room.gaps, LIGHT_STEP_METERS)),
    ...room.fittings.flatMap((fitting) => fitting.faces),
    ...cornerShade(room),
  ];
  return { faces, solid: solidOfRoom(room) };
}
