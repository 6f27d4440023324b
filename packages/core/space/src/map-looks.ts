import type { ModelKey } from './chunk.ts';
import type { ChunkKey } from './coordinates.ts';
import type { Vec3 } from './math/shapes.ts';
import type { WorldSource } from './source.ts';

// Colours are red, green and blue from 0 to 1.

export interface MapFace {
  /** Convex, and counter-clockwise from the front. */
  corners: Vec3[];
  /** Square metres. */
  area: number;
  color: Vec3;
}

/** A model in its own space. */
export interface MapFigure {
  faces: MapFace[];
  /** Of its upper part, which for a tree is the crown. */
  color: Vec3;
  radius: number;
  height: number;
}

/** Lower things, such as grass and flowers, are left off the map. */
export const GROWTH_METERS_MIN = 1.5;

/** What a source's ground and models look like from far above. A surface is a value of `GroundPatch.surfaces`. */
export interface MapLooks {
  /** Ground below this height is painted as water. */
  waterLevel?: number;
  /** For ground whose look depends on where it is: the surface to paint at a point, in place of the ground's own. */
  surfaceAt?(surface: number, x: number, y: number): number;
  /** For a world whose exact ground is costly: what the map reads in place of the source's `loadGround`. */
  roughGround?: WorldSource['loadGround'];
  groundColor(surface: number): Promise<Vec3>;
  /** The share of such ground that scenery covers on average, and its colour. */
  growth(surface: number): Promise<{ cover: number; color: Vec3 }>;
  isRoad(surface: number): boolean;
  figure(model: ModelKey): Promise<MapFigure>;
  /** The x and y of a chunk's buildings. It is asked for thousands of chunks at once, so it must not load them. */
  buildingsIn(chunk: ChunkKey): Promise<[x: number, y: number][]>;
}

/** For a world that is bare ground of one colour. */
export function plainMapLooks(color: Vec3, waterLevel?: number): MapLooks {
  return {
    waterLevel,
    groundColor: () => Promise.resolve(color),
    growth: () => Promise.resolve({ cover: 0, color }),
    isRoad: () => false,
    figure: () => Promise.resolve({ faces: [], color, radius: 0, height: 0 }),
    buildingsIn: () => Promise.resolve([]),
  };
}

/** A picture from above, for a world that has no ground to paint a map from. Its pixels are so many `meters` wide. */
export interface MapPlan {
  west: number;
  south: number;
  meters: number;
  columns: number;
  rows: number;
  /** RGBA, row by row from the south, as zlib packs it. Where there is nothing it is all zero. */
  deflated: Uint8Array;
}
