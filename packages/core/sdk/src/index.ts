export type {
  Building,
  BuildingPlan,
  Buildings,
  MaterialLayer,
  MaterialRecipe,
  Materials,
  Storey,
  StoreyStyle,
} from './buildings.ts';
export type {
  AnimateOptions,
  AnimationCondition,
  AnimationLayer,
  AnimationMachine,
  AnimationNumber,
  AnimationParameter,
  Animations,
  AnimationState,
  AnimationTransition,
  AnimationTree,
  AnimationValues,
  BlendedClip,
} from './animation.ts';
export type { Channel, ChannelOptions, Chat, ChatGroup } from './chat.ts';
export type {
  Entity,
  EntityBase,
  EntityData,
  EntityKind,
  EntityTraits,
  LiveEntity,
  Player,
  PlayerTraits,
  SpawnedEntity,
  StaticEntity,
  Steering,
  TellOptions,
  Traits,
  WalkOptions,
} from './entities.ts';
export type { Climate, Flattened, Land, LandFacts, LandRule, LandSite } from './land.ts';
export type { Body } from './bodies.ts';
export type { AnimationEvent, Admission, Cancellable, Contact, EventMap, Events, ListenOptions } from './events.ts';
export {
  type Field,
  type FieldOptions,
  type Fields,
  type FieldValues,
  type NameOptions,
  type Names,
  parseAmounts,
} from './fields.ts';
export type { CompiledInk, InkMark, InkSource } from './ink.ts';
export type { ActionCall, ActionDefinition, Actions, CommandCall, CommandDefinition, Commands } from './input.ts';
export { type DataKey, defineData, defineEvent, defineService, type EventKey, type ServiceKey } from './keys.ts';
export type { MapPin, MapView } from './map.ts';
export type { Files, Http, Log, RouteDefinition } from './outside.ts';
export type { OutfitItem, Outfits } from './outfits.ts';
export type { Players } from './players.ts';
export {
  API_VERSION,
  DEFINED_AT,
  definePlugin,
  type Plugin,
  type PluginContext,
  type Scope,
  type Services,
} from './plugin.ts';
export { distance, type Outcome, type Place, type Point, type Position, type Rotation, type Where } from './space.ts';
export type {
  Archetype,
  Archetypes,
  Entities,
  EntityQuery,
  Placement,
  Placements,
  BuilderScript,
  PlacementSource,
  ScriptList,
  ScriptSource,
  SpawnOptions,
  StoredPlacement,
} from './spawning.ts';
export type { Migration, PluginStorage, Values } from './storage.ts';
export type { Outfit, Particles, Sound } from './traits.ts';
export {
  type Anchor,
  type Audience,
  type Button,
  type Corner,
  type Dialog,
  DIALOG_LIMITS,
  type Effect,
  type HudElement,
  type HudItem,
  type Panel,
  type Table,
  type TableCell,
  type TextField,
  type Ui,
  type WorldLabel,
} from './ui.ts';
export type { GameValues, KnownPlayer, RunningWorld, Worlds } from './worlds.ts';
export type { Door, Junction, Lane, Pavement, Road, Streets, Town, Turn } from './streets.ts';
export type { Color } from './values.ts';
export type { Vehicle } from './vehicles.ts';
export type { Camera, CameraLimit, CameraTurning, FirstPersonCamera, FixedCamera, FollowCamera, View } from './view.ts';
export type { PictureOptions } from './pictures.ts';
export type { Random, RayHit, Time, Trigger, TriggerOptions, Triggers, World } from './world.ts';
