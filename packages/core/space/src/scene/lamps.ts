import type { Vec3 } from '../math/shapes.ts';

/** A point light, in world metres. */
export interface Lamp {
  position: Vec3;
  color: Vec3;
  intensity: number;
  reachMeters: number;
  /** Outdoors, any other is alight only from dusk to dawn. */
  isAlwaysLit?: boolean;
  /** For a spotlight outdoors: where it points, and the cosine of the widest angle from there that it lights. */
  cone?: { axis: Vec3; cosine: number };
}

/** How much of its colour a lamp would give a surface that faces it, before that is capped at 1. */
export function strengthAt({ intensity, reachMeters }: Lamp, meters: number): number {
  return meters < reachMeters ? (intensity * (1 - meters / reachMeters)) / Math.max(1, meters * meters) : 0;
}

export function lamplightAt(lamps: Lamp[], position: Vec3, normal: Vec3): Vec3 {
  const light: Vec3 = [0, 0, 0];
  for (const lamp of lamps) {
    const x = lamp.position[0] - position[0];
    const y = lamp.position[1] - position[1];
    const z = lamp.position[2] - position[2];
    const meters = Math.sqrt(x * x + y * y + z * z);
    const cosine = (x * normal[0] + y * normal[1] + z * normal[2]) / (meters || 1);
    const share = Math.min(1, (strengthAt(lamp, meters) * Math.max(0, 0.5 + cosine)) / 1.5);
    for (let channel = 0; channel < 3; channel++) light[channel] += lamp.color[channel] * share;
  }
  return light;
}
