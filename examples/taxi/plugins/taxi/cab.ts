import {
  distance,
  type Lane,
  type Place,
  type Player,
  type PluginContext,
  type Point,
  type SpawnedEntity,
} from 'portalspace';
import { headingTo } from './geometry.ts';

/** Between tows, so that they are no way to travel. */
const TOW_SECONDS = 3;

/** The middle of the nearest lane that has room. */
function findParking(ctx: PluginContext, lanes: Lane[], near: Point, own?: SpawnedEntity): Place {
  const spots = lanes
    .map(({ points }) => ({ ...points[points.length >> 1], heading: headingTo(points[0], points.at(-1)!) }))
    .toSorted((a, b) => distance(a, near) - distance(b, near));
  const cars = ctx.entities.find({ kind: 'spawned' }).filter((entity) => entity.traits.solid && entity !== own);
  return spots.find((spot) => cars.every(({ position }) => distance(position, spot) > 10)) ?? spots[0];
}

/** Puts a player at the wheel of a taxi that is theirs alone. Returns it, and a function that brings both back to town. */
export function giveCab(ctx: PluginContext, player: Player, lanes: Lane[]): { cab: SpawnedEntity; tow: () => void } {
  const cab = ctx.entities.spawn({
    archetype: 'car',
    model: 'plugin:taxi/art/taxi.glb',
    at: findParking(ctx, lanes, player.position),
    vehicle: { topSpeed: 24, acceleration: 10, braking: 16, coasting: 5, grip: 2 },
    props: { returnSeconds: 0 },
  });
  player.enter(cab);
  ctx.events.on('use', (use) => {
    if (use.entity !== cab || use.player === player) return;
    use.cancelled = true;
    use.player.tell(`That is ${player.name}'s taxi.`);
  });

  let towedAt = -Infinity;
  function tow(): void {
    if (ctx.time.seconds < towedAt + TOW_SECONDS) return;
    towedAt = ctx.time.seconds;
    cab.teleport(findParking(ctx, lanes, cab.position, cab));
    if (player.vehicle !== cab) player.enter(cab);
  }
  return { cab, tow };
}
