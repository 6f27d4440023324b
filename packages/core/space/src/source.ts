import type { Calendar } from './calendar.ts';
import type { Chunk, ModelKey, Room } from './chunk.ts';
import type { Bounds, ChunkKey } from './coordinates.ts';
import type { GroundPatch } from './ground.ts';
import type { Vec3 } from './math/shapes.ts';
import type { ModelAddress } from './model-names.ts';
import type { Rig } from './packed-model.ts';
import type { Pacer } from './pacer.ts';
import type { Notation } from './places.ts';
import type { RoadMap } from './roads.ts';
import type { RuledLand } from './ruled-land.ts';
import type { Terrain } from './terrain.ts';
import type { ChunkEdit } from './works.ts';

/** An upright cylinder, grown on every side by `rounding`. A sphere is all rounding, and a cylinder has none. */
export interface Round {
  base: Vec3;
  height: number;
  radius: number;
  rounding: number;
}

/** What a model collides with, in its own space. */
export interface CollisionGeometry {
  /** Three corners each. A triangle blocks only from its front, where they run counter-clockwise. */
  triangles: Float32Array;
  rounds: Round[];
}

/** Triangles that lie within this of one plane are a sheet. It has no inside, so it is given a back. */
export const FLAT_METERS = 0.001;

/** What physics needs of a set of models. Answers never change, and the mover keeps them for as long as it has room. */
export interface ModelLibrary {
  /** Nothing, if the model is missing or damaged. Long work is counted on `pace`. */
  loadCollision(model: ModelKey, pace: Pacer): Promise<CollisionGeometry | undefined>;
  /** The least and greatest corners of the model as it is drawn at rest. */
  loadBounds(model: ModelKey): Promise<[Vec3, Vec3] | undefined>;
  /** How it moves as an entity. `commands` are further motions, such as `0x13000087`. */
  loadRig?(model: ModelAddress, commands: readonly string[]): Promise<Rig | undefined>;
}

export const NO_MODELS: ModelLibrary = {
  loadCollision: () => Promise.resolve(undefined),
  loadBounds: () => Promise.resolve(undefined),
};

/** Starts the key of a placement for which a world's own file names an archetype. */
export const MARKER_KEY_PREFIX = 'level:';

/** JSON from which a page or a worker opens the same source, such as `{ type: 'flat', sea: -5 }`. It names no file. */
export interface SourceDescription {
  type: string;
}

export interface ChunkOptions {
  /** False for a chunk too far away for its rooms to matter. */
  rooms?: boolean;
  /** What builders and plugins have laid over it. Only a source that offers brushes is given edits of vertices. */
  groundEdits?: readonly ChunkEdit[];
}

/**
 * A world's static content. The server and each client run the same source, and must get the same chunks to the bit.
 * What is missing or damaged is reported and left out. A rejection, such as a dropped link, is passing: ask again.
 */
export interface WorldSource {
  readonly description: SourceDescription;
  /** What the source calls its world, or ''. */
  readonly name: string;
  /** Every chunk that does not touch these is empty. */
  readonly bounds: Bounds;
  readonly calendar: Calendar;
  /** The hour at which its clock starts out standing still. */
  readonly fixedHour?: number;
  readonly notation: Notation;
  /** The models that its chunks place. */
  readonly models: ModelLibrary;
  /** Exact ground that no grid aligned with the chunks can hold. Bodies stand on it instead of on the chunks' ground. */
  readonly terrain?: Terrain;
  /** In a world whose bottomless chunks have floors, the highest at each point. It is for questions, and no body stands on it. */
  readonly topFloors?: Required<Terrain>;
  readonly roads?: RoadMap;
  readonly land?: RuledLand;
  loadChunk(key: ChunkKey, options?: ChunkOptions): Promise<Chunk>;
  /** The chunk's `ground` alone, for a neighbour's normals or a map. It is much cheaper than the chunk. */
  loadGround(key: ChunkKey, groundEdits?: readonly ChunkEdit[]): Promise<GroundPatch | undefined>;
  /** One of the chunk's `rooms` alone. That there is no such room is not reported. */
  loadRoom(key: ChunkKey, cell: number, groundEdits?: readonly ChunkEdit[]): Promise<Room | undefined>;
}
