import { type Box, boxAround, type ChunkCollision, OVERHANG_METERS, overlaps, type Solid } from '@portalspace/mover';
import { isSteered, type Simulation, type Walk } from '@portalspace/sim';
import { CHUNK_METERS, originOf } from '@portalspace/space';

/** How far a body reaches from its path: sideways, and upwards with the navmesh's error. */
const BODY_METERS = { wide: 0.4, tall: 2 };

/** Others steer around a solid creature. In the navmesh it would wall itself in, and spoil a tile with every step. */
export function isObstacle(sim: Simulation, id: number): boolean {
  const { slots, physics } = sim;
  // So would a rigid body that is moving.
  const body = physics.bodies.get(id);
  if (body) return !physics.awake.has(body);
  return !isSteered(sim, slots.get(id) ?? 0);
}

export const listObstacles = (sim: Simulation): Box[] =>
  [...sim.space.colliders.byKey.values()].filter(({ key }) => isObstacle(sim, key)).map(({ solid }) => solid.box);

function boxOfSquare({ key }: ChunkCollision): Box {
  const { x, y } = originOf(key);
  const far = CHUNK_METERS + OVERHANG_METERS;
  return boxAround([
    [x - OVERHANG_METERS, y - OVERHANG_METERS, 0],
    [x + far, y + far, 0],
  ]);
}

/** A dungeon's may lie far from its square. */
const boxOfRooms = ({ rooms }: ChunkCollision): Box =>
  boxAround(
    [...rooms.values()].flatMap(({ box }): [number, number, number][] => [
      [box.minX, box.minY, 0],
      [box.maxX, box.maxY, 0],
    ]),
  );

const holds = (outer: Box, inner: Box): boolean =>
  inner.minX >= outer.minX && inner.minY >= outer.minY && inner.maxX <= outer.maxX && inner.maxY <= outer.maxY;

/** Whether what is left of a walk may touch a box. */
export function mayCross({ corners, next }: Walk, box: Box): boolean {
  const { wide, tall } = BODY_METERS;
  for (let at = Math.max(3, next); at < corners.length; at += 3) {
    const leg = boxAround(
      [at - 3, at].flatMap((i): [number, number, number][] => [
        [corners[i] - wide, corners[i + 1] - wide, corners[i + 2]],
        [corners[i] + wide, corners[i + 1] + wide, corners[i + 2] + tall],
      ]),
    );
    if (overlaps(leg, box)) return true;
  }
  return false;
}

/** Finds where the world has changed by looking, so no way of changing it can forget to say so. */
export class ChangeWatch {
  readonly #chunks = new Set<ChunkCollision>();
  readonly #obstacles = new Map<number, Solid>();

  /** Since the last call. A survey loads the squares that it covers, so an arrival matters only beyond its square. */
  *chunkChanges({ space: { chunks } }: Simulation): Generator<Box> {
    for (const known of this.#chunks) {
      if (chunks.get(known.key) === known) continue;
      this.#chunks.delete(known);
      yield* [boxOfSquare(known), boxOfRooms(known)];
    }
    for (const chunk of chunks.values()) {
      if (this.#chunks.has(chunk)) continue;
      this.#chunks.add(chunk);
      const rooms = boxOfRooms(chunk);
      if (!holds(boxOfSquare(chunk), rooms)) yield rooms;
    }
  }

  /** Since the last call. */
  *obstacleChanges(sim: Simulation, onObstacle: (box: Box) => void): Generator<Box> {
    const { colliders } = sim.space;
    for (const [key, known] of this.#obstacles) {
      if (colliders.byKey.get(key)?.solid === known && isObstacle(sim, key)) continue;
      this.#obstacles.delete(key);
      yield known.box;
    }
    for (const { key, solid } of colliders.byKey.values()) {
      if (this.#obstacles.has(key) || !isObstacle(sim, key)) continue;
      this.#obstacles.set(key, solid);
      onObstacle(solid.box);
      yield solid.box;
    }
  }
}
