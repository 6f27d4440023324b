import { f32, list, struct, u32 } from '../layout.ts';
import { frame, type Stab } from './primitives.ts';

/** A rule for one tree or rock near a terrain vertex. */
export interface SceneObject extends Stab {
  /** The chance that it appears, 0 to 1. */
  frequency: number;
  displaceX: number;
  displaceY: number;
  minScale: number;
  maxScale: number;
  /** Degrees. */
  maxRotation: number;
  /** Bounds on the z of the ground's normal, not angles. */
  minSlope: number;
  maxSlope: number;
  /** Non-zero: faces up the slope. */
  align: number;
  orient: number;
  /** Non-zero: the game's server spawns it, so it is no scenery. */
  weenie: number;
}

export interface Scene {
  id: number;
  objects: SceneObject[];
}

const sceneObject = struct<SceneObject>({
  modelId: u32,
  frame,
  frequency: f32,
  displaceX: f32,
  displaceY: f32,
  minScale: f32,
  maxScale: f32,
  maxRotation: f32,
  minSlope: f32,
  maxSlope: f32,
  align: u32,
  orient: u32,
  weenie: u32,
});

export const scene = struct<Scene>({ id: u32, objects: list(sceneObject) });
