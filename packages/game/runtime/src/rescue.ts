import {
  type Box,
  escapeFrom,
  isAtSea,
  nearestShore,
  OVERHANG_METERS,
  type PlacedCollider,
  type Sweep,
  sweepSphere,
} from '@portalspace/mover';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import { type Command, controlsOf, isSteered, positionOf, type Simulation } from '@portalspace/sim';
import { CHUNK_METERS, type ChunkKey, distanceToChunk, originOf, type Position } from '@portalspace/space';

/** A placement comes alive after its chunk has loaded, and a model's shape after that, which may have to be compiled. */
const FLOOR_PATIENCE_TICKS = 30 * TICKS_PER_SECOND;
/** A floor this near to the feet is the one that a body was meant to stand on. */
const FLOOR_METERS = 0.3;

type Area = Pick<Box, 'minX' | 'minY' | 'maxX' | 'maxY'>;

function reachOfChunk(chunk: ChunkKey): Area {
  const { x, y } = originOf(chunk);
  const far = CHUNK_METERS + OVERHANG_METERS;
  return { minX: x - OVERHANG_METERS, minY: y - OVERHANG_METERS, maxX: x + far, maxY: y + far };
}

/** Those in any of the areas who stand on their own feet: players, and entities that have walked. */
function standersIn(sim: Simulation, areas: readonly Area[]): { id: number; at: Position }[] {
  const { Identity, Transform } = sim.components;
  const { x, y } = Transform;
  const found: { id: number; at: Position }[] = [];
  let slot = 0;
  const holdsSlot = ({ minX, minY, maxX, maxY }: Area): boolean =>
    x[slot] >= minX && x[slot] <= maxX && y[slot] >= minY && y[slot] <= maxY;
  for (; slot < sim.slotsUsed; slot++) {
    if (!(controlsOf(sim, slot) ?? isSteered(sim, slot)) || !areas.some(holdsSlot)) continue;
    const id = Identity.id[slot];
    if (sim.slots.get(id) === slot && !sim.riders.has(id) && !Identity.appearance[slot].look?.attachment)
      found.push({ id, at: positionOf(sim, slot) });
  }
  return found;
}

const feelForFloor = ({ space }: Simulation, feet: Position): Sweep =>
  sweepSphere(space, { ...feet, z: feet.z + FLOOR_METERS }, { ...feet, z: feet.z - FLOOR_METERS }, 0);

/**
 * Frees whoever a change of the world has trapped: in the open sea or in scenery after an edit of the ground, inside a
 * solid entity, or under a floor that came only after they had arrived on it.
 */
export class Rescues {
  readonly #sim: Simulation;
  /** By entity, oldest first: where it was put with nothing under its feet. */
  readonly #unsupported = new Map<number, { at: Position; tick: number }>();

  constructor(sim: Simulation) {
    this.#sim = sim;
  }

  /** The teleports for this tick's changes. Call it last in a tick. A player with no shore in sight goes to `spawn`. */
  plan(spawn: Position | undefined): Command[] {
    const sim = this.#sim;
    const { space, changes } = sim;
    this.#noteArrivals();
    const colliders = changes.flatMap(
      (change) => (change.type === 'obstructed' && space.colliders.byKey.get(change.id)) || [],
    );
    const replaced: ChunkKey[] = changes.flatMap((change) =>
      change.type === 'unloaded' && space.has(change.chunk) ? change.chunk : [],
    );
    if (colliders.length + replaced.length === 0) return [];

    const refugeOf = (id: number, at: Position): Position | undefined => {
      if (replaced.some((chunk) => distanceToChunk(chunk, at.x, at.y) <= OVERHANG_METERS)) {
        if (isAtSea(space, at)) return nearestShore(space, at) ?? (controlsOf(sim, sim.slots.get(id)!) && spawn);
        const free = escapeFrom(space, at);
        if (free) return free;
      }
      for (const collider of colliders) {
        const free = collider.key !== id && (this.#missedFloor(id, at, collider) ?? escapeFrom(space, at, collider));
        if (free) return free;
      }
      return undefined;
    };

    const areas = [...colliders.map(({ solid }) => solid.box), ...replaced.map(reachOfChunk)];
    return standersIn(sim, areas).flatMap(({ id, at }) => {
      const position = refugeOf(id, at);
      return position ? { type: 'teleport', id, position } : [];
    });
  }

  #noteArrivals(): void {
    const sim = this.#sim;
    for (const [id, { tick }] of this.#unsupported) {
      if (sim.tick - tick <= FLOOR_PATIENCE_TICKS) break;
      this.#unsupported.delete(id);
    }
    for (const change of sim.changes) {
      if (change.type !== 'spawned' && change.type !== 'teleported') continue;
      const at = positionOf(sim, change.slot);
      this.#unsupported.delete(change.id);
      if (feelForFloor(sim, at).fraction === 1) this.#unsupported.set(change.id, { at, tick: sim.tick });
    }
  }

  /** Where an entity arrived, if this collider would have held it there and it has since fallen below. */
  #missedFloor(id: number, { x, y, z }: Position, { key, solid: { box } }: PlacedCollider): Position | undefined {
    const at = this.#unsupported.get(id)?.at;
    if (!at || z > at.z - FLOOR_METERS || x < box.minX || x > box.maxX || y < box.minY || y > box.maxY)
      return undefined;
    return feelForFloor(this.#sim, at).collider === key ? at : undefined;
  }
}
