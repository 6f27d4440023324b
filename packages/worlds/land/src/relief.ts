// Land is open ground with one height at each point: a flat world, a heightmap or a map of ADT tiles.
import {
  type Bounds,
  CHUNK_METERS,
  type ChunkKey,
  type GroundGrid,
  originOf,
  touchesChunk,
  WORLD_REACH_METERS,
} from '@portalspace/space';

export interface LandDescription {
  type: string;
  /** The water level, along which there is sand. */
  sea?: number;
  /** Absent for a flat world, whose ground takes no file. */
  relief?: {
    bounds: Bounds;
    /** For each level of detail, nearest first: how many squares of the exact ground one drawn square spans. */
    strides: number[];
    /** The cliffs along the edge reach down past this. */
    lowMeters?: number;
    snowMeters?: number;
    /** A painted image covers the bounds, in this many tiles each way. */
    paintedTiles?: number;
  };
  /** How thickly trees and rocks stand. None by default. */
  scenery?: number;
  /** Nothing grows around this x and y. */
  clearing?: [x: number, y: number];
}

/** The ground as its files have it, before any builder's edits. */
export interface Relief {
  /** It overhangs the chunk wherever the ground goes on. A `stride` of 1 is exact. Nothing where there is no ground. */
  loadGrid(chunk: ChunkKey, stride: number): Promise<GroundGrid | undefined>;
  /** `SITE_FLOATS` for each of the chunk's sites. Nothing if the ground is level at 0. */
  loadSites(chunk: ChunkKey): Promise<Float32Array | undefined>;
}

const WHOLE_WORLD: Bounds = {
  minX: -WORLD_REACH_METERS,
  minY: -WORLD_REACH_METERS,
  maxX: WORLD_REACH_METERS,
  maxY: WORLD_REACH_METERS,
};

export const boundsOf = ({ relief }: LandDescription): Bounds => relief?.bounds ?? WHOLE_WORLD;

/** Ground at z 0, up to the last chunk that touches the world's bounds. */
export const LEVEL_RELIEF: Relief = {
  loadGrid(chunk) {
    if (!touchesChunk(WHOLE_WORLD, chunk)) return Promise.resolve(undefined);
    const { x, y } = originOf(chunk);
    return Promise.resolve({
      west: x - CHUNK_METERS,
      south: y - CHUNK_METERS,
      squareWidth: CHUNK_METERS,
      squareDepth: CHUNK_METERS,
      columns: 3,
      rows: 3,
      heights: new Float32Array(16),
      diagonals: new Uint8Array(9),
    });
  },
  loadSites: () => Promise.resolve(undefined),
};
