import type { Probe } from '@portalspace/common';
import { removeEntity } from 'bitecs';
import { recordHistory } from './history.ts';
import type { Simulation } from './simulation.ts';
import { moveBodies } from './systems/bodies.ts';
import { moveAttached, moveGliding } from './systems/carried.ts';
import { movePlayers } from './systems/players.ts';
import { fadeRides, recordHeadings } from './systems/riders.ts';
import { updateSleep } from './systems/sleep.ts';
import { liftWalkingSolids, placeWalkingSolids } from './systems/solids.ts';
import { moveSteered } from './systems/steered.ts';
import { steerWalkers } from './systems/walking.ts';
import { carrySeated, driveVehicles } from './vehicles/driving.ts';

const keepHistory = ({ history, tick, components, slotsUsed }: Simulation): void =>
  recordHistory(history, tick, components.Transform, slotsUsed);

const systems = [
  movePlayers,
  steerWalkers,
  updateSleep,
  liftWalkingSolids,
  moveSteered,
  fadeRides,
  placeWalkingSolids,
  moveGliding,
  driveVehicles,
  moveBodies,
  carrySeated,
  moveAttached,
  keepHistory,
];

export function stepSimulation(sim: Simulation, probe?: Probe): void {
  sim.tick++;
  for (const system of systems) {
    probe?.system(system.name);
    system(sim);
  }
}

/** Call once everyone has read `changes`. Slots are freed only here, since bitecs would reuse them at once. */
export function endTick(sim: Simulation): void {
  const { ecs, changes } = sim;
  const { Player, Tilt } = sim.components;
  recordHeadings(sim);
  for (const change of changes) {
    if (change.type !== 'removed') continue;
    Player.controls[change.slot] = Tilt.rotation[change.slot] = undefined;
    removeEntity(ecs, change.slot);
  }
  changes.length = 0;
}
