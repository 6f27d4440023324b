import { escapeFrom, isAtSea, nearestShore, OVERHANG_METERS } from '@portalspace/physics';
import { type Command, controlsOf, positionOf, type Simulation } from '@portalspace/sim';
import { distanceToLandblock, type LandblockId, type Position } from '@portalspace/world';

/** Those who stand on their own feet: players, and entities that have walked. */
function standers(sim: Simulation): { id: number; at: Position }[] {
  const { Steered, Identity } = sim.components;
  const found: { id: number; at: Position }[] = [];
  for (const [id, slot] of sim.slots) {
    const stands = controlsOf(sim, slot) ?? Steered.move[slot];
    if (stands && !Identity.appearance[slot].look?.attachment) found.push({ id, at: positionOf(sim, slot) });
  }
  return found;
}

/**
 * The teleports that free whoever this tick's changes have trapped: in the open sea or in scenery after an edit of the
 * ground, or inside a solid entity. Call it last in a tick. A player with no shore in sight goes to `spawn`.
 */
export function planRescues(sim: Simulation, spawn: Position | undefined): Command[] {
  const { space, changes } = sim;
  const colliders = changes.flatMap(
    (change) => (change.type === 'obstructed' && space.colliders.byKey.get(change.id)) || [],
  );
  const replaced: LandblockId[] = changes.flatMap((change) =>
    change.type === 'unloaded' && space.has(change.landblock) ? change.landblock : [],
  );
  if (colliders.length + replaced.length === 0) return [];

  function refugeOf(id: number, at: Position): Position | undefined {
    if (replaced.some((landblock) => distanceToLandblock(landblock, at.x, at.y) <= OVERHANG_METERS)) {
      if (isAtSea(space, at)) return nearestShore(space, at) ?? (controlsOf(sim, sim.slots.get(id)!) && spawn);
      const free = escapeFrom(space, at);
      if (free) return free;
    }
    for (const collider of colliders) {
      const free = collider.key !== id && escapeFrom(space, at, collider);
      if (free) return free;
    }
    return undefined;
  }

  return standers(sim).flatMap(({ id, at }) => {
    const position = refugeOf(id, at);
    return position ? { type: 'teleport', id, position } : [];
  });
}
