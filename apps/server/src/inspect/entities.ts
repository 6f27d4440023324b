import { formatId } from '@portalspace/common';
import { BODY_RADIUS, type Box, rayHitsBody, sweepSphere, UPPER_SPHERE_HEIGHT } from '@portalspace/mover';
import { type EntityReport, type EntityRow, INSPECTED_METERS, type Page } from '@portalspace/protocol';
import type { Runtime } from '@portalspace/runtime';
import { distance, type Entity } from '@portalspace/sdk';
import {
  controlsOf,
  isAsleep,
  positionOf,
  rayHitsEntity,
  rotationOf,
  sharesSpace,
  type Simulation,
  spaceOf,
  spaceOfEntity,
} from '@portalspace/sim';
import { add, type Point, type Position, rotate, times, type Vec3 } from '@portalspace/space';
import { createShower } from './values.ts';

const LISTED_MAX = 100;
/** A creature has moved on since the frame that was clicked, so a near miss counts, as if it were this much larger. */
const NEAR_MISS_SCALE = 2;
/** How far behind the surface that a ray has met an entity may be, as one that is solid is. */
const SURFACE_METERS = 0.3;

const BODY_BOX: Box = {
  minX: -BODY_RADIUS,
  minY: -BODY_RADIUS,
  minZ: 0,
  maxX: BODY_RADIUS,
  maxY: BODY_RADIUS,
  maxZ: UPPER_SPHERE_HEIGHT + BODY_RADIUS,
};

function rowOf({ plugins: { inspection } }: Runtime, entity: Entity): EntityRow {
  const { id, kind, name, model } = entity;
  const label = name || (entity.kind === 'spawned' && entity.archetype) || model;
  return { id, kind, label, owner: inspection.ownerOf(entity) };
}

/** The ids and slots of the entities that are in the same dungeon as the eye, or like it in none. */
function slotsAround(sim: Simulation, eye: Position): [id: number, slot: number][] {
  const space = spaceOf(sim, eye);
  return [...sim.slots].filter(([, slot]) => sharesSpace(space, spaceOfEntity(sim, slot)));
}

/** The players and spawned entities near the eye, nearest first. A search looks through the whole world. */
export function listEntities(runtime: Runtime, eye: Position, search: string): Page<EntityRow> {
  const wanted = search.trim().toLowerCase();
  const found = (wanted ? [...runtime.sim.slots] : slotsAround(runtime.sim, eye))
    .map(([id, slot]) => ({ id, meters: distance(eye, positionOf(runtime.sim, slot)) }))
    .filter(({ meters }) => wanted || meters <= INSPECTED_METERS)
    .toSorted((a, b) => a.meters - b.meters)
    .flatMap(({ id }) => runtime.plugins.inspection.entity(id) ?? [])
    .map((entity) => rowOf(runtime, entity))
    .filter(({ id, label, owner = '' }) => `${label} ${owner} #${id}`.toLowerCase().includes(wanted));
  return { rows: found.slice(0, LISTED_MAX), count: found.length };
}

/** The building or object whose collider holds a point. A solid does not know its entity, but has the same origin. */
function staticAt({ space, statics }: Simulation, { x, y, z }: Point): number | undefined {
  const holds = ({ minX, minY, minZ, maxX, maxY, maxZ }: Box): boolean =>
    Math.max(minX - x, x - maxX, minY - y, y - maxY, minZ - z, z - maxZ) < 0.05;
  for (const [key, listed] of statics) {
    const solids = space.chunks.get(key)?.squares.flatMap((square) => square?.solids.filter(({ box }) => holds(box)));
    // Objects are listed after buildings, and one that stands within a building's box is the likelier.
    const found = listed.findLast(({ position }) =>
      solids?.some((solid) => solid?.matrix[9] === position.x && solid.matrix[10] === position.y),
    );
    if (found) return found.id;
  }
  return undefined;
}

/** The first entity on a line, hidden ones included. It passes through whatever it starts inside. */
export function pickEntity({ sim }: Runtime, from: Position, to: Point): number | undefined {
  const wall = sweepSphere(sim.space, from, to, 0);
  const reach = wall.fraction + SURFACE_METERS / distance(from, to);
  const around = slotsAround(sim, from);
  function firstMet(meets: (slot: number, feet: Position) => number | undefined): number | undefined {
    const met = around.map(([id, slot]) => ({ id, fraction: meets(slot, positionOf(sim, slot)) ?? 0 }));
    return met
      .filter(({ fraction }) => fraction > 0 && fraction <= reach)
      .toSorted((a, b) => a.fraction - b.fraction)[0]?.id;
  }
  return (
    firstMet((slot, feet) => rayHitsEntity(sim, slot, feet, from, to)) ??
    wall.collider ??
    firstMet((_slot, feet) => rayHitsBody(from, to, { ...feet, z: feet.z - 1 }, NEAR_MISS_SCALE)) ??
    (wall.fraction < 1 ? staticAt(sim, wall.position) : undefined)
  );
}

function cornersOf(sim: Simulation, slot: number): Vec3[] {
  const { model, scale } = sim.components.Identity.appearance[slot];
  const box = (controlsOf(sim, slot) ? undefined : sim.bounds.get(model)) ?? BODY_BOX;
  const { x, y, z } = positionOf(sim, slot);
  return Array.from({ length: 8 }, (_, i) => {
    const corner: Vec3 = [i & 1 ? box.maxX : box.minX, i & 2 ? box.maxY : box.minY, i & 4 ? box.maxZ : box.minZ];
    return add([x, y, z], rotate(rotationOf(sim, slot), times(corner, scale)));
  });
}

function motionOf(sim: Simulation, id: number, slot: number): object {
  const [walk, body] = [sim.walkers.walking.get(id), sim.physics.bodies.get(id)];
  return {
    asleep: body ? !sim.physics.awake.has(body) : isAsleep(sim, slot),
    walkingTo: walk?.goal,
    waitsForPath: walk?.wantsPath,
  };
}

export function reportOn(runtime: Runtime, id: number): EntityReport | undefined {
  const { sim, plugins } = runtime;
  const entity = plugins.inspection.entity(id);
  if (!entity) return undefined;
  const slot = sim.slots.get(id);
  const { model, heading } = entity;
  const { x, y, z, cell } = entity.position;
  const live = entity.kind === 'player' || entity.kind === 'spawned' ? entity : undefined;
  const { archetype, key, props = {} } = entity.kind === 'spawned' ? entity : {};
  const state = { model, archetype, key, position: { x, y, z }, cell: formatId(cell), heading };
  const sections: [string, object][] = [
    ...plugins.inspection.notesOn(entity),
    ['State', { ...state, velocity: live?.velocity, ...(slot !== undefined && motionOf(sim, id, slot)) }],
    ['Traits', live?.traits ?? {}],
    ['Props', props],
    ['Data', plugins.inspection.dataOf(entity)],
  ];
  const show = createShower((text) => plugins.inspection.redact(text));
  return {
    ...rowOf(runtime, entity),
    position: { x, y, z },
    corners: slot === undefined ? undefined : cornersOf(sim, slot),
    sections: sections.map(([title, values]) => [title, show(values) as EntityReport['sections'][number][1]]),
  };
}
