import {
  BODY_RADIUS,
  type CollisionSpace,
  isBottomless,
  layerOf,
  locate,
  LOWER_SPHERE_HEIGHT,
  sweepSphere,
} from '@portalspace/mover';
import type { PathQuery } from '@portalspace/nav';
import { positionOf, type Simulation, type Walk } from '@portalspace/sim';
import { chunkAt, type Place, type Point, type Position } from '@portalspace/space';
import { isObstacle } from './nav-changes.ts';
import type { Streaming } from './streaming.ts';

/** In a straight line. A walk this long over new ground keeps other queries waiting for a second or two. */
const WALK_METERS_MAX = 1000;
/** A place where no body fits is taken to mean the nearest spot, if that is this near. */
const NUDGE_METERS_MAX = 2.5;
/** A place in the air means what lies under it. */
const DROP_METERS_MAX = 100;
const KNEE_METERS = 0.5;
/** A place this near in height to where a body would rest on an edge is on that edge. */
const EDGE_METERS = 0.3;
/** A sphere this much smaller than a body's does not brush the wall that the body leans on. */
const CLEAR_METERS = 0.002;
/** How far from a solid entity's box a walker may have to stop. */
const BESIDE_METERS = 1;

export interface Plan {
  query: PathQuery;
  /** Where the target was. */
  goal: Point;
}

export const levelMeters = (a: Place, b: Place): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

const isInLevel = (space: CollisionSpace, { x, y }: Place): boolean =>
  !space.chunks.get(chunkAt(x, y))?.ground && isBottomless(space, x, y);

/** A body stands on a ledge until its middle is nearly a radius beyond it, and so over a lower storey. */
function edgeUnder(space: CollisionSpace, feet: Position): Position | undefined {
  const middleAt = (rise: number): Position => ({ ...feet, z: feet.z + LOWER_SPHERE_HEIGHT + rise });
  const { normal, position } = sweepSphere(
    space,
    middleAt(EDGE_METERS),
    middleAt(-EDGE_METERS),
    BODY_RADIUS - CLEAR_METERS,
  );
  return normal && normal.z > 0 ? { ...feet, z: position.z - LOWER_SPHERE_HEIGHT + CLEAR_METERS } : undefined;
}

function floorUnder({ space }: Simulation, feet: Position): Position {
  const knee = { ...feet, z: feet.z + KNEE_METERS };
  const { fraction, position } = sweepSphere(space, knee, { ...feet, z: feet.z - DROP_METERS_MAX }, 0);
  if (fraction === 1) return feet;
  const mayHang = position.z < feet.z - EDGE_METERS && isInLevel(space, feet);
  return (mayHang ? edgeUnder(space, feet) : undefined) ?? { ...position, cell: feet.cell };
}

function footingOf(sim: Simulation, slot: number): Position {
  const position = positionOf(sim, slot);
  return sim.components.Mover.body[slot].grounded ? position : floorUnder(sim, position);
}

/** Under a ceiling, a body may not fit at the height of a lever or of someone's eyes. */
function dropped(sim: Simulation, place: Place): Place {
  const { x, y, z } = place;
  if (z === undefined) return place;
  const cell = locate(sim.space, { x, y, z: z + KNEE_METERS }, place.cell);
  return { ...place, z: floorUnder(sim, { x, y, z, cell }).z };
}

async function findPlace(sim: Simulation, streaming: Streaming, place: Place): Promise<Position | undefined> {
  await streaming.cover(place, 0);
  const settled = await streaming.reach(dropped(sim, place));
  if (!settled || levelMeters(settled, place) > NUDGE_METERS_MAX) return undefined;
  return place.z === undefined ? settled : floorUnder(sim, settled);
}

function slackAround(sim: Simulation, id: number): number {
  const box = sim.space.colliders.byKey.get(id)?.solid.box;
  if (!box || !isObstacle(sim, id)) return 0;
  return Math.min(box.maxX - box.minX, box.maxY - box.minY) / 2 + BESIDE_METERS;
}

/** A place inside a solid entity has been moved to one side of it, but any side will do. */
function slackForPlace(sim: Simulation, { x, y }: Place, moved: Position): number {
  const meters = levelMeters(moved, { x, y });
  if (meters === 0) return 0;
  const z = moved.z + KNEE_METERS;
  for (const [id, { solid }] of sim.space.colliders.byKey) {
    const { minX, minY, minZ, maxX, maxY, maxZ } = solid.box;
    const isInside = x >= minX && x <= maxX && y >= minY && y <= maxY && z >= minZ && z <= maxZ;
    if (isInside && isObstacle(sim, id)) return meters + slackAround(sim, id);
  }
  return 0;
}

/** What to ask the pathfinder, once both ends of the walk are loaded. Nothing if there can be no way. */
export async function planWalk(sim: Simulation, streaming: Streaming, walk: Walk): Promise<Plan | undefined> {
  const { slot, to } = walk;
  const isEntity = typeof to === 'number';
  const targetSlot = isEntity ? sim.slots.get(to) : undefined;
  const place = isEntity ? targetSlot !== undefined && positionOf(sim, targetSlot) : to;
  if (!place || !(levelMeters(positionOf(sim, slot), place) <= WALK_METERS_MAX)) return undefined;
  await streaming.cover(positionOf(sim, slot), 0);
  if (isEntity) await streaming.cover(place, 0);
  const end = targetSlot === undefined ? await findPlace(sim, streaming, place) : footingOf(sim, targetSlot);
  const from = footingOf(sim, slot);
  const layer = layerOf(sim.space, from);
  if (!end || layerOf(sim.space, end) !== layer) return undefined;
  const { x, y, z } = targetSlot === undefined ? end : positionOf(sim, targetSlot);
  const slack = isEntity ? slackAround(sim, to) : slackForPlace(sim, place, end);
  const nearMeters = isEntity ? Infinity : walk.within;
  return { query: { layer, from, to: end, slack, mayDare: isInLevel(sim.space, from), nearMeters }, goal: { x, y, z } };
}
