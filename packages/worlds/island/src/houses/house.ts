import { STOREY_METERS } from '@portalspace/plans';
import type { Vec3 } from '@portalspace/space';
import { type Box, combine, drawn, type Face, moved, movedShape, type Shape } from '@portalspace/kit/mesh/faces';
import {
  DOWN,
  edgeOf,
  extentOf,
  type Facing,
  headingOfWall,
  middleOf,
  NORTH,
  panel,
  sideOf,
  sidesOf,
  spanning,
  WALLS,
} from '@portalspace/kit/mesh/panels';
import { block, faceted, lathe, profile } from '@portalspace/kit/mesh/solids';
import { ASHLAR, PLASTER, ROOFING } from '@portalspace/kit/paint/finishes';
import type { Finish } from '@portalspace/kit/paint/materials';
import { flat } from '@portalspace/kit/paint/swatches';
import { doorLantern } from '@portalspace/kit/props/lamps';
import { fourCorners } from '@portalspace/kit/props/parts';
import type { Structure } from '../rooms/cells.ts';
import type { Gap, Room } from '@portalspace/kit/rooms/room';
import { facade, type Hole } from '@portalspace/kit/houses/facade';
import { roomsOf, storeyBox } from './interior.ts';
import type { HousePlan } from './plan.ts';
import { chimney, PITCH, roof } from '@portalspace/kit/houses/roof';

/** The openings to the outdoors in one outer wall. */
const outletsIn = (rooms: Room[], box: Box, wall: Facing): Gap[] =>
  rooms
    .filter(({ volume }) => volume.min[2] === box.min[2])
    .flatMap(({ gaps }) => gaps.filter(({ to, side }) => !to && side === wall));

/** Four outer walls, with holes to see through for every outlet and to walk through for the doors. */
export function outerWalls(finish: Finish, box: Box, rooms: Room[]): Shape {
  const wallsWith = (isHole: (gap: Gap) => boolean): Face[] =>
    WALLS.flatMap((wall) => {
      const holes = outletsIn(rooms, box, wall).filter(isHole);
      return panel(
        finish,
        sideOf(box, wall),
        wall,
        holes.map(({ outline }) => outline),
      );
    });
  return { faces: wallsWith(() => true), solid: wallsWith(({ isWindow }) => !isWindow) };
}

function dressWall(plan: HousePlan, level: number, rooms: Room[], wall: Facing): Face[] {
  const box = storeyBox(plan, level);
  const across = 1 - wall.axis;
  const eastwards = wall.axis === 1 ? wall.sign : -wall.sign;
  const holes = outletsIn(rooms, box, wall).map(({ outline }): Hole => ({
    x: eastwards * (middleOf(outline, across) - middleOf(box, across)),
    width: extentOf(outline, across),
    bottom: outline.min[2] - box.min[2],
    top: outline.max[2] - box.min[2],
  }));
  const origin = [middleOf(box, 0), middleOf(box, 1), box.min[2]].with(wall.axis, edgeOf(box, wall)) as Vec3;
  const dress = {
    isTimbered: Object.values(PLASTER).includes(plan.walls[level]),
    hasFlowers: wall === NORTH,
    shutters: flat[plan.shutters],
    canopy: plan.storeys.length > 1 ? ROOFING[plan.roofing] : undefined,
    sign: plan.sign && flat[plan.sign],
  };
  return moved(facade(dress, level, extentOf(box, across), holes), origin, headingOfWall(wall));
}

function storey(plan: HousePlan, level: number, rooms: Room[]): Shape {
  const box = storeyBox(plan, level);
  const overhang = level === 1 ? sidesOf(flat.walnut, spanning(box, 1, plan.depth / 2, box.max[1]), [DOWN]) : [];
  const dressing = WALLS.flatMap((wall) => dressWall(plan, level, rooms, wall));
  return combine([outerWalls(plan.walls[level], box, rooms), { faces: [...overhang, ...dressing], solid: overhang }]);
}

const belfry = (y: number, z: number): Face[] => [
  ...block(ASHLAR, [0, y, 0.1], [2.8, 2.8, z + 1.2]),
  ...fourCorners((east, north) => block(ASHLAR, [1.15 * east, y + 1.15 * north, z + 1.3], [0.5, 0.5, 2])),
  ...lathe(flat.gold, [0, y, z + 1.9], profile(0, 0.1, 0.62, 0, 0.42, 0.35, 0.33, 0.9, 0, 1.1)),
  ...faceted(ROOFING.slate, [0, y, z + 3.3], profile(0, 0, 2.6, 0, 1.4, 1.3, 0, 7), 4),
  ...lathe(flat.gold, [0, y, z + 10.1], profile(0, 0, 0.22, 0.25, 0.04, 0.5, 0, 1.3), 6),
];

/** With its wall tops at z = 0, centred on the origin. */
function roofscape(plan: HousePlan, depth: number): Shape {
  const { width, roofing, gabled } = plan;
  const style = { roofing, cover: { ...ROOFING[roofing], meters: 3 }, gables: plan.walls[plan.walls.length - 1] };
  const [length, span] = gabled ? [depth, width] : [width, depth];
  const rise = (PITCH * span) / 2;
  const main = combine([
    roof({ length, span, ...style }),
    drawn(plan.belfry ? [] : chimney(length / 2 - 1.6, -1, rise + 1)),
  ]);
  const dormer = (x: number): Shape =>
    movedShape(drawn(roof({ length: depth / 2 - 0.5, span: 3.6, ...style }).faces), [x, depth / 4 + 0.25, 0.01], 90);
  const dormers = gabled ? [] : (width > 12 ? [-width / 4, width / 4] : [0]).map(dormer);
  return combine([
    movedShape(main, [0, 0, 0], gabled ? 90 : 0),
    ...dormers,
    drawn(plan.belfry ? belfry(depth / 2 - 2, rise) : []),
  ]);
}

/** `seed` decides where the furniture goes. */
export function buildHouse(plan: HousePlan, seed: number): Structure {
  const rooms = roomsOf(plan, seed);
  const top = storeyBox(plan, plan.storeys.length - 1);
  const shell = combine([
    ...plan.storeys.map((_, level) => storey(plan, level, rooms)),
    movedShape(roofscape(plan, extentOf(top, 1)), [0, middleOf(top, 1), plan.storeys.length * STOREY_METERS]),
  ]);
  const doors = outletsIn(rooms, storeyBox(plan, 0), NORTH).filter(({ isWindow }) => !isWindow);
  const objects = doors.map(({ outline: { min } }) => ({
    prop: doorLantern,
    at: [min[0] - 0.4, min[1], 1.95] as Vec3,
  }));
  return { shell, rooms, objects };
}
