import { createBody, leaveDeck, settingsOf, walker } from '@portalspace/mover';
import {
  combineRotations,
  headingOfRotation,
  normalizeRotation,
  type Position,
  type Quat,
  rotationOfHeading,
} from '@portalspace/space';
import { addComponent, addEntity, removeComponent } from 'bitecs';
import { applyToBody } from './bodies/commands.ts';
import { dropBody, fitBody } from './bodies/fit.ts';
import type { Appearance, Command } from './commands.ts';
import { growComponents } from './components.ts';
import { controlsOf, liveSlots } from './entities.ts';
import { fitExtent } from './extents.ts';
import { dropMove, holdMove, isSteered, unsettle } from './moves.ts';
import type { Simulation } from './simulation.ts';
import { listStatics } from './statics.ts';
import { wakeBodiesIn } from './systems/bodies.ts';
import { followCarrier } from './systems/carried.ts';
import { boardAtOnce, publishBody } from './systems/movement.ts';
import { INPUT_WAIT_TICKS, queueInput } from './systems/players.ts';
import { pushWalker } from './systems/pushes.ts';
import { startRootMotion } from './systems/root-motion.ts';
import { dropCollider, fitCollider, isSlide, placeCollider, plantCollider, refineTurn } from './systems/solids.ts';
import { dropVehicle, fitVehicle } from './vehicles/fitting.ts';
import { enterVehicle, exitVehicle, unseat } from './vehicles/seats.ts';
import { applyWalkCommand, forgetWalker } from './walks.ts';

type CommandOf<Type extends Command['type']> = Extract<Command, { type: Type }>;
type EntityCommand = Exclude<Extract<Command, { id: number }>, { type: 'spawn' | 'input' | 'steer' }>;

const LONG_AGO = -0x10000;
/** By id, the slot that was last steered, which spares a search of the map. Each is checked, so worlds can share them. */
const steeredSlots = new Int32Array(0x8000);
const ENDS_A_WALK = new Set<string>(['teleport', 'glide', 'halt', 'despawn']);

function setAppearance(sim: Simulation, slot: number, appearance: Appearance): void {
  const { Identity, Attached, Glide } = sim.components;
  Identity.appearance[slot] = appearance;
  (appearance.look?.attachment ? addComponent : removeComponent)(sim.ecs, slot, Attached);
  followCarrier(sim, slot);
  fitCollider(sim, slot);
  fitExtent(sim, slot);
  if (appearance.body && (isSteered(sim, slot) || Glide.ticks[slot] > 0)) {
    forgetWalker(sim, Identity.id[slot]);
    halt(sim, slot);
  }
  fitBody(sim, slot);
  fitVehicle(sim, slot);
}

function spawn(sim: Simulation, { id, kind, appearance, position, heading }: CommandOf<'spawn'>): void {
  if (sim.slots.has(id) || sim.slots.size >= sim.entitiesMax || sim.slotsUsed >= sim.slotCapacity) return;
  const { Identity, Transform, Mover, Player, Steered, Hidden, Glide } = sim.components;
  const slot = addEntity(sim.ecs);
  sim.slots.set(id, slot);
  sim.slotsUsed = Math.max(sim.slotsUsed, slot + 1);
  growComponents(sim.components, sim.slotsUsed);
  for (const component of [Identity, Transform, Mover]) addComponent(sim.ecs, slot, component);
  Identity.id[slot] = id;
  Identity.bornTick[slot] = sim.tick;
  Glide.ticks[slot] = Steered.sleeps[slot] = 0;
  Transform.warps[slot] = 0;
  Transform.warpTick[slot] = LONG_AGO;
  Hidden.from[slot] = undefined;
  Mover.body[slot] = createBody(position);
  publishBody(sim, slot, heading, 'idle');
  setAppearance(sim, slot, appearance);
  if (kind === 'player') {
    addComponent(sim.ecs, slot, Player);
    Player.controls[slot] = { queue: [], ack: 0, viewTick: sim.tick, ticksWithoutInput: 0, overrides: 0 };
    boardAtOnce(sim, slot);
  }
  sim.changes.push({ type: 'spawned', id, slot });
}

function teleport(sim: Simulation, slot: number, position: Position, heading: number | undefined): void {
  const { Mover, Transform, Steered } = sim.components;
  if (isSlide(sim, slot, position)) refineTurn(sim, slot, heading ?? Transform.heading[slot]);
  else {
    Transform.warps[slot]++;
    Transform.warpTick[slot] = sim.tick;
  }
  Mover.body[slot] = Object.assign(createBody(position), settingsOf(walker, Mover.body[slot]));
  publishBody(sim, slot, heading ?? Transform.heading[slot], 'idle');
  if (heading !== undefined) Steered.heading[slot] = heading;
  Steered.sleeps[slot] = 0;
  plantCollider(sim, slot);
  const controls = controlsOf(sim, slot);
  if (!controls) return;
  boardAtOnce(sim, slot);
  controls.overrides++;
  controls.placedHeading = Transform.heading[slot];
}

function input(sim: Simulation, command: CommandOf<'input'>): void {
  const slot = sim.slots.get(command.id);
  const controls = slot === undefined ? undefined : controlsOf(sim, slot);
  if (controls) queueInput(controls, command.input);
}

function steer(sim: Simulation, { id, move }: CommandOf<'steer'>): void {
  const at = (id >>> 1) % steeredSlots.length;
  const guess = steeredSlots[at];
  const slot = sim.components.Identity.id[guess] === id && isSteered(sim, guess) ? guess : sim.slots.get(id);
  if (slot === undefined || controlsOf(sim, slot) || sim.physics.bodies.has(id)) return;
  steeredSlots[at] = slot;
  forgetWalker(sim, id);
  holdMove(sim, slot, move);
}

function halt(sim: Simulation, slot: number): void {
  const { Glide, Mover, Transform } = sim.components;
  dropMove(sim, slot);
  removeComponent(sim.ecs, slot, Glide);
  Glide.ticks[slot] = 0;
  leaveDeck(Mover.body[slot]);
  Object.assign(Mover.body[slot], { vx: 0, vy: 0, vz: 0, driftX: 0, driftY: 0, rootMotions: undefined });
  publishBody(sim, slot, Transform.heading[slot], 'idle');
}

function glide(sim: Simulation, slot: number, { to, ticks }: CommandOf<'glide'>): void {
  const { Glide } = sim.components;
  halt(sim, slot);
  addComponent(sim.ecs, slot, Glide);
  Glide.to[slot] = to;
  Glide.ticks[slot] = ticks;
}

function face(sim: Simulation, slot: number, heading: number): void {
  sim.components.Steered.heading[slot] = heading;
  publishBody(sim, slot, heading, 'idle');
  placeCollider(sim, slot);
}

function orient(sim: Simulation, slot: number, orientation: Quat | undefined): void {
  const { Tilt, Transform } = sim.components;
  const unit = orientation && normalizeRotation(orientation);
  const heading = unit ? headingOfRotation(unit) : Transform.heading[slot];
  Tilt.rotation[slot] = unit && combineRotations(rotationOfHeading(-heading), unit);
  face(sim, slot, heading);
}

function refit(sim: Simulation, model: string): void {
  const { Identity } = sim.components;
  for (const slot of Array.from(liveSlots(sim)))
    if (Identity.appearance[slot].model === model) setAppearance(sim, slot, Identity.appearance[slot]);
}

function learnModel(sim: Simulation, command: CommandOf<'shape' | 'bounds' | 'forgetModel'>): void {
  const { model } = command;
  if (command.type === 'forgetModel') return [sim.shapes, sim.bounds].forEach((known) => known.delete(model));
  if (command.type === 'shape') sim.shapes.set(model, command.shape);
  else sim.bounds.set(model, command.box);
  refit(sim, model);
}

function defineTree(sim: Simulation, { name, tree }: CommandOf<'tree'>): void {
  if (tree) sim.trees.set(name, tree);
  else sim.trees.delete(name);
  sim.changes.push({ type: 'tree', name });
}

function applyToEntity(sim: Simulation, command: EntityCommand): void {
  const { id } = command;
  const slot = sim.slots.get(id);
  if (slot === undefined) return;
  const body = sim.physics.bodies.get(id);
  if (body && applyToBody(sim, slot, body, command)) return;
  const controls = controlsOf(sim, slot);
  if (!controls && ENDS_A_WALK.has(command.type)) forgetWalker(sim, id);
  switch (command.type) {
    case 'walk':
    case 'path':
    case 'endWalk':
      if (!controls) applyWalkCommand(sim, slot, command);
      return;
    case 'resume':
      if (controls) Object.assign(controls, { queue: [], ack: 0 });
      return;
    case 'lapse':
      if (controls) Object.assign(controls, { queue: [], ticksWithoutInput: INPUT_WAIT_TICKS });
      return;
    case 'enter':
      if (controls) enterVehicle(sim, slot, command.vehicle, command.seat);
      return;
    case 'exit':
      return exitVehicle(sim, id);
    case 'teleport':
      unseat(sim, id);
      teleport(sim, slot, command.position, command.heading);
      sim.changes.push({ type: 'teleported', id, slot });
      return;
    case 'glide':
      if (!controls) glide(sim, slot, command);
      return;
    case 'halt':
      if (!controls) halt(sim, slot);
      return;
    case 'face':
      if (controls) return;
      refineTurn(sim, slot, command.heading);
      return face(sim, slot, command.heading);
    case 'orient':
      if (!controls) orient(sim, slot, command.orientation);
      return;
    case 'push':
      if (!sim.riders.has(id)) pushWalker(sim, slot, command.velocity);
      return;
    case 'rootMotion':
      if (!body && !sim.riders.has(id)) startRootMotion(sim, slot, command.steps, command.waitTicks);
      return;
    case 'parameters':
      sim.parameters.set(id, command.codes);
      sim.changes.push({ type: 'parameters', id, slot, fired: command.fired });
      return;
    case 'pace':
      Object.assign(sim.components.Mover.body[slot], settingsOf(walker, command));
      unsettle(sim, slot);
      if (controls) controls.overrides++;
      return;
    case 'restyle':
      setAppearance(sim, slot, command.appearance);
      sim.changes.push({ type: 'restyled', id, slot });
      return;
    case 'hide':
      sim.components.Hidden.from[slot] =
        command.inverted || command.from.length > 0 ? new Set(command.from) : undefined;
      sim.components.Hidden.inverted[slot] = command.inverted ? 1 : 0;
      sim.changes.push({ type: 'hidden', id, slot });
      return;
    case 'despawn':
      dropCollider(sim, slot);
      unseat(sim, id);
      dropVehicle(sim, id);
      dropBody(sim, id);
      sim.slots.delete(id);
      sim.parameters.delete(id);
      dropMove(sim, slot);
      addComponent(sim.ecs, slot, sim.components.Removed);
      sim.changes.push({ type: 'removed', id, slot });
  }
}

/** Applies one command from the inbox. */
export function applyCommand(sim: Simulation, command: Command): void {
  // These two come by the thousand in a tick.
  if (command.type === 'steer') return steer(sim, command);
  if (command.type === 'input') return input(sim, command);
  if (command.type === 'spawn') return spawn(sim, command);
  if (command.type === 'jolt') return void (sim.hasJolt = true);
  if (command.type === 'tree') return defineTree(sim, command);
  if ('model' in command) return learnModel(sim, command);
  if (command.type !== 'load' && command.type !== 'unload') return applyToEntity(sim, command);

  const loaded = sim.statics.get(command.chunk);
  if (loaded) {
    sim.space.remove(command.chunk);
    sim.statics.delete(command.chunk);
    sim.changes.push({ type: 'unloaded', chunk: command.chunk, statics: loaded });
  }
  if (command.type === 'load') {
    const statics = listStatics(command.chunk, command.contents);
    sim.space.add(command.contents.collision);
    sim.statics.set(command.chunk, statics);
    wakeBodiesIn(sim, command.chunk);
    sim.changes.push({ type: 'loaded', chunk: command.chunk, statics });
  }
}
