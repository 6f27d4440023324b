import { boxShape, CARRY_METERS_MAX, entityCollider } from '@portalspace/mover';
import { NO_ROTATION, type Position } from '@portalspace/space';
import { addComponent, Not, query, removeComponent } from 'bitecs';
import { orientationOf, positionOf } from '../entities.ts';
import { isSteered } from '../moves.ts';
import type { Simulation } from '../simulation.ts';
import { carryRiders } from './riders.ts';

/** Wakes the rigid bodies that may lie on an entity's collider. Bodies wake each other, and a walker shoves them. */
function wakeBodiesAt(sim: Simulation, slot: number): void {
  const { physics, space } = sim;
  const id = sim.components.Identity.id[slot];
  if (physics.bodies.size === 0 || physics.bodies.has(id) || isSteered(sim, slot)) return;
  const box = space.colliders.byKey.get(id)?.solid.box;
  if (box) physics.wakeWithin({ ...box, maxZ: box.maxZ + 0.1 });
}

/** Moves an entity's collider, if it has one, to where the entity is. Whoever stands on it goes along. */
export function placeCollider(sim: Simulation, slot: number): void {
  const { Identity, Transform, Solid } = sim.components;
  const shape = Solid.shape[slot];
  if (!shape) return;
  const facing = orientationOf(sim, slot) ?? Transform.heading[slot];
  const collider = entityCollider(shape, positionOf(sim, slot), facing, Identity.appearance[slot]);
  wakeBodiesAt(sim, slot);
  sim.space.setCollider(Identity.id[slot], collider);
  wakeBodiesAt(sim, slot);
  carryRiders(sim, Identity.id[slot], placeCollider);
}

/** Whether a teleport is one tick of a solid entity's movement, which clients are to draw as such. */
export function isSlide({ components: { Solid, Transform } }: Simulation, slot: number, to: Position): boolean {
  const [x, y, z] = [to.x - Transform.x[slot], to.y - Transform.y[slot], to.z - Transform.z[slot]];
  return Solid.shape[slot] !== undefined && Math.sqrt(x * x + y * y + z * z) <= CARRY_METERS_MAX;
}

/** Call before turning an entity. A heading is sent in steps of 1.4°, which would jolt riders, and an orientation is finer. */
export function refineTurn(sim: Simulation, slot: number, heading: number): void {
  const { Solid, Tilt, Transform } = sim.components;
  if (!Solid.shape[slot] || isSteered(sim, slot) || Tilt.rotation[slot] || heading === Transform.heading[slot]) return;
  Tilt.rotation[slot] = NO_ROTATION;
}

/** As `placeCollider`, for one that is to stay. Whoever it encloses can then be moved out. */
export function plantCollider(sim: Simulation, slot: number): void {
  const { Identity, Solid } = sim.components;
  placeCollider(sim, slot);
  if (Solid.shape[slot]) sim.changes.push({ type: 'obstructed', id: Identity.id[slot] });
}

export function dropCollider(sim: Simulation, slot: number): void {
  const { Identity, Solid } = sim.components;
  wakeBodiesAt(sim, slot);
  if (Solid.shape[slot]) sim.space.removeCollider(Identity.id[slot]);
  Solid.shape[slot] = undefined;
}

/**
 * Gives an entity the collider that its appearance calls for. A model's own has to wait for its `shape` command, and
 * until then the entity keeps the one that it had, so that nobody falls through a floor whose file was saved.
 */
export function fitCollider(sim: Simulation, slot: number): void {
  const { Identity, Solid } = sim.components;
  const { model, look } = Identity.appearance[slot];
  const id = Identity.id[slot];
  const boxOfCollider = (): string | undefined => JSON.stringify(sim.space.colliders.byKey.get(id)?.solid.box);
  const before = boxOfCollider();
  const shape = sim.shapes.has(model) ? sim.shapes.get(model) : Solid.shape[slot];
  dropCollider(sim, slot);
  (look?.solid ? addComponent : removeComponent)(sim.ecs, slot, Solid);
  if (look?.solid) Solid.shape[slot] = look.solid.box ? boxShape(look.solid.box) : shape;
  placeCollider(sim, slot);
  if (Solid.shape[slot] && boxOfCollider() !== before) sim.changes.push({ type: 'obstructed', id });
}

function walkingSolids({ ecs, components: { Solid, Steered, Removed } }: Simulation): number[] {
  return Array.from(query(ecs, [Solid, Steered, Not(Removed)])).filter((slot) => Steered.sleeps[slot] === 0);
}

/** A walker would otherwise collide with itself. */
export function liftWalkingSolids(sim: Simulation): void {
  for (const slot of walkingSolids(sim)) sim.space.removeCollider(sim.components.Identity.id[slot]);
}

export function placeWalkingSolids(sim: Simulation): void {
  for (const slot of walkingSolids(sim)) placeCollider(sim, slot);
}
