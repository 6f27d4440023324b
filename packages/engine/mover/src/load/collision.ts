import {
  type Chunk,
  CHUNK_METERS,
  type ChunkKey,
  columnOf,
  createPacer,
  type GroundPatch,
  type ModelLibrary,
  OUTDOORS,
  type Pacer,
  type Pause,
  type Placement,
  type Room as ChunkRoom,
  rowOf,
} from '@portalspace/space';
import { type Box, boxAround, overlaps } from '../box.ts';
import { type Clutter, createClutter, markClutter, OVERHANG_METERS } from './clutter.ts';
import { shapeOfModel, shapeOfRoom } from './model-shapes.ts';
import {
  addSolid,
  type Contents,
  createRoom,
  type Doorway,
  reverseDoorway,
  type Room,
  type Zone,
  zoneOf,
} from './rooms.ts';
import type { Shape } from './shape.ts';
import { placeShape, posedCorners, type Solid } from './solid.ts';

const SQUARE_METERS = 8;
export const SQUARES_PER_SIDE = (CHUNK_METERS + 2 * OVERHANG_METERS) / SQUARE_METERS;
/** An object is solid in the room that lists it, and in up to this many others that it reaches into. */
const ROOMS_REACHED_MAX = 64;
/** The pacer's units for reading a model, and for placing one thing. */
const READ_WORK = 100;
const PLACE_WORK = 4;

/** Everything in a chunk that a body can touch. Plain data, which survives `structuredClone`. */
export interface ChunkCollision {
  key: ChunkKey;
  ground: GroundPatch | undefined;
  /** −Infinity where there is no water. */
  waterLevel: number;
  isBottomless?: boolean;
  /** The outdoors, as a grid that includes the overhang. See `squareAlong`. */
  squares: (Contents | undefined)[];
  /** Where anything in `squares` is. */
  clutter: Clutter;
  rooms: Map<Zone, Room>;
  /** The ways in from the outdoors. A dungeon has none. */
  entrances: Doorway[];
}

/** Along one axis, which square of a chunk's grid holds a world coordinate. It may lie outside the grid. */
export function squareAlong(meters: number, columnOrRow: number): number {
  return Math.floor((meters - columnOrRow * CHUNK_METERS + OVERHANG_METERS) / SQUARE_METERS) | 0;
}

/** Marks a box as taken, and returns the squares that must list what takes it. A piece is listed by its neighbours too. */
function occupy({ key, squares, clutter }: ChunkCollision, box: Box, isPiece = false): Contents[] {
  markClutter(clutter, key, box);
  const found: Contents[] = [];
  const first = isPiece ? OVERHANG_METERS / SQUARE_METERS : 0;
  const east = Math.min(SQUARES_PER_SIDE - 1 - first, squareAlong(box.maxX, columnOf(key)));
  const north = Math.min(SQUARES_PER_SIDE - 1 - first, squareAlong(box.maxY, rowOf(key)));
  for (let x = Math.max(first, squareAlong(box.minX, columnOf(key))); x <= east; x++) {
    for (let y = Math.max(first, squareAlong(box.minY, rowOf(key))); y <= north; y++) {
      found.push((squares[x * SQUARES_PER_SIDE + y] ??= { solids: [], bounds: [], doorways: [] }));
    }
  }
  return found;
}

/** Gives every doorway of a room a way back, which a source need not list. */
function linkBack(collision: ChunkCollision, room: Room): void {
  for (const doorway of room.doorways) {
    if (doorway.to === OUTDOORS) {
      const entrance = reverseDoorway(doorway);
      collision.entrances.push(entrance);
      for (const square of occupy(collision, entrance.box)) square.doorways.push(entrance);
    } else {
      const beyond = collision.rooms.get(doorway.to)?.doorways;
      if (beyond && !beyond.some(({ to }) => to === room.zone)) beyond.push(reverseDoorway(doorway));
    }
  }
}

function putOutdoors(collision: ChunkCollision, solid: Solid, isPiece = collision.isBottomless): void {
  for (const square of occupy(collision, solid.box, isPiece)) addSolid(square, solid);
}

/** Puts an object where it is listed, and wherever it reaches through doorways. */
function putObject(collision: ChunkCollision, solid: Solid, home: Zone): void {
  const reached = new Set([home]);
  for (const zone of reached) {
    const room = collision.rooms.get(zone);
    if (zone === OUTDOORS) putOutdoors(collision, solid);
    else if (room) addSolid(room, solid);
    for (const { to, box } of zone === OUTDOORS ? collision.entrances : (room?.doorways ?? [])) {
      if (reached.size <= ROOMS_REACHED_MAX && overlaps(box, solid.box)) reached.add(to);
    }
  }
}

async function loadRoom(library: ModelLibrary, cell: ChunkRoom, pace: Pacer): Promise<Room | undefined> {
  const shape = await shapeOfRoom(library, cell.modelId, pace);
  if (!shape) return undefined;
  const pose = { origin: cell.origin, rotation: cell.rotation, scale: 1 };
  const outlines = cell.openings.flatMap(({ corners }) => corners).filter((corner) => corner.every(Number.isFinite));
  await pace(3 * PLACE_WORK);
  return createRoom(cell, boxAround([...posedCorners(shape.box, pose), ...outlines]), placeShape(shape, pose));
}

function createPlacer(library: ModelLibrary, pace: Pacer): (placement: Placement) => Promise<Solid | undefined> {
  const shapes = new Map<number, Shape | undefined>();
  return async (placement) => {
    const { modelId } = placement;
    await pace(shapes.has(modelId) ? PLACE_WORK : READ_WORK);
    if (!shapes.has(modelId)) shapes.set(modelId, await shapeOfModel(library, modelId, pace));
    const shape = shapes.get(modelId);
    return shape && placeShape(shape, placement);
  };
}

/** `pause` is awaited after every millisecond or two of work. */
export async function loadCollision(library: ModelLibrary, chunk: Chunk, pause?: Pause): Promise<ChunkCollision> {
  const { key, ground, waterLevel = -Infinity, rooms, buildings, objects, scenery } = chunk;
  const squares = Array.from<undefined>({ length: SQUARES_PER_SIDE * SQUARES_PER_SIDE });
  const collision: ChunkCollision = {
    key,
    ground,
    waterLevel,
    isBottomless: chunk.isBottomless,
    squares,
    clutter: createClutter(),
    rooms: new Map(),
    entrances: [],
  };
  const pace = createPacer(pause);
  const place = createPlacer(library, pace);

  for (const cell of rooms) {
    const room = await loadRoom(library, cell, pace);
    if (room) collision.rooms.set(room.zone, room);
  }
  for (const room of collision.rooms.values()) {
    linkBack(collision, room);
    await pace(1);
  }
  for (const building of buildings) {
    const shell = await place(building);
    if (shell) putOutdoors(collision, shell, false);
  }
  for (const owner of [{ id: OUTDOORS, objects: objects.concat(scenery) }, ...rooms]) {
    for (const placement of owner.objects) {
      const solid = await place(placement);
      if (solid) putObject(collision, solid, zoneOf(owner.id));
    }
  }
  return collision;
}
