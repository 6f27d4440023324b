// The drawing side of a kind of world. It runs in the page's worker, and all that it returns is plain data.
import type { Calendar } from '../calendar.ts';
import type { ChunkKey } from '../coordinates.ts';
import type { GroundPatch } from '../ground.ts';
import type { Vec3 } from '../math/shapes.ts';
import type { ModelAddress } from '../model-names.ts';
import type { PoseClip } from '../packed-model.ts';
import type { ModelLibrary, WorldSource } from '../source.ts';
import type { AmbientSound } from './effects.ts';
import type { LazyImage } from './images.ts';
import type { MeshedModel, ModelUse } from './model.ts';
import type { Props } from './props.ts';
import type { Interior, Wing } from './rooms.ts';
import type { WorldEdge } from './sea.ts';
import type { Sky } from './sky.ts';
import type { TerrainMesh } from './terrain.ts';
import type { LandTile, TileAddress } from './tiles.ts';

/** A set of models, ready to draw. */
export interface MeshLibrary {
  /** Nothing, if the model is missing or damaged. */
  loadModel(address: Omit<ModelAddress, 'library'>, role: ModelUse): Promise<MeshedModel | undefined>;
  /** The clips of a motion that has a number in place of a name. None, if the model lacks it. */
  loadMotion(address: Omit<ModelAddress, 'library'>, command: number): Promise<PoseClip[]>;
  loadBounds: ModelLibrary['loadBounds'];
}

/** A part of a world that is one large model. It is streamed and culled on its own. */
export interface ScenePiece {
  /** Where its models stand, and the corners of a box around it, in world metres. */
  origin: Vec3;
  least: Vec3;
  greatest: Vec3;
  /** The finest first, each with how far it strays from the original. */
  details: { modelId: number; errorMeters: number }[];
}

/** What holds for a whole world. */
export interface Environment {
  calendar: Calendar;
  sky: Sky;
  /** How many layers its terrain texture array has. */
  terrainLayers: number;
  /** Whether `loadAmbience` ever gives a sound. */
  hasAmbience: boolean;
  pieces?: ScenePiece[];
  /** Its ground comes from `loadTile`, and reaches to the horizon. */
  isTiled?: boolean;
  /** The models among its props that are not its own, each with the name that an entity would give it. */
  namedModels?: Map<number, string>;
}

export interface MeshedGround {
  /** What bodies stand on. Ground that is only for show has none. */
  patch: GroundPatch | undefined;
  mesh: TerrainMesh;
  edges: WorldEdge[];
  /** It is for far away, and `loadGround` has levels 1 and 0 for nearer. */
  hasFiner?: boolean;
}

/**
 * How a `WorldSource`'s world looks and sounds. What is missing or damaged is reported and left out. A rejection, such
 * as a dropped link, is passing: the page asks again.
 */
export interface SceneSource {
  /** The world that it draws. The two share what they fetch. */
  readonly world: WorldSource;
  readonly environment: Environment;
  /** The models that its chunks place and its sky shows, and those that entities name by number. */
  readonly models: MeshLibrary;
  /** Nothing where the world has no ground. A `level` is asked for only of ground that `hasFiner`. */
  loadGround(chunk: ChunkKey, level?: number): Promise<MeshedGround | undefined>;
  loadTile?(address: TileAddress): Promise<LandTile>;
  loadProps(chunk: ChunkKey): Promise<Props>;
  loadInterior(chunk: ChunkKey): Promise<Interior>;
  /** `wing` is the `wingOf` some room of the chunk's interior. */
  loadWing(chunk: ChunkKey, wing: number): Promise<Wing | undefined>;
  /** For a layer that some ground reads. */
  terrainImage(layer: number): LazyImage;
  /** A file that a browser can decode. */
  loadSound(soundId: number): Promise<Blob | undefined>;
  /** What is to be heard outdoors at a point. */
  loadAmbience(x: number, y: number): Promise<AmbientSound[]>;
}

/** No model, room or sound. A source that has only some of them starts from this. */
export const EMPTY_SCENE: Omit<SceneSource, 'world' | 'environment' | 'loadGround' | 'terrainImage'> = {
  models: {
    loadModel: () => Promise.resolve(undefined),
    loadMotion: () => Promise.resolve([]),
    loadBounds: () => Promise.resolve(undefined),
  },
  loadProps: () => Promise.resolve({ buildings: [], objects: [], scenery: [], lamps: [] }),
  loadInterior: () => Promise.resolve(new Map()),
  loadWing: () => Promise.resolve(undefined),
  loadSound: () => Promise.resolve(undefined),
  loadAmbience: () => Promise.resolve([]),
};
