import type { ChunkKey } from './coordinates.ts';
import type { GroundPatch } from './ground.ts';
import type { Transform, Plane, Vec3 } from './math/shapes.ts';
import { distanceFromPlane } from './math/vectors.ts';

/** Names a model in a `ModelLibrary`. It may need more than 32 bits. Only the library knows what it means. */
export type ModelKey = number;

/** A model standing in the world. Its rotation has unit length. */
export interface Placement extends Transform {
  modelId: ModelKey;
  scale: number;
}

/** The outer shell of a building. Its rooms belong to the same chunk. */
export interface BuildingShell extends Placement {
  /** The rooms behind its doors and windows. Each has an opening to the outdoors. */
  entrances: number[];
}

/** A portal: a way out of a room, for bodies and for sight. */
export interface Opening {
  /** The cell of the room beyond, or `OUTDOORS`. */
  to: number;
  /** A convex outline. */
  corners: Vec3[];
  /** Faces out of the room that owns the opening. */
  plane: Plane;
}

/** An indoor cell. Its `origin` and `rotation` place its walls. */
export interface Room extends Transform {
  /** Its cell; see `cellOf`. */
  id: number;
  /** Its walls, floor and ceiling. */
  modelId: ModelKey;
  /** Without this there is no ground, sky or daylight for whoever is in it. */
  seenOutside: boolean;
  /** They face inwards, and bound a convex volume that may be larger than the room and overlap others. */
  planes: Plane[];
  openings: Opening[];
  /** Every other room that might be seen from it. */
  visibleCells: number[];
  objects: Placement[];
}

/** A point light that belongs to no model. A model's own lights come with its looks. */
export interface ChunkLight {
  position: Vec3;
  /** The room that it is in, or `OUTDOORS`. */
  cell: number;
  /** Red, green and blue, from 0 to 1. */
  color: Vec3;
  intensity: number;
  rangeMeters: number;
}

/** Everything static in one chunk, as plain data in world metres. Callers may share it, and must not change it. */
export interface Chunk {
  key: ChunkKey;
  /** Without it, and without the source's `terrain`, nobody can be outdoors here, unless it `isBottomless`. */
  ground: GroundPatch | undefined;
  /**
   * It is open air, in which bodies stand on its `scenery` and fall where there is none. That is pieces of one whole:
   * the chunk lists every piece that reaches into its square, and answers for that square alone.
   */
  isBottomless?: boolean;
  /** The height of a level sheet of water over the whole chunk. It shows wherever the ground is lower. */
  waterLevel?: number;
  /** Things that plugins can find, and builders can remove. */
  objects: Placement[];
  buildings: BuildingShell[];
  /** Trees, rocks and the like, which follow from the ground. */
  scenery: Placement[];
  /** In order of id. */
  rooms: Room[];
  lights: ChunkLight[];
}

export function emptyChunk(key: ChunkKey): Chunk {
  return { key, ground: undefined, objects: [], buildings: [], scenery: [], rooms: [], lights: [] };
}

const TOLERANCE_METERS = 0.0002;

/** With a margin, whether a sphere of that radius might touch the room's volume. */
export function roomContains(
  { planes }: Pick<Room, 'planes'>,
  x: number,
  y: number,
  z: number,
  margin = TOLERANCE_METERS,
): boolean {
  for (const plane of planes) if (!(distanceFromPlane(plane, x, y, z) >= -margin)) return false;
  return true;
}
