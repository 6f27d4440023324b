import { createBody } from '@portalspace/physics';
import type { Position } from '@portalspace/world';
import { addComponent, addEntity, removeComponent } from 'bitecs';
import type { Command } from './commands.ts';
import { ENTITIES_MAX, SLOT_CAPACITY } from './components.ts';
import { controlsOf } from './entities.ts';
import type { Simulation } from './simulation.ts';
import { listStatics } from './statics.ts';
import { publishBody } from './systems/movement.ts';
import { queueInput } from './systems/players.ts';
import { applyWalkCommand, forgetWalker } from './walks.ts';

type CommandOf<Type extends Command['type']> = Extract<Command, { type: Type }>;

const LONG_AGO = -0x10000;
const ENDS_A_WALK = new Set<string>(['steer', 'teleport', 'glide', 'halt', 'despawn']);

function spawn(sim: Simulation, { id, kind, appearance, position, heading }: CommandOf<'spawn'>): void {
  if (sim.slots.has(id) || sim.slots.size >= ENTITIES_MAX || sim.slotsUsed >= SLOT_CAPACITY) return;
  const { Identity, Transform, Mover, Player, Hidden } = sim.components;
  const slot = addEntity(sim.ecs);
  sim.slots.set(id, slot);
  sim.slotsUsed = Math.max(sim.slotsUsed, slot + 1);
  for (const component of [Identity, Transform, Mover]) addComponent(sim.ecs, slot, component);
  Identity.id[slot] = id;
  Identity.bornTick[slot] = sim.tick;
  Identity.appearance[slot] = appearance;
  Transform.warps[slot] = 0;
  Transform.warpTick[slot] = LONG_AGO;
  Hidden.from[slot] = undefined;
  Mover.body[slot] = createBody(position);
  publishBody(sim, slot, heading, 'idle');
  if (kind === 'player') {
    addComponent(sim.ecs, slot, Player);
    Player.controls[slot] = { queue: [], ack: 0, viewTick: sim.tick, ticksWithoutInput: 0, overrides: 0 };
  }
  sim.changes.push({ type: 'spawned', id, slot });
}

function teleport(sim: Simulation, slot: number, position: Position, heading: number | undefined): void {
  const { Mover, Transform, Asleep } = sim.components;
  const { speed, frozen, flying } = Mover.body[slot];
  Mover.body[slot] = Object.assign(createBody(position), { speed, frozen, flying });
  publishBody(sim, slot, heading ?? Transform.heading[slot], 'idle');
  Transform.warps[slot]++;
  Transform.warpTick[slot] = sim.tick;
  removeComponent(sim.ecs, slot, Asleep);
  const controls = controlsOf(sim, slot);
  if (controls) controls.overrides++;
}

function steer(sim: Simulation, slot: number, { move }: CommandOf<'steer'>): void {
  const { Steered } = sim.components;
  // Copied field by field, so that a sender who steers on every tick can reuse its command.
  const held = (Steered.move[slot] ??= { ...move });
  held.forward = move.forward;
  held.strafe = move.strafe;
  held.heading = move.heading;
  held.run = move.run;
  held.jump = move.jump;
  addComponent(sim.ecs, slot, Steered);
}

function applyToEntity(sim: Simulation, command: Exclude<Command, { type: 'spawn' | 'load' | 'unload' }>): void {
  const { id } = command;
  const slot = sim.slots.get(id);
  if (slot === undefined) return;
  const controls = controlsOf(sim, slot);
  if (ENDS_A_WALK.has(command.type)) forgetWalker(sim, id);
  switch (command.type) {
    case 'walk':
    case 'path':
    case 'endWalk':
      if (!controls) applyWalkCommand(sim, slot, command);
      return;
    case 'input':
      if (controls) queueInput(controls, command.input);
      return;
    case 'resume':
      if (controls) Object.assign(controls, { queue: [], ack: 0 });
      return;
    case 'steer':
      if (!controls) steer(sim, slot, command);
      return;
    case 'teleport':
      teleport(sim, slot, command.position, command.heading);
      sim.changes.push({ type: 'teleported', id, slot });
      return;
    case 'hide':
      sim.components.Hidden.from[slot] = command.from.length > 0 ? new Set(command.from) : undefined;
      sim.changes.push({ type: 'hidden', id, slot });
      return;
    case 'despawn':
      sim.slots.delete(id);
      addComponent(sim.ecs, slot, sim.components.Removed);
      sim.changes.push({ type: 'removed', id, slot });
  }
}

/** Applies one command from the inbox. */
export function applyCommand(sim: Simulation, command: Command): void {
  if (command.type === 'spawn') return spawn(sim, command);
  if (command.type !== 'load' && command.type !== 'unload') return applyToEntity(sim, command);

  const loaded = sim.statics.get(command.landblock);
  if (loaded) {
    sim.space.remove(command.landblock);
    sim.statics.delete(command.landblock);
    sim.changes.push({ type: 'unloaded', statics: loaded });
  }
  if (command.type === 'load') {
    const statics = listStatics(command.landblock, command.contents);
    sim.space.add(command.contents.collision);
    sim.statics.set(command.landblock, statics);
    sim.changes.push({ type: 'loaded', statics });
  }
}
