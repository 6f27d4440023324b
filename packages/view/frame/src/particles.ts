import {
  add,
  createRandom,
  distanceFromPlane,
  isIndoors,
  magnitude,
  OUTDOORS,
  type Position,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';
import type { RoomOpening, SceneRoom } from '@portalspace/space/scene';
import { roomOf, type Scene } from './scene.ts';
import type { Sprite } from './sprites.ts';

/** Particles to release in this frame. Lengths are metres, and times seconds. */
export interface Spray {
  position: Position;
  count: number;
  /** They were released one by one over this long, up to now. A burst has 0. */
  overSeconds: number;
  /** 0xRRGGBB */
  color: number;
  speed: number;
  rise: number;
  gravity: number;
  spread: number;
  size: number;
  seconds: number;
}

interface Particle extends Sprite {
  spray: Spray;
  start: Vec3;
  velocity: Vec3;
  bornSeconds: number;
}

/** Past this the oldest make way, so that a new burst always shows. */
export const PARTICLES_MAX = 4096;
/** A sprite's soft rim lies beyond the size that was asked for. */
const RADIUS_PER_SIZE = 0.8;
const COVER = 0.85;

export const zoneOf = (cell: number): number => (isIndoors(cell) ? cell : OUTDOORS);

function passesThrough({ plane, center, radius }: RoomOpening, from: Vec3, to: Vec3): boolean {
  const before = distanceFromPlane(plane, from[0], from[1], from[2]);
  const after = distanceFromPlane(plane, to[0], to[1], to[2]);
  if (before < 0 === after < 0) return false;
  return magnitude(subtract(add(from, times(subtract(to, from), before / (before - after))), center)) < radius;
}

/** Flies particles, and follows each through doorways. `entrances` are the rooms that open onto the outdoors nearby. */
export function createParticles(): (
  scene: Scene,
  entrances: SceneRoom[],
  sprays: Spray[],
  seconds: number,
) => Sprite[] {
  const random = createRandom(1);
  let particles: Particle[] = [];

  function withinSphere(radius: number): Vec3 {
    const up = 2 * random() - 1;
    const turn = 2 * Math.PI * random();
    const level = Math.sqrt(1 - up * up);
    return times([level * Math.cos(turn), level * Math.sin(turn), up], radius * Math.cbrt(random()));
  }

  function release(spray: Spray, seconds: number): void {
    const { position, count, overSeconds, color, size, spread, speed, rise } = spray;
    const center: Vec3 = [position.x, position.y, position.z];
    for (let i = 0; i < count; i++) {
      particles.push({
        spray,
        center,
        cell: zoneOf(position.cell),
        radius: size * RADIUS_PER_SIZE * (0.75 + random() / 2),
        color,
        strength: 1,
        cover: COVER,
        start: add(center, withinSphere(spread)),
        velocity: add(withinSphere(speed), [0, 0, rise]),
        bornSeconds: seconds - overSeconds * random(),
      });
    }
  }

  return (scene, entrances, sprays, seconds) => {
    let room = PARTICLES_MAX;
    for (const spray of sprays) if ((room -= spray.count) >= 0) release(spray, seconds);
    particles = particles.filter(({ bornSeconds, spray }) => seconds - bornSeconds < spray.seconds);
    particles.splice(0, particles.length - PARTICLES_MAX);
    if (particles.length === 0) return particles;

    const waysIn = entrances.flatMap(({ id, openings }) =>
      openings.filter(({ to }) => to === OUTDOORS).map((opening) => ({ ...opening, to: id })),
    );
    for (const particle of particles) {
      const { spray, start, velocity, center: from, cell } = particle;
      const age = seconds - particle.bornSeconds;
      const to = add(start, times(velocity, age));
      to[2] -= (spray.gravity * age * age) / 2;
      const openings = cell === OUTDOORS ? waysIn : roomOf(scene, cell, from)?.openings;
      particle.cell = openings?.find((opening) => passesThrough(opening, from, to))?.to ?? cell;
      particle.center = to;
      particle.strength = 1 - (age / spray.seconds) ** 2;
    }
    return particles;
  };
}
