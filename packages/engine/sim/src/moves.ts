// A steered entity's move lies in typed arrays. Thousands are read in every tick, and as objects each was a wait for memory.
import type { MoveInput } from '@portalspace/mover';
import { addComponent, removeComponent } from 'bitecs';
import type { Simulation } from './simulation.ts';

/** The numbers start as fractions, so that V8 stores doubles from the start. */
export const createMove = (): MoveInput => ({ forward: 0.5, strafe: 0.5, heading: 0.5, run: false, jump: false });

/** Whether the mover moves this spawned entity. One that has never been steered stays exactly where it was put. */
export const isSteered = ({ components }: Simulation, slot: number): boolean => components.Steered.isOn[slot] === 1;

export function readMove({ components: { Steered } }: Simulation, slot: number, out: MoveInput): MoveInput {
  out.forward = Steered.forward[slot];
  out.strafe = Steered.strafe[slot];
  out.heading = Steered.heading[slot];
  out.run = Steered.run[slot] === 1;
  out.jump = Steered.jump[slot] === 1;
  return out;
}

/** Moves the entity so on every tick from now on. */
export function holdMove({ ecs, components: { Steered } }: Simulation, slot: number, move: MoveInput): void {
  if (Steered.isOn[slot] === 0) addComponent(ecs, slot, Steered);
  Steered.isOn[slot] = 1;
  Steered.forward[slot] = move.forward;
  Steered.strafe[slot] = move.strafe;
  Steered.heading[slot] = move.heading;
  Steered.run[slot] = move.run ? 1 : 0;
  Steered.jump[slot] = move.jump ? 1 : 0;
  Steered.rests[slot] = Steered.clearTicks[slot] = 0;
}

export function standStill(sim: Simulation, slot: number, run = false): void {
  holdMove(sim, slot, { forward: 0, strafe: 0, heading: sim.components.Transform.heading[slot], run, jump: false });
}

export function dropMove({ ecs, components: { Steered } }: Simulation, slot: number): void {
  removeComponent(ecs, slot, Steered);
  Steered.isOn[slot] = 0;
}

/** Call after changing a body, unless it is then published. Its next step reads all of it afresh. */
export function unsettle({ components: { Mover, Steered } }: Simulation, slot: number): void {
  Mover.steadySpeed[slot] = 0;
  Steered.rests[slot] = Steered.clearTicks[slot] = 0;
}
