import { cross, dot, normalize, type Vec3 } from '@portalspace/space';
import { Z_AXIS } from '../maths.ts';
import type { Canvas } from './canvas.ts';

export type Uv = [u: number, v: number];

/** What a face is made of: a picture, a procedural material or a plain colour. */
export interface Material {
  /** Materials with the same function share one texture. */
  paint?: () => Canvas;
  /** Of a procedural material, which is looked up when it is drawn. Its texture coordinates are metres. */
  name?: string;
  /** 0xRRGGBB. */
  color?: number;
  /** What the picture's alpha does: cuts it out, blends it, or adds it to what is behind. */
  alpha?: 'cut' | 'blend' | 'add';
  luminosity?: number;
  repeats?: boolean;
}

/** A material, and how it lies on a face. */
export interface Finish {
  material: Material;
  uvAt(position: Vec3, faceNormal: Vec3, normal: Vec3): Uv;
}

export const plain = (color: number): Finish => ({ material: { color }, uvAt: () => [0, 0] });

/** Fills a door or a window. */
export const OPENING: Finish = { material: {}, uvAt: () => [0, 0] };

function upright(material: Material, meters: number): Finish {
  return {
    material,
    uvAt(position, faceNormal) {
      if (Math.abs(faceNormal[2]) > 0.99) return [position[0] / meters, -position[1] / meters];
      const right = normalize(cross(Z_AXIS, faceNormal));
      return [dot(position, right) / meters, dot(position, cross(right, faceNormal)) / meters];
    },
  };
}

/** A texture that repeats every `meters`, upright on walls and slopes. */
export const tiled = (paint: () => Canvas, meters: number): Finish => upright({ paint, repeats: true }, meters);

/** A procedural material, upright on walls and slopes. */
export const named = (name: string): Finish => upright({ name, repeats: true }, 1);
