// Getting in and out, and being carried along.
import { createBody, LOWER_SPHERE_HEIGHT, settingsOf, trackCell, walker } from '@portalspace/mover';
import { isIndoors, outdoorCellAt, type Position, rotationOfHeading } from '@portalspace/space';
import { exitFrom, pointOn, type Pose } from '@portalspace/vehicles';
import { controlsOf, orientationOf, positionOf } from '../entities.ts';
import type { Simulation } from '../simulation.ts';
import { boardAtOnce, publishBody } from '../systems/movement.ts';
import type { Ride, Vehicle } from './state.ts';

const poseOf = (sim: Simulation, { slot }: Vehicle): Pose => ({
  position: positionOf(sim, slot),
  rotation: orientationOf(sim, slot) ?? rotationOfHeading(sim.components.Transform.heading[slot]),
});

function seatOf(sim: Simulation, { vehicle, seat }: Ride): Position {
  const pose = poseOf(sim, vehicle);
  const at = pointOn(pose, vehicle.rig.chassis.seats[seat]);
  if (!isIndoors(at.cell)) return { x: at.x, y: at.y, z: at.z, cell: outdoorCellAt(at.x, at.y) };
  const from = { ...pose.position, z: pose.position.z + LOWER_SPHERE_HEIGHT };
  return { ...at, cell: trackCell(sim.space, from, { ...at, z: at.z + LOWER_SPHERE_HEIGHT }) };
}

/** Puts a player somewhere at once, at rest, and has their client told. */
function put(sim: Simulation, slot: number, position: Position, heading: number): void {
  const { Mover, Transform, Identity } = sim.components;
  Mover.body[slot] = Object.assign(createBody(position), settingsOf(walker, Mover.body[slot]));
  publishBody(sim, slot, heading, 'idle');
  Transform.warps[slot]++;
  Transform.warpTick[slot] = sim.tick;
  const controls = controlsOf(sim, slot)!;
  controls.overrides++;
  controls.placedHeading = Transform.heading[slot];
  sim.changes.push({ type: 'teleported', id: Identity.id[slot], slot });
}

/** Frees a player's seat, if they have one, and leaves them where they are. */
export function unseat(sim: Simulation, id: number): void {
  const ride = sim.riders.get(id);
  if (!ride) return;
  sim.riders.delete(id);
  ride.vehicle.riders[ride.seat] = 0;
  sim.changes.push({ type: 'seated', id, vehicle: ride.vehicle.id, isAboard: false });
}

/** It does nothing if the vehicle has gone or the seat is taken. */
export function enterVehicle(sim: Simulation, slot: number, vehicleId: number, seat: number): void {
  const id = sim.components.Identity.id[slot];
  const vehicle = sim.vehicles.get(vehicleId);
  if (vehicle?.riders[seat] !== 0) return;
  unseat(sim, id);
  const ride = { vehicle, seat };
  vehicle.riders[seat] = id;
  sim.riders.set(id, ride);
  put(sim, slot, seatOf(sim, ride), sim.components.Transform.heading[vehicle.slot]);
  sim.changes.push({ type: 'seated', id, vehicle: vehicleId, isAboard: true });
}

export function exitVehicle(sim: Simulation, id: number): void {
  const ride = sim.riders.get(id);
  if (!ride) return;
  const { vehicle, seat } = ride;
  const { chassis } = vehicle.rig;
  const spot = exitFrom(sim.space, vehicle.id, poseOf(sim, vehicle), chassis, chassis.seats[seat]);
  unseat(sim, id);
  const slot = sim.slots.get(id)!;
  put(sim, slot, spot, sim.components.Transform.heading[vehicle.slot]);
  boardAtOnce(sim, slot);
}

/** Puts a vehicle's riders in their seats. They are teleported when it is. */
export function carryRidersOf(sim: Simulation, vehicle: Vehicle): void {
  const { Mover, Transform } = sim.components;
  const heading = Transform.heading[vehicle.slot];
  for (const id of vehicle.riders) {
    if (id === 0) continue;
    const [slot, position] = [sim.slots.get(id)!, seatOf(sim, sim.riders.get(id)!)];
    if (Transform.warpTick[vehicle.slot] > Transform.warpTick[slot]) put(sim, slot, position, heading);
    const body = Mover.body[slot];
    body.x = position.x;
    body.y = position.y;
    body.z = position.z;
    body.cell = position.cell;
    publishBody(sim, slot, heading, 'idle');
  }
}
