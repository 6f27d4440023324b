import { definePlugin, distance, type PluginContext, type Point, type Scope, type Town } from 'portalspace';
import { drive } from './cars.ts';
import { createCast, STEP_SECONDS } from './cast.ts';
import { createTown } from './town.ts';
import { walk } from './walkers.ts';

/** A town has traffic while a player is this near to its middle. */
const AWAKE_METERS = 900;

/** Points that cover each player on foot, each of their vehicles, and where those are about to be. */
function findObstacles({ players, entities }: PluginContext): Point[] {
  const vehicles = new Set(entities.find({ kind: 'spawned', archetype: 'car' }));
  const points: Point[] = [];
  for (const { vehicle, position } of players.all()) {
    if (vehicle) vehicles.add(vehicle);
    else points.push(position);
  }
  for (const { position, heading, velocity } of vehicles) {
    const { x, y, z } = position;
    const [east, north] = [Math.sin((heading * Math.PI) / 180), Math.cos((heading * Math.PI) / 180)];
    for (const meters of [-1.5, 0, 1.5]) points.push({ x: x + meters * east, y: y + meters * north, z });
    for (const seconds of [0.4, 0.8]) points.push({ x: x + seconds * velocity.x, y: y + seconds * velocity.y, z });
  }
  return points;
}

async function runTown(
  ctx: PluginContext<{ cars: number; people: number }>,
  { position, radius }: Town,
): Promise<void> {
  const streets = await ctx.world.streets(position, radius);
  const town = await ctx.inTick(() => createTown(streets, ctx.settings, ctx.random));
  const show = createCast(ctx, town);
  ctx.time.every(STEP_SECONDS, () => {
    const obstacles = findObstacles(ctx);
    for (const car of town.cars) drive(car, STEP_SECONDS, obstacles, ctx.random);
    for (const walker of town.walkers) walk(walker, STEP_SECONDS, ctx.random);
    const viewers = ctx.players.all().map((player) => player.position);
    show(viewers, obstacles);
  });
}

export default definePlugin({
  name: 'traffic',
  apiVersion: 1,
  settings: {
    cars: { type: 'number', min: 0, max: 30, default: 14, help: 'To a kilometre of street' },
    people: { type: 'number', min: 0, max: 60, default: 30, help: 'To a kilometre of street' },
  },
  setup(ctx) {
    /** By where each town is. Its scope owns its timers and its entities. */
    const awake = new Map<string, { town: Town; scope: Scope }>();

    async function wakeTownsNear(place: Point): Promise<void> {
      for (const town of await ctx.world.towns(place, AWAKE_METERS)) {
        const key = `${town.position.x},${town.position.y}`;
        if (awake.has(key)) continue;
        const scope = ctx.scope();
        awake.set(key, { town, scope });
        scope.task(() => runTown(scope, town));
      }
    }

    ctx.players.each((player, visit) => {
      visit.time.every(2, () => wakeTownsNear(player.position));
      return wakeTownsNear(player.position);
    });
    ctx.time.every(5, () => {
      for (const [key, { town, scope }] of awake) {
        if (ctx.players.all().some(({ position }) => distance(position, town.position) < 2 * AWAKE_METERS)) continue;
        scope.dispose();
        awake.delete(key);
      }
    });
  },
});
