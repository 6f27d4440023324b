import { distance, type Lane, type Place, type Player, type PluginContext, type Point, type SpawnedEntity } from 'portalspace';

export const headingTo = (from: Point, to: Point): number => (Math.atan2(to.x - from.x, to.y - from.y) * 180) / Math.PI;

/** The middle of the nearest lane that has room. */
function findParking(ctx: PluginContext, lanes: Lane[], near: Point): Place {
  const spots = lanes
    .map(({ points }) => ({ ...points[points.length >> 1], heading: headingTo(points[0], points.at(-1)!) }))
    .toSorted((a, b) => distance(a, near) - distance(b, near));
  const cars = ctx.entities.find({ kind: 'spawned' }).filter(({ traits }) => traits.solid);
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

  function tow(): void {
    cab.teleport(findParking(ctx, lanes, cab.position));
    if (player.vehicle !== cab) player.enter(cab);
  }
  return { cab, tow };
}
