// What stands in the way of the follow camera's view, and what to do about it.
import { boxAround, overlaps, sweepSphere } from '@portalspace/mover';
import type { Point, Position } from '@portalspace/space';
import { metersBetween, pointAhead, type Scene } from './camera.ts';

/** A gate is smaller than this each way. Anything larger is scenery, whatever it offers. */
const DOOR_METERS_MAX = 5;
/** Something this near fills the picture, and a view this long is worth turning for. */
const BLOCKED_METERS = 2.5;
const OPEN_METERS = 6;
const VIEW_RADIUS_METERS = 0.25;
const TURN_STEP_DEGREES = 15;

/** The ids of the doors and other solid things to use that are near a line. The camera passes through them. */
export function usablesNear({ space, entities }: Scene, from: Point, to: Point): number[] {
  const reach = boxAround(
    [from, to].flatMap(({ x, y, z }) => [-1, 1].map((by): [number, number, number] => [x + by, y + by, z + by])),
  );
  return [...space.colliders.byKey.values()].flatMap(({ key, solid: { box } }) => {
    const meters = Math.max(box.maxX - box.minX, box.maxY - box.minY, box.maxZ - box.minZ);
    return overlaps(box, reach) && meters < DOOR_METERS_MAX && entities?.get(key)?.look?.prompt ? key : [];
  });
}

/** `heading`, unless that faces a wall or a pillar from close by. Then the nearest one that looks into the open. */
export function openHeading(scene: Scene, head: Position, heading: number): number {
  function metersAhead(turn: number): number {
    const end = pointAhead(head, { heading: heading + turn, pitch: 0 }, OPEN_METERS);
    const ignored = new Set(usablesNear(scene, head, end));
    return metersBetween(head, sweepSphere(scene.space, head, end, VIEW_RADIUS_METERS, ignored).position);
  }
  let best = { turn: 0, meters: metersAhead(0) };
  if (best.meters >= BLOCKED_METERS) return heading;
  for (let degrees = TURN_STEP_DEGREES; degrees <= 180; degrees += TURN_STEP_DEGREES) {
    for (const turn of [degrees, -degrees]) {
      const meters = metersAhead(turn);
      if (meters > best.meters + VIEW_RADIUS_METERS) best = { turn, meters };
    }
  }
  return (heading + best.turn + 360) % 360;
}
