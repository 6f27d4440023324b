import { specOfVehicle, VehicleRig } from '@portalspace/vehicles';
import type { Simulation } from '../simulation.ts';
import { exitVehicle } from './seats.ts';

/** Its riders get out. Call it once the entity's collider has gone, if that is going too. */
export function dropVehicle(sim: Simulation, id: number): void {
  for (const rider of sim.vehicles.get(id)?.riders ?? []) exitVehicle(sim, rider);
  sim.vehicles.delete(id);
}

/** Gives an entity's rigid body the hull and the motor that its appearance calls for. Riders stay, if their seats do. */
export function fitVehicle(sim: Simulation, slot: number): void {
  const { physics, vehicles, components } = sim;
  const id = components.Identity.id[slot];
  const appearance = components.Identity.appearance[slot];
  const [chassis, mass] = [appearance.look?.vehicle, appearance.body?.mass];
  const body = physics.bodies.get(id);
  const before = vehicles.get(id);
  if (!chassis || !mass || !body) return dropVehicle(sim, id);
  const design = JSON.stringify([chassis, mass]);
  if (before?.design === design) return;
  for (const rider of before?.riders.slice(chassis.seats.length) ?? []) exitVehicle(sim, rider);
  const rig = new VehicleRig(chassis);
  rig.wheelSpins = before?.rig.wheelSpins ?? [];
  Object.assign(rig.levers, before?.rig.levers);
  const fitted = { rig, design };
  const vehicle = Object.assign(before ?? { id, slot, riders: [], load: undefined, held: undefined }, fitted);
  const riders = chassis.seats.map((_, seat) => vehicle.riders[seat] ?? 0);
  vehicle.riders.splice(0, Infinity, ...riders);
  vehicles.set(id, vehicle);
  physics.refit(body, specOfVehicle(chassis, mass), rig);
  body.isHeld = false;
}
