import { isIndoors, magnitude, type Position, subtract, type Vec3 } from '@portalspace/space';
import type { Batcher, Sight } from './batches.ts';
import { touches } from './camera.ts';
import type { SpriteRun } from './visible.ts';
import type { Actor } from './scene.ts';

/** A soft disc that faces the eye, unless it is `level`. */
export interface Sprite {
  /** World metres. */
  center: Vec3;
  /** The one cell that it is drawn with, so that it is never drawn twice. `OUTDOORS` stands for all outdoor ones. */
  cell: number;
  radius: number;
  /** 0xRRGGBB */
  color: number;
  strength: number;
  /** How much of what is behind it hides. At 0 it only adds light. */
  cover: number;
  level?: boolean;
}

/** A halo around a point. */
export interface Glow {
  position: Position;
  color: number;
  radius: number;
}

/** Sprites fade out over the last third of this distance. */
const SEEN_METERS = 150;
/** A halo is discs at these depths within its sphere, so that the ground or a wall cuts into it softly. */
const GLOW_SLICES = [-0.6, -0.36, -0.12, 0.12, 0.36, 0.6];
const GLOW_STRENGTH = 0.9 / GLOW_SLICES.length;

export function spritesOfGlow({ position: { x, y, z }, color, radius }: Glow, cell: number, eye: Vec3): Sprite[] {
  const away = subtract([x, y, z], eye);
  const meters = magnitude(away) || 1;
  return GLOW_SLICES.map((depth) => {
    const step = (depth * radius) / meters;
    const center: Vec3 = [x + away[0] * step, y + away[1] * step, z + away[2] * step];
    return { center, cell, radius: radius * Math.sqrt(1 - depth * depth), color, strength: GLOW_STRENGTH, cover: 0.35 };
  });
}

/** Above any rug. */
const SHADE_LIFT_METERS = 0.04;
const SHADE_SEEN_METERS = 30;

/** Lamps cast no shadows, so whoever walks indoors stands in a spot of shade. */
export function shadeUnder(
  { position: { x, y, z, cell }, model, scale, playback, daylight }: Actor,
  eye: Vec3,
): Sprite[] {
  if (!isIndoors(cell) || !model.rig.motions.walk || playback.motion === 'air') return [];
  if (magnitude(subtract([x, y, z], eye)) > SHADE_SEEN_METERS) return [];
  const radius = 0.7 * model.radius * scale;
  return [
    { center: [x, y, z + SHADE_LIFT_METERS], cell, radius, color: 0, strength: 1 - daylight, cover: 0.5, level: true },
  ];
}

/** Each is its centre and radius (negative if it is level), then its colour times its strength, and how much it hides. */
export function gatherSprites(batcher: Batcher, sight: Sight, sprites: Sprite[], shown: Set<number>): SpriteRun {
  const floats: number[] = [];
  for (const { center, cell, radius, color, strength, cover, level } of sprites) {
    if (!shown.has(cell)) continue;
    const [x, y, z] = subtract(center, sight.eye);
    const share = strength * Math.min(1, 3 - (3 * Math.sqrt(x * x + y * y + z * z)) / SEEN_METERS);
    if (share <= 0 || !touches(sight.volume, x, y, z, radius)) continue;
    const channel = (shift: number): number => (share * ((color >> shift) & 0xff)) / 255;
    floats.push(x, y, z, level ? -radius : radius, channel(16), channel(8), channel(0), share * cover);
  }
  const firstTexel = batcher.append(floats);
  return { firstTexel: firstTexel ?? 0, instances: firstTexel === undefined ? 0 : floats.length / 8 };
}
