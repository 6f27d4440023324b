// How a surface takes light, beyond its colour. Colours here are in linear light.
import type { Vec3 } from './math/shapes.ts';

/** An image that is data for shading. In a compiled file it is counted from 1, and in a mesh it is an image's number. */
export interface FinishMap {
  image: number;
  /** It is read at the vertex's second place in a texture, and always repeats. */
  isSecond?: boolean;
}

interface Common {
  /** What it gives off, which may be over 1. */
  emissive: Vec3;
  /** The part of its vertices' colour that stands for that, for a renderer which knows no finishes. */
  glowInColor: Vec3;
  normalScale: number;
}

/** glTF's metal and roughness. */
export interface PhysicalFinish extends Common {
  kind: 'physical';
  metal: number;
  roughness: number;
  occlusionStrength: number;
  /** `metalRough` has roughness in green and metal in blue, and `occlusion` is in red. */
  maps: Partial<Record<'normal' | 'emissive' | 'metalRough' | 'occlusion', FinishMap>>;
}

/** MToon, with the meanings of `VRMC_materials_mtoon` 1.0. */
export interface Toon {
  shade: Vec3;
  shift: number;
  toony: number;
  /** Multiplies the `matcap` image, and counts only with one. */
  matcap: Vec3;
  rim: { color: Vec3; power: number; lift: number; lightingMix: number };
  /** `width` is in metres, or with `isOnScreen` a share of the picture's height. */
  outline?: { width: number; isOnScreen: boolean; color: Vec3; lightingMix: number };
}

export interface ToonFinish extends Common, Toon {
  kind: 'toon';
  /** `outlineWidth` is in green. */
  maps: Partial<Record<'normal' | 'emissive' | 'shade' | 'matcap' | 'outlineWidth', FinishMap>>;
}

export type Finish = PhysicalFinish | ToonFinish;
export type MapRole = keyof PhysicalFinish['maps'] | keyof ToonFinish['maps'];

/** The colour of a map that changes nothing, to stand in for one that is missing or damaged. */
export const NEUTRAL_MAPS: Record<MapRole, [number, number, number]> = {
  normal: [128, 128, 255],
  emissive: [0, 0, 0],
  metalRough: [255, 255, 0],
  occlusion: [255, 255, 255],
  shade: [255, 255, 255],
  matcap: [0, 0, 0],
  outlineWidth: [255, 255, 255],
};
