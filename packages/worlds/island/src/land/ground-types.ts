import { paintRock } from '@portalspace/kit/paint/rock';
import type { Canvas } from '@portalspace/kit/paint/canvas';
import * as ground from '../paint/ground.ts';

interface GroundLook {
  /** The terrain type. Numbers keep their retail meaning, which is what makes 16 to 20 water. */
  type: number;
  /** Repeats across a 24 m cell. */
  tiling: number;
  paint(): Canvas;
}

export const GROUNDS = {
  grass: { type: 1, tiling: 3, paint: ground.paintGrass },
  rock: { type: 0, tiling: 1, paint: paintRock },
  meadow: { type: 3, tiling: 3, paint: ground.paintMeadow },
  earth: { type: 7, tiling: 5, paint: ground.paintEarth },
  crops: { type: 8, tiling: 3, paint: ground.paintCrops },
  heath: { type: 9, tiling: 4, paint: ground.paintHeath },
  sand: { type: 10, tiling: 4, paint: ground.paintSand },
  snow: { type: 15, tiling: 2, paint: ground.paintSnow },
  lake: { type: 17, tiling: 2, paint: () => ground.paintWater(0x2f7f96, 0x3f96a4) },
  shallows: { type: 18, tiling: 2, paint: () => ground.paintWater(0x3496ae, 0x48aebb) },
  sea: { type: 20, tiling: 1, paint: () => ground.paintWater(0x256c9c, 0x2f80ab) },
  forest: { type: 21, tiling: 3, paint: ground.paintForestFloor },
  road: { type: 32, tiling: 4, paint: ground.paintRoad },
} satisfies Record<string, GroundLook>;

export type GroundName = Exclude<keyof typeof GROUNDS, 'road'>;

/** What grows around a vertex. Its place in this list is the scene slot of the terrain word. */
export const GROWTHS = [
  'nothing',
  'pasture',
  'flowers',
  'broadleaf',
  'autumn',
  'pines',
  'snowPines',
  'rocks',
  'shore',
  'farm',
] as const;
export type Growth = (typeof GROWTHS)[number];

/** Metres for each height byte: fine steps in the lowlands, where people walk, and coarse ones up to 337 m. */
export const HEIGHT_TABLE = Array.from({ length: 256 }, (_, i) => Math.round(8 * (0.3 * i + 0.004 * i * i)) / 8);

/** The byte whose height is nearest. */
export function heightByteOf(meters: number): number {
  return Math.min(255, Math.round((Math.sqrt(0.09 + 0.016 * Math.max(0, meters)) - 0.3) / 0.008));
}
