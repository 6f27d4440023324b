// One plan, compiled. Each part is made when it is first asked for, and is in the plan's own space.
import { combine, type Face, moved, pointsOf, type Shape } from '@portalspace/kit/mesh/faces';
import type { Model, Prop } from '@portalspace/kit/mesh/prop';
import type { Placed, Room } from '@portalspace/kit/rooms/room';
import { viewFrom } from '@portalspace/kit/rooms/visibility';
import { type BuildingPlan, PlanGrid } from '@portalspace/plans';
import { cross, dot, magnitude, subtract } from '@portalspace/space';
import { WALLS } from '@portalspace/kit/mesh/panels';
import { fitOut, type Purpose } from './fit-out.ts';
import { roofsOf } from './roofs.ts';
import { layOutRooms, type PlannedRoom } from './rooms.ts';
import { dressWall, lanternsOf, type OuterWall, outerWallsOf, shapeOfWall, undersidesOf } from './walls.ts';

/** Smaller trimmings are left off a building that is far away. */
const FAR_SQUARE_METERS_MIN = 0.22;

/** Between rooms. Lines of sight multiply with them, so with more than this each room is taken to see every other. */
const TRACED_OPENINGS_MAX = 24;

const props = new Map<Prop, Model>();

/** There are a few dozen, and each is modelled once. */
export function modelOfProp(prop: Prop): Model {
  if (!props.has(prop)) props.set(prop, prop());
  return props.get(prop)!;
}

export const facesOfPlaced = ({ prop, at, heading }: Placed): Face[] => moved(modelOfProp(prop).faces, at, heading);

function showsFromAfar(face: Face, { side }: OuterWall): boolean {
  const [a, b, c] = pointsOf(face);
  const normal = cross(subtract(b, a), subtract(c, a));
  const outwards = [0, 0, 0].with(WALLS[side].axis, WALLS[side].sign) as typeof normal;
  return dot(normal, outwards) > FAR_SQUARE_METERS_MIN || magnitude(normal) > 6 * FAR_SQUARE_METERS_MIN;
}

export class Design {
  readonly plan: BuildingPlan;
  readonly grid: PlanGrid;
  #rooms: PlannedRoom[] | undefined;
  #walls: OuterWall[] | undefined;
  #views: number[][] | undefined;

  constructor(plan: BuildingPlan) {
    this.plan = plan;
    this.grid = new PlanGrid(plan);
  }

  get rooms(): PlannedRoom[] {
    return (this.#rooms ??= layOutRooms(this.plan, this.grid));
  }

  /** For each room, the others that may be seen from it. */
  get views(): number[][] {
    const rooms: Room[] = this.rooms;
    if (this.#views) return this.#views;
    const isTraced = rooms.flatMap(({ gaps }) => gaps.filter(({ to }) => to)).length <= 2 * TRACED_OPENINGS_MAX;
    return (this.#views = rooms.map((room, at) =>
      isTraced ? Array.from(viewFrom(room).rooms, (seen) => rooms.indexOf(seen)) : [...rooms.keys()].toSpliced(at, 1),
    ));
  }

  get lanterns(): Placed[] {
    return this.#outerWalls.flatMap(lanternsOf);
  }

  get #outerWalls(): OuterWall[] {
    return (this.#walls ??= outerWallsOf(this.plan, this.grid));
  }

  furnish(room: number, purpose: Purpose = 'drawn'): Room {
    return fitOut(this.plan, this.grid, this.rooms[room], room, purpose);
  }

  /** Its walls and roofs, without trimmings. */
  buildShell(): Shape {
    const { plan, grid } = this;
    return combine([
      ...this.#outerWalls.map((wall) => shapeOfWall(plan, wall)),
      undersidesOf(grid),
      roofsOf(plan, grid),
    ]);
  }

  /** What is drawn of its outside from near by, and from far away. */
  dressShell(): { near: Face[]; far: Face[] } {
    const [{ faces }, walls] = [this.buildShell(), this.#outerWalls];
    const trimmings = walls.map((wall) => dressWall(this.plan, wall, walls));
    return {
      near: [...faces, ...trimmings.flat(), ...this.lanterns.flatMap(facesOfPlaced)],
      far: [...faces, ...trimmings.flatMap((some, at) => some.filter((face) => showsFromAfar(face, walls[at])))],
    };
  }
}
