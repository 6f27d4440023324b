import { type Box, combine, drawn, type Face, type Shape } from '../mesh/faces.ts';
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

function shapeOfSide(room: Room, side: Facing): Shape {
  const gaps = room.gaps.filter((gap) => gap.side === side);
  const ways = gaps.filter(({ isWindow }) => !isWindow);
  const surface = (holes: Gap[], stepMax?: number): Face[] => {
    const outlines: Box[] = holes.map(({ outline }) => outline);
    return panel(finishOf(room, side), sideOf(insideOf(room), side), opposite(side), outlines, stepMax);
  };
  return {
    faces: [...surface(gaps, LIGHT_STEP_METERS), ...gaps.flatMap((gap) => revealOf(room, gap))],
    solid: [...surface(ways), ...ways.flatMap((gap) => revealOf(room, gap))],
  };
}

/** The first faces fill its gaps, in order, and look into the room. */
export function shapeOfRoom(room: Room): Shape {
  const openings = room.gaps.map(({ side, outline }) => quad(OPENING, outline, opposite(side)));
  return combine([
    drawn(openings),
    ...FACINGS.map((side) => shapeOfSide(room, side)),
    ...room.fittings,
    drawn(cornerShade(room)),
  ]);
}
