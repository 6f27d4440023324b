// Shows one driver the way: by arrows on the road, a marker, and a line on the maps.
import { type Color, distance, type Player, type PluginContext, type Point, type SpawnedEntity } from 'portalspace';
import { headingTo } from './geometry.ts';

const ARROWS = 14;
/** A route runs along the middles of roads, and the arrows lie in the lane to the right of it. */
const LANE_METERS = 2;
/** A driver who is this far from the route gets another. */
const ASTRAY_METERS = 14;

export interface Goal {
  at: Point;
  label: string;
  color: Color;
}

/** Leaves out points that are under 5 m from the last, as they are in bends. */
function thin(route: Point[]): Point[] {
  const kept = route.slice(0, 1);
  for (const point of route) if (distance(point, kept.at(-1)!) >= 5) kept.push(point);
  return kept;
}

/** Returns a function to call often with where they should go. */
export function createGuide(ctx: PluginContext, player: Player): (goal: Goal | undefined) => void {
  const arrows = new Map<Point, SpawnedEntity>();
  let route: Point[] = [];
  let asked: { to: Point; seconds: number } | undefined;

  /** Far from any road there is no route, and only the marker shows. */
  async function findRoute({ at, label, color }: Goal): Promise<void> {
    const request = (asked = { to: at, seconds: ctx.time.seconds });
    const found = (await ctx.world.route(player.position, at)) ?? [];
    if (asked !== request) return;
    route = thin(found);
    ctx.ui.show(player, 'goal', { type: 'marker', at: { ...at, z: at.z + 3 }, label, color, route: found });
  }

  function layArrow(point: Point, next: Point, tint: Color): SpawnedEntity {
    const share = LANE_METERS / distance(point, next);
    const at = { x: point.x + share * (next.y - point.y), y: point.y - share * (next.x - point.x), z: point.z };
    const heading = headingTo(point, next);
    const arrow = ctx.entities.spawn({ model: 'plugin:taxi/art/arrow.glb', at, heading, tint, hidden: true });
    arrow.setVisible(player, true);
    return arrow;
  }

  return (goal) => {
    if (goal?.at !== asked?.to) [route, asked] = [[], undefined];
    const gaps = route.map((point) => distance(point, player.position));
    const gap = Math.min(...gaps);
    const isLost = !asked || (gap > ASTRAY_METERS && ctx.time.seconds > asked.seconds + 1);
    if (goal && isLost) ctx.task(() => findRoute(goal));

    const ahead = route.slice(gaps.indexOf(gap)).slice(0, ARROWS + 1);
    for (const [point, arrow] of arrows) {
      if (ahead.includes(point)) continue;
      arrow.remove();
      arrows.delete(point);
    }
    if (!goal) return ctx.ui.hide(player, 'goal');
    for (const [i, point] of ahead.slice(0, -1).entries())
      if (!arrows.has(point)) arrows.set(point, layArrow(point, ahead[i + 1], goal.color));
  };
}
