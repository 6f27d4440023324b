// The way from an entity's state to the simulation. Each function pushes a command only if the simulation would change.
import { type MotorSettings, walkerFields } from '@portalspace/protocol';
import type { Appearance } from '@portalspace/sim';
import type { Models } from '../assets/models.ts';
import type { Engine } from '../engine.ts';
import { dress } from '../outfits/dress.ts';
import type { Wardrobe } from '../outfits/wardrobe.ts';
import type { EntityState } from './state.ts';
import { appearanceOf, type Defaults, type Style, traitOf } from './style.ts';
import { chassisOfStyle } from './vehicles.ts';

export interface PublishNeeds {
  engine: Pick<Engine, 'sim' | 'inbox'>;
  wardrobe: Wardrobe;
  models: Pick<Models, 'checkFigure' | 'currentName' | 'vehiclePartsOf' | 'warnIfLacking' | 'warnIfNotHuman'>;
}

type WalkerSettings = MotorSettings<typeof walkerFields>;

/** Each setting of the walker's motor is the player's trait of the same name. */
const MOTOR_TRAITS = Object.entries(walkerFields).flatMap(([name, { isSetting }]) =>
  isSetting ? (name as keyof WalkerSettings) : [],
);

/** Going through JSON also drops the keys that are undefined. */
const jsonOf = ({ name, model, scale, rotation, look, body, joint }: Appearance): string =>
  JSON.stringify({ name, model, scale, rotation, look, body, joint });

/** Logs each clip and node that the traits name, and that the model or its carrier's lacks. */
function warnOfUnknownNames({ models }: PublishNeeds, model: string, { given, checked }: Style): void {
  const { animation, motions = {}, nodes = {}, attachment, clips, expressions = {} } = checked;
  models.checkFigure(model, clips);
  for (const name of Object.keys(expressions)) models.warnIfLacking(model, 'expression', name);
  if (animation !== undefined) models.warnIfLacking(model, 'motion', animation, clips);
  for (const clip of Object.values(motions)) if (clip !== undefined) models.warnIfLacking(model, 'clip', clip, clips);
  for (const node of Object.keys(nodes)) models.warnIfLacking(model, 'node', node);
  if (attachment?.bone) models.warnIfNotHuman(given.attachment!.to.model);
  if (typeof attachment?.part === 'string') models.warnIfLacking(given.attachment!.to.model, 'node', attachment.part);
}

/** Nothing if the simulation already has it. */
function changedAppearance(needs: PublishNeeds, state: EntityState, defaults: Defaults): Appearance | undefined {
  const { look: outfit, served } = dress(needs, state, defaults.model);
  const { slot, dressedStyle: style } = state;
  const appearance = appearanceOf(style, defaults);
  if (outfit) appearance.look = Object.assign({ outfit }, appearance.look);
  if (style.checked.vehicle) appearance.look = { ...appearance.look, vehicle: chassisOfStyle(needs, style) };
  const clips = style.checked.clips?.map((file) => needs.models.currentName(file));
  if (clips) Object.assign(appearance.look!, { clips });
  const json = jsonOf({ ...appearance, model: served ?? needs.models.currentName(appearance.model, style.checked) });
  if (slot !== undefined && json === jsonOf(needs.engine.sim.components.Identity.appearance[slot])) return undefined;
  warnOfUnknownNames(needs, appearance.model, style);
  return JSON.parse(json) as Appearance;
}

export function publishSpawn(needs: PublishNeeds, state: EntityState, defaults: Defaults): void {
  const { inbox } = needs.engine;
  const { id, position, heading } = state;
  const appearance = changedAppearance(needs, state, defaults)!;
  inbox.push({ type: 'spawn', id, kind: 'spawned', appearance, position, heading });
  state.move.sentAt = inbox.flushes;
}

export function publishMove({ engine: { inbox } }: PublishNeeds, { id, move }: EntityState): void {
  if (move.sentAt !== undefined) return;
  const { type, position, heading } = move;
  inbox.push(type === 'teleport' ? { type, id, position: { ...position }, heading } : { type, id, heading });
  move.sentAt = inbox.flushes;
}

export function publishAppearance(needs: PublishNeeds, state: EntityState, defaults: Defaults): void {
  const appearance = changedAppearance(needs, state, defaults);
  if (appearance) needs.engine.inbox.push({ type: 'restyle', id: state.id, appearance });
}

export function publishVisibility({ engine }: PublishNeeds, { id, slot, style, visibility }: EntityState): void {
  const inverted = style.checked.hidden === true;
  const from = [...(visibility ?? [])].flatMap(([player, visible]) => (visible === inverted ? player : []));
  const { Hidden } = engine.sim.components;
  const listed = slot === undefined ? undefined : Hidden.from[slot];
  const wasInverted = listed !== undefined && Hidden.inverted[slot!] === 1;
  if (inverted !== wasInverted || from.join() !== [...(listed ?? [])].join())
    engine.inbox.push({ type: 'hide', id, from, inverted });
}

export function publishPace({ engine }: PublishNeeds, { id, slot, style }: EntityState): void {
  if (slot === undefined) return;
  const settings = Object.fromEntries(MOTOR_TRAITS.map((name) => [name, traitOf(style, name)])) as WalkerSettings;
  const body = engine.sim.components.Mover.body[slot];
  if (MOTOR_TRAITS.some((name) => settings[name] !== body[name])) engine.inbox.push({ type: 'pace', id, ...settings });
}
