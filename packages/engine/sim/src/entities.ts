import { combineRotations, type Position, type Quat, rotationOfHeading } from '@portalspace/space';
import { Not, query } from 'bitecs';
import type { Controls } from './components.ts';
import type { Simulation } from './simulation.ts';

/** Present for players only. */
export function controlsOf(sim: Simulation, slot: number): Controls | undefined {
  return sim.components.Player.controls[slot];
}

export function positionOf({ components: { Transform } }: Simulation, slot: number): Position {
  return { x: Transform.x[slot], y: Transform.y[slot], z: Transform.z[slot], cell: Transform.cell[slot] };
}

/** How a tilted entity lies, its heading included. One that only turns has none. */
export function orientationOf({ components: { Tilt, Transform } }: Simulation, slot: number): Quat | undefined {
  const tilt = Tilt.rotation[slot];
  return tilt && combineRotations(rotationOfHeading(Transform.heading[slot]), tilt);
}

/** How the entity's model lies: its appearance's own rotation, and then its orientation or its heading. */
export function rotationOf(sim: Simulation, slot: number): Quat {
  const { Identity, Transform } = sim.components;
  const orientation = orientationOf(sim, slot) ?? rotationOfHeading(Transform.heading[slot]);
  return combineRotations(orientation, Identity.appearance[slot].rotation);
}

/** In no particular order, and valid only until the next command. */
export function liveSlots({ ecs, components: { Identity, Removed } }: Simulation): ArrayLike<number> {
  return query(ecs, [Identity, Not(Removed)]);
}

/** In no particular order, and valid only until the next command. */
export function playerSlots({
  ecs,
  components: { Player, Removed },
}: Simulation): ArrayLike<number> & Iterable<number> {
  return query(ecs, [Player, Not(Removed)]);
}

export function isAsleep({ components }: Simulation, slot: number): boolean {
  return components.Steered.sleeps[slot] === 1;
}

export function isHiddenFrom({ components }: Simulation, slot: number, playerId: number): boolean {
  const { Hidden, Identity } = components;
  const listed = Hidden.from[slot]?.has(playerId);
  return listed === (Hidden.inverted[slot] === 0) && Identity.id[slot] !== playerId;
}

/** Players, spawned entities, buildings and objects. */
export function countEntities({ slots, statics }: Simulation): number {
  let count = slots.size;
  for (const list of statics.values()) count += list.length;
  return count;
}
