import { type Box, boxAround, type LandblockCollision, OVERHANG_METERS, type Solid } from '@portalspace/physics';
import type { Simulation } from '@portalspace/sim';
import { LANDBLOCK_METERS, originOf } from '@portalspace/world';

/** Others steer around a solid creature. In the navmesh it would wall itself in, and spoil a tile with every step. */
export function isObstacle({ slots, components }: Simulation, id: number): boolean {
  return components.Steered.move[slots.get(id) ?? 0] === undefined;
}

function boxOfSquare({ id }: LandblockCollision): Box {
  const { x, y } = originOf(id);
  const far = LANDBLOCK_METERS + OVERHANG_METERS;
  return boxAround([
    [x - OVERHANG_METERS, y - OVERHANG_METERS, 0],
    [x + far, y + far, 0],
  ]);
}

/** A dungeon's may lie far from its square. */
const boxOfRooms = ({ rooms }: LandblockCollision): Box =>
  boxAround(
    [...rooms.values()].flatMap(({ box }): [number, number, number][] => [
      [box.minX, box.minY, 0],
      [box.maxX, box.maxY, 0],
    ]),
  );

const holds = (outer: Box, inner: Box): boolean =>
  inner.minX >= outer.minX && inner.minY >= outer.minY && inner.maxX <= outer.maxX && inner.maxY <= outer.maxY;

/** Finds where the world has changed by looking, so no way of changing it can forget to say so. */
export class ChangeWatch {
  readonly #landblocks = new Set<LandblockCollision>();
  readonly #obstacles = new Map<number, Solid>();

  /** Since the last call. A survey loads the squares that it covers, so an arrival matters only beyond its square. */
  *changes(sim: Simulation): Generator<Box> {
    const { landblocks, colliders } = sim.space;
    for (const known of this.#landblocks) {
      if (landblocks.get(known.id) === known) continue;
      this.#landblocks.delete(known);
      yield* [boxOfSquare(known), boxOfRooms(known)];
    }
    for (const landblock of landblocks.values()) {
      if (this.#landblocks.has(landblock)) continue;
      this.#landblocks.add(landblock);
      const rooms = boxOfRooms(landblock);
      if (!holds(boxOfSquare(landblock), rooms)) yield rooms;
    }
    for (const [key, known] of this.#obstacles) {
      if (colliders.byKey.get(key)?.solid === known && isObstacle(sim, key)) continue;
      this.#obstacles.delete(key);
      yield known.box;
    }
    for (const { key, solid } of colliders.byKey.values()) {
      if (this.#obstacles.has(key) || !isObstacle(sim, key)) continue;
      this.#obstacles.set(key, solid);
      yield solid.box;
    }
  }
}
