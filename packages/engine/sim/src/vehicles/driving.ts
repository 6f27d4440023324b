import type { RigidBody } from '@portalspace/bodies';
import { carryLoad, type DriveInput, findLoad, motionOf, UNATTENDED } from '@portalspace/vehicles';
import type { Controls } from '../components.ts';
import { controlsOf } from '../entities.ts';
import type { Simulation } from '../simulation.ts';
import { isIdle } from '../systems/movement.ts';
import { INPUT_BACKLOG_AT_REST, INPUT_WAIT_TICKS, nextInput } from '../systems/players.ts';
import { carryRidersOf } from './seats.ts';
import type { Vehicle } from './state.ts';

/** In metres a second. A tick that is skipped below this moves nothing that anyone could see. */
const STILL_SPEED = 0.02;

const isStill = ({ velocity: { x, y, z } }: RigidBody): boolean => x * x + y * y + z * z < STILL_SPEED * STILL_SPEED;

/** One input a tick, as on foot. Nothing while the next is late, and after half a second of that the driver is gone. */
function takeInput(controls: Controls, maySkip: boolean): DriveInput | undefined {
  const { queue } = controls;
  while (maySkip && queue.length > INPUT_BACKLOG_AT_REST && isIdle(queue[0].move) && !queue[0].move.lift) queue.shift();
  const input = nextInput(controls);
  if (!input) return ++controls.ticksWithoutInput > INPUT_WAIT_TICKS ? UNATTENDED : undefined;
  return input.move;
}

/** Takes an input from each rider, and returns the driver's. */
function inputOf(sim: Simulation, { riders }: Vehicle, body: RigidBody): DriveInput | undefined {
  let driven: DriveInput | undefined = UNATTENDED;
  for (let seat = 0; seat < riders.length; seat++) {
    if (riders[seat] === 0) continue;
    const slot = sim.slots.get(riders[seat])!;
    const input = takeInput(controlsOf(sim, slot)!, seat > 0 || isStill(body));
    if (seat === 0 && !sim.components.Mover.body[slot].frozen) driven = input;
  }
  return driven;
}

function workFork({ physics, vehicles }: Simulation, vehicle: Vehicle, body: RigidBody): void {
  const { rig, held } = vehicle;
  const isFree = (id: number): boolean => ![...vehicles.values()].some(({ load }) => load?.id === id);
  if (!held && (rig.input.lift ?? 0) > 0) vehicle.load ??= findLoad(physics, body, rig, isFree);
  if (vehicle.load && !carryLoad(physics, body, rig, vehicle.load, !held)) vehicle.load = undefined;
}

/** Before the rigid bodies move. A vehicle waits for its driver's input, so that it goes exactly as their client predicted. */
export function driveVehicles(sim: Simulation): void {
  const { physics } = sim;
  for (const vehicle of sim.vehicles.values()) {
    const { rig, riders } = vehicle;
    const body = physics.bodies.get(vehicle.id)!;
    const input = inputOf(sim, vehicle, body);
    if (input) rig.input = input;
    else vehicle.held = motionOf(body);
    rig.isDriven = Boolean(riders[0]) || vehicle.load !== undefined;
    if (rig.chassis.fork) workFork(sim, vehicle, body);
    if (vehicle.held) physics.lull(body);
    else if (rig.isDriven) physics.wake(body);
  }
}

/** After the rigid bodies have moved. */
export function carrySeated(sim: Simulation): void {
  for (const vehicle of sim.vehicles.values()) {
    if (vehicle.held) sim.physics.place(sim.physics.bodies.get(vehicle.id)!, vehicle.held);
    vehicle.held = undefined;
    carryRidersOf(sim, vehicle);
  }
}

/** For the simulation's hash, which has their bodies already. */
export function* numbersOfVehicles({ vehicles }: Simulation): Generator<number> {
  for (const { rig, riders, load } of vehicles.values())
    yield* [...riders, rig.levers.steer, rig.levers.fork, ...rig.wheelSpins, load?.id ?? 0];
}
