import { boxShape, entityCollider } from '@portalspace/physics';
import { addComponent, Not, query, removeComponent } from 'bitecs';
import { positionOf } from '../entities.ts';
import type { Simulation } from '../simulation.ts';

/** Moves an entity's collider, if it has one, to where the entity is. */
export function placeCollider(sim: Simulation, slot: number): void {
  const { Identity, Transform, Solid } = sim.components;
  const shape = Solid.shape[slot];
  if (!shape) return;
  const collider = entityCollider(shape, positionOf(sim, slot), Transform.heading[slot], Identity.appearance[slot]);
  sim.space.setCollider(Identity.id[slot], collider);
}

export function dropCollider(sim: Simulation, slot: number): void {
  const { Identity, Solid } = sim.components;
  if (Solid.shape[slot]) sim.space.removeCollider(Identity.id[slot]);
  Solid.shape[slot] = undefined;
}

/** Gives an entity the collider that its appearance calls for. A model's own has to wait for its `shape` command. */
export function fitCollider(sim: Simulation, slot: number): void {
  const { Identity, Solid } = sim.components;
  const { model, look } = Identity.appearance[slot];
  dropCollider(sim, slot);
  (look?.solid ? addComponent : removeComponent)(sim.ecs, slot, Solid);
  if (look?.solid) Solid.shape[slot] = look.solid.box ? boxShape(look.solid.box) : sim.shapes.get(model);
  placeCollider(sim, slot);
}

function walkingSolids({ ecs, components: { Solid, Steered, Asleep, Removed } }: Simulation): Iterable<number> {
  return query(ecs, [Solid, Steered, Not(Asleep), Not(Removed)]);
}

/** A walker would otherwise collide with itself. */
export function liftWalkingSolids(sim: Simulation): void {
  for (const slot of walkingSolids(sim)) sim.space.removeCollider(sim.components.Identity.id[slot]);
}

export function placeWalkingSolids(sim: Simulation): void {
  for (const slot of walkingSolids(sim)) placeCollider(sim, slot);
}
