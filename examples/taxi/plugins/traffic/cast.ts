// Gives entities to the cars and people that are near a player. They glide, so they cost no physics.
import { distance, type PluginContext, type Point, type SpawnedEntity, type SpawnOptions } from 'portalspace';
import { spotOfCar } from './cars.ts';
import type { Spot } from './line.ts';
import { type Car, CAR_METERS, type Town, type Walker } from './town.ts';
import { spotOfWalker } from './walkers.ts';

export const STEP_SECONDS = 0.2;
/** Each appears this near to a player, and goes a little farther out. */
const SHOWN_METERS = { car: 150, walker: 90 };
/** People step this far out of the way of players and their cars. */
const DODGE_METERS = 2.2;

const MODELS = ['saloon', 'saloon', 'estate', 'van'];
const PAINTS = ['#d8483c', '#3f7fd0', '#f2efe6', '#4c9c6a', '#8b94a3', '#8a5bb5', '#6fc3d1', '#e58a9c'];
const PEOPLE = ['mayor', 'innkeeper', 'baker', 'apothecary', 'farmer', 'fisher', 'weaver', 'merchant'];

/** `turning` is in degrees a second. */
type Actor = { entity: SpawnedEntity; turning: number };

function dodge(spot: Spot, obstacles: Point[]): Spot {
  const near = obstacles.find((obstacle) => distance(obstacle, spot) < DODGE_METERS);
  if (!near) return spot;
  const share = DODGE_METERS / (distance(near, spot) || 1);
  return { ...spot, x: near.x + share * (spot.x - near.x), y: near.y + share * (spot.y - near.y) };
}

/** Returns a function to call after each step of the town. */
export function createCast(ctx: PluginContext, town: Town): (viewers: Point[], obstacles: Point[]) => void {
  const actors = new Map<Car | Walker, Actor>();
  const turning = new Set<Actor>();
  const carLook = (): Omit<SpawnOptions, 'at'> => ({
    model: `plugin:traffic/art/${ctx.random.pick(MODELS)}.glb`,
    tint: ctx.random.pick(PAINTS),
    solid: { width: 1.8, depth: CAR_METERS, height: 1.5 },
    tags: ['traffic'],
  });
  const walkerLook = (): Omit<SpawnOptions, 'at'> => ({
    model: `bundled:${ctx.random.pick(PEOPLE)}`,
    tags: ['walker'],
  });

  function place(who: Car | Walker, at: Spot, viewers: Point[]): SpawnedEntity | undefined {
    const [isCar, actor] = ['turn' in who, actors.get(who)];
    const reach = SHOWN_METERS[isCar ? 'car' : 'walker'] + (actor ? 20 : 0);
    if (!viewers.some((viewer) => distance(viewer, at) < reach)) {
      actor?.entity.remove();
      actors.delete(who);
    } else if (!actor) {
      // Never on top of someone who has just arrived.
      if (viewers.some((viewer) => distance(viewer, at) < CAR_METERS)) return undefined;
      actors.set(who, { entity: ctx.entities.spawn({ at, ...(isCar ? carLook() : walkerLook()) }), turning: 0 });
    } else {
      const { x, y, z, heading } = at;
      if (distance(actor.entity.position, at) > 0.01) void actor.entity.moveTo({ x, y, z }, { seconds: STEP_SECONDS });
      actor.turning = (((heading - actor.entity.heading + 540) % 360) - 180) / STEP_SECONDS;
      if (Math.abs(actor.turning) > 2) turning.add(actor);
    }
    return actors.get(who)?.entity;
  }

  ctx.events.on('tick', () => {
    for (const { entity, turning: rate } of turning) entity.face(entity.heading + rate / 30);
  });

  return (viewers, obstacles) => {
    turning.clear();
    for (const car of town.cars) place(car, spotOfCar(car), viewers);
    for (const walker of town.walkers) {
      const entity = place(walker, dodge(spotOfWalker(walker), obstacles), viewers);
      const animation = walker.isWaiting ? undefined : 'walk';
      if (entity && entity.traits.animation !== animation) entity.set({ animation });
    }
  };
}
