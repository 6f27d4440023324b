import {
  cosDegrees,
  createGroundSample,
  distanceToLandblock,
  isIndoors,
  type Landblock,
  landblockAt,
  type LandblockId,
  landblockOfCell,
  landblocksAround,
  outdoorCellAt,
  type Place,
  type Point,
  type Position,
  type Records,
  sampleGround,
  sinDegrees,
  type Terrain,
  type TerrainPatch,
} from '@portalspace/world';
import { type Body, type MoveInput, TICK_SECONDS } from './body.ts';

export interface LandblockCollision {
  id: LandblockId;
  terrain: TerrainPatch | undefined;
  sealed: number[];
}
export interface CollisionSpace {
  readonly blocks: Map<LandblockId, LandblockCollision>;
  readonly terrain: Terrain | undefined;
  add(collision: LandblockCollision): void;
  remove(id: LandblockId): void;
  has(id: LandblockId): boolean;
}
export interface Sweep {
  fraction: number;
  position: Position;
  normal?: Point;
}

/** `pause` is awaited between short stretches of work. */
export async function loadCollision(
  _records: Records,
  landblock: Landblock,
  pause?: () => Promise<void> | void,
): Promise<LandblockCollision> {
  await pause?.();
  return {
    id: landblock.id,
    terrain: landblock.terrain,
    sealed: landblock.cells.filter((cell) => !cell.seenOutside).map(({ id }) => id),
  };
}

export function createCollisionSpace(terrain?: Terrain): CollisionSpace {
  const blocks = new Map<LandblockId, LandblockCollision>();
  return {
    blocks,
    terrain,
    add: (collision) => void blocks.set(collision.id, collision),
    remove: (id) => void blocks.delete(id),
    has: (id) => blocks.has(id),
  };
}

const sample = createGroundSample();
function groundAt(space: CollisionSpace, x: number, y: number): number | undefined {
  const ground = space.terrain?.groundAt(x, y);
  if (ground) return ground.ok ? ground.z - ground.waterDepth : undefined;
  const patch = space.blocks.get(landblockAt(x, y) ?? -1)?.terrain;
  return patch && !patch.allWater ? sampleGround(patch, x, y, sample).z - sample.waterDepth : undefined;
}

export function stepBody(body: Body, input: MoveInput, space: CollisionSpace): void {
  const here = groundAt(space, body.x, body.y);
  if (body.frozen || isIndoors(body.cell) || here === undefined) return;
  const { forward, strafe, heading } = input;
  const pace =
    ((input.run ? 7 : 3.12) * (forward < 0 ? 0.65 : 1) * body.speed) /
    Math.max(1, Math.sqrt(forward * forward + strafe * strafe));
  body.vx = pace * (forward * sinDegrees(heading) + strafe * cosDegrees(heading));
  body.vy = pace * (forward * cosDegrees(heading) - strafe * sinDegrees(heading));
  const ahead = groundAt(space, body.x + body.vx * TICK_SECONDS, body.y + body.vy * TICK_SECONDS);
  if (ahead !== undefined) {
    body.x += body.vx * TICK_SECONDS;
    body.y += body.vy * TICK_SECONDS;
    body.cell = outdoorCellAt(body.x, body.y);
  }
  if (!body.grounded) body.vz -= 9.8 * TICK_SECONDS;
  else if (input.jump) body.vz = 4.5;
  body.z += body.vz * TICK_SECONDS;
  body.grounded = body.vz === 0 || body.z <= (ahead ?? here);
  if (!body.grounded) return;
  body.z = ahead ?? here;
  body.vz = 0;
}

export function isSealed(space: CollisionSpace, cell: number): boolean {
  return space.blocks.get(landblockOfCell(cell))?.sealed.includes(cell) ?? false;
}

/** Nearest first. Indoors that is the cell's own landblock alone, until `space` shows that the cell is not sealed. */
export function landblocksNeededAt({ x, y, cell }: Position, meters: number, space?: CollisionSpace): LandblockId[] {
  const own = landblockOfCell(cell);
  if (isIndoors(cell) && space && (!space.has(own) || isSealed(space, cell))) return [own];
  return landblocksAround(own, Math.ceil(meters / 192)).filter(
    (id) => id === own || distanceToLandblock(id, x, y) <= meters,
  );
}

export function settle(space: CollisionSpace, { x, y, z, cell }: Place): Position | undefined {
  if (cell !== undefined && z !== undefined && isIndoors(cell)) return { x, y, z, cell };
  const ground = groundAt(space, x, y);
  return ground === undefined ? undefined : { x, y, z: Math.max(ground, z ?? ground), cell: outdoorCellAt(x, y) };
}

export function locate(_space: CollisionSpace, { x, y }: Point, cellHint?: number): number {
  return cellHint !== undefined && isIndoors(cellHint) ? cellHint : outdoorCellAt(x, y);
}

export function trackCell(space: CollisionSpace, from: Position, to: Point): number {
  return locate(space, to, from.cell);
}

export function sweepSphere(space: CollisionSpace, from: Position, to: Point, _radius: number): Sweep {
  return { fraction: 1, position: { x: to.x, y: to.y, z: to.z, cell: trackCell(space, from, to) } };
}
