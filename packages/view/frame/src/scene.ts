import type { Playback } from '@portalspace/animation';
import { type ChunkKey, chunkOfRoom, type Position, type Quat, type Vec3 } from '@portalspace/space';
import type { Interior, MeshedModel, Props, ScenePiece, SceneRoom, TerrainMesh, Wing } from '@portalspace/space/scene';
import type { Tiling } from './tiles.ts';

/** The static things that are loaded and fit to be seen. What is absent is simply not drawn. */
export interface Scene {
  ground: Map<ChunkKey, TerrainMesh>;
  /** In place of `ground`, for a world that is tiled. */
  tiling?: Tiling;
  props: Map<ChunkKey, Props>;
  interiors: Map<ChunkKey, Interior>;
  /** By `wingOf`. */
  wings: Map<number, Wing>;
  /** By model id. The same model is meshed apart as a building's shell. */
  models: Map<number, MeshedModel>;
  shells: Map<number, MeshedModel>;
  /** Each at the detail that it is shown in. */
  pieces: Map<ScenePiece, MeshedModel>;
}

/** A live entity. */
export interface Actor {
  model: MeshedModel;
  position: Readonly<Position>;
  rotation: Readonly<Quat>;
  scale: number;
  playback: Playback;
  /** 0xRRGGBB, which multiplies its colours. */
  tint?: number;
  /** A weight for each of its model's morph targets. Any that is missing is 0. */
  morphs?: ArrayLike<number>;
  /** 1 is lit by the sun and 0 by its room. In between, it has just crossed a threshold. */
  daylight: number;
}

export function createScene(): Scene {
  return {
    ground: new Map(),
    props: new Map(),
    interiors: new Map(),
    wings: new Map(),
    models: new Map(),
    shells: new Map(),
    pieces: new Map(),
  };
}

/** The rooms of a cell's chunk. Far-apart chunks use the same cells, so it takes a point `near` it too. */
export const interiorAround = (scene: Scene, cell: number, near: Vec3): Interior | undefined =>
  scene.interiors.get(chunkOfRoom(cell, near[0], near[1]));

export const roomOf = (scene: Scene, cell: number, near: Vec3): SceneRoom | undefined =>
  interiorAround(scene, cell, near)?.get(cell);
