import { BODY_SIZE, type BodyShape, fitShape } from '@portalspace/bodies';
import { rotationOfHeading } from '@portalspace/space';
import type { Appearance } from '../commands.ts';
import { orientationOf, positionOf } from '../entities.ts';
import type { Simulation } from '../simulation.ts';
import { publishBody } from '../systems/movement.ts';
import { placeCollider } from '../systems/solids.ts';
import { fitJoint, homeAt } from './joints.ts';
import { publishRigid } from './publish.ts';

/** Stands in until a model's size is known. */
const SPECK: BodyShape = { type: 'sphere', centre: [0, 0, 0], half: [0.01, 0.01, 0.01] };

/** Nothing, until the simulation has been told about the model. */
function shapeOf(sim: Simulation, slot: number, appearance: Appearance): BodyShape | undefined {
  const { model, look, body } = appearance;
  const box = look?.solid?.box && sim.components.Solid.shape[slot]!.box;
  const type = body?.shape ?? (look?.solid && !box ? 'hull' : 'box');
  if (type === 'hull' && !sim.shapes.has(model)) return undefined;
  const from = (type === 'hull' && sim.shapes.get(model)) || box || sim.bounds.get(model);
  return from && fitShape(type, from, appearance);
}

export function dropBody(sim: Simulation, id: number): void {
  const body = sim.physics.bodies.get(id);
  if (body) sim.physics.remove(body);
  sim.rigids.delete(id);
}

function standUp(sim: Simulation, slot: number): void {
  const { Identity, Mover, Tilt, Transform } = sim.components;
  dropBody(sim, Identity.id[slot]);
  Object.assign(Mover.body[slot], { vx: 0, vy: 0, vz: 0 });
  Tilt.rotation[slot] = undefined;
  publishBody(sim, slot, Transform.heading[slot], 'idle');
  placeCollider(sim, slot);
}

/**
 * Gives an entity the rigid body that its appearance calls for. Call it once the entity has its collider. A body whose
 * model is being replaced keeps the shape that it had until the new one is known, and one that is carried is no body.
 */
export function fitBody(sim: Simulation, slot: number): void {
  const { physics, rigids } = sim;
  const { Identity, Transform } = sim.components;
  const id = Identity.id[slot];
  const appearance = Identity.appearance[slot];
  let body = physics.bodies.get(id);
  if (!appearance.body || appearance.look?.attachment) return body && standUp(sim, slot);

  const shape = appearance.look?.vehicle ? undefined : shapeOf(sim, slot, appearance);
  const fits = shape?.half.every((half) => 2 * half <= BODY_SIZE.max);
  const { mass, friction, bounce, buoyancy } = appearance.body;
  const spec = { shape: (fits ? shape : body?.spec.shape) ?? SPECK, mass, friction, bounce, buoyancy };
  const fitted = JSON.stringify([spec, fits]);
  if (!body) {
    const rotation = orientationOf(sim, slot) ?? rotationOfHeading(Transform.heading[slot]);
    body = physics.add(id, spec, { position: positionOf(sim, slot), rotation });
    rigids.set(id, { home: homeAt(body), fitted: '', hasFallen: false });
    publishRigid(sim, body);
  }
  const rigid = rigids.get(id)!;
  // A vehicle has a shape and a rig of its own.
  if (appearance.look?.vehicle) rigid.fitted = '';
  else if (rigid.fitted !== fitted) {
    rigid.fitted = fitted;
    physics.refit(body, spec, undefined);
    body.isHeld = fits === false || spec.shape === SPECK;
    if (fits === false) sim.changes.push({ type: 'oversized', id });
  }
  fitJoint(sim, body);
}
