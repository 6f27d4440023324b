import type { BodySettings, Box, BoxSize, ChunkCollision, MoveInput, Shape, SolidUses } from '@portalspace/mover';
import type { AnimationTree } from '@portalspace/sdk';
import type { Chassis } from '@portalspace/sdk/vehicles';
import type { ChunkKey, ChunkEdit, Place, Placement, Point, Position, Quat } from '@portalspace/space';
import type { BodyTrait, Home, JointTrait } from './bodies/state.ts';

/** What others see of an entity, apart from where it is. */
export interface Appearance {
  name: string;
  /** Such as `0x02000001` or `bundled:villager`. */
  model: string;
  /** Its orientation at heading 0. */
  rotation: Quat;
  scale: number;
  /** Clients are not sent these two. */
  body?: BodyTrait;
  joint?: JointTrait;
  /** Passed on to clients whole. These are the parts that the simulation acts on. */
  look?: SolidUses & {
    solid?: { box?: BoxSize };
    vehicle?: Chassis;
    attachment?: { entityId: number; x: number; y: number; z: number };
  };
}

/** One tick of a player's intent. */
export interface PlayerInput {
  sequence: number;
  move: MoveInput;
  /** The tick, with its fraction, at which the player was seeing others. */
  viewTick: number;
}

/** What the simulation needs of a chunk. */
export interface ChunkContents {
  collision: ChunkCollision;
  buildings: Placement[];
  objects: Placement[];
  /** What builders had done to its ground. With the source, that is all it takes to load the same again. */
  groundEdits?: readonly ChunkEdit[];
}

export type WalkOutcome = 'arrived' | 'unreachable' | 'interrupted';

/** The sender numbers each walk, so that what comes late for one cannot affect the next. */
export type WalkCommand =
  /** Replaces any walk in hand. `to` is a place, or the id of an entity to follow. */
  | { type: 'walk'; id: number; walk: number; to: Place | number; within: number; run: boolean; speed: number }
  /** `corners` is x, y and z of each, from the start. It was planned towards `goal`. */
  | { type: 'path'; id: number; walk: number; corners: number[]; goal: Point }
  | { type: 'endWalk'; id: number; walk: number; outcome: WalkOutcome };

/**
 * Everything that can enter the simulation, as plain data. The sender chooses an entity's id, and never uses it for
 * another. A command for an entity that is gone does nothing.
 */
export type Command =
  | {
      type: 'spawn';
      id: number;
      kind: 'player' | 'spawned';
      appearance: Appearance;
      position: Position;
      heading: number;
    }
  | WalkCommand
  | { type: 'despawn'; id: number }
  | { type: 'input'; id: number; input: PlayerInput }
  /** A player has a new connection, whose inputs are numbered afresh. */
  | { type: 'resume'; id: number }
  /** A player's link has dropped, so no input is worth waiting for. */
  | { type: 'lapse'; id: number }
  /** Moves a spawned entity by this intent on every tick from now on. */
  | { type: 'steer'; id: number; move: MoveInput }
  | { type: 'teleport'; id: number; position: Position; heading?: number }
  /** Moves a spawned entity in a straight line, through whatever is in the way. */
  | { type: 'glide'; id: number; to: Position; ticks: number }
  /** Ends steering and gliding, and leaves a spawned entity where it is. */
  | { type: 'halt'; id: number }
  /** Seats a player, unless that seat is taken. Seat 0 is the driver's. */
  | { type: 'enter'; id: number; vehicle: number; seat: number }
  | { type: 'exit'; id: number }
  | { type: 'face'; id: number; heading: number }
  /** Lays a spawned entity any way up, which sets its heading too. Without an orientation, it stands upright again. */
  | { type: 'orient'; id: number; orientation?: Quat }
  /** Adds a velocity, in metres a second. A rigid body that a player throws meets people where that player saw them. */
  | { type: 'push'; id: number; velocity: Point; thrower?: number }
  /** Moves a body by these `steps` of a `RootMotion`, after so many ticks of its own. Without any, it ends such a move. */
  | { type: 'rootMotion'; id: number; steps?: number[]; waitTicks: number }
  /** Defines an animation tree for clients, or without one removes it. */
  | { type: 'tree'; name: string; tree?: AnimationTree }
  /** The code of each parameter of an entity's tree, and the indices of the triggers that are fired. */
  | { type: 'parameters'; id: number; codes: number[]; fired: number[] }
  /** A rigid body was put where nothing was loaded, and this is that place exactly. It keeps its motion. */
  | { type: 'ground'; id: number; position: Position }
  /** A rigid body that has just been spawned was saved like this. */
  | { type: 'restore'; id: number; orientation: Quat; home: Home }
  /** `loadJolt` has resolved, so rigid bodies move from now on. */
  | { type: 'jolt' }
  | ({ type: 'pace'; id: number } & BodySettings)
  | { type: 'restyle'; id: number; appearance: Appearance }
  /** Replaces the list of the players from whom an entity is hidden. `inverted` hides it from all but those. */
  | { type: 'hide'; id: number; from: number[]; inverted?: boolean }
  /** What solid entities with this model collide with, if anything. */
  | { type: 'shape'; model: string; shape: Shape | undefined }
  /** The box around a model, by which its entities are hit and seen. */
  | { type: 'bounds'; model: string; box: Box }
  /** No entity has this model now. */
  | { type: 'forgetModel'; model: string }
  | { type: 'load'; chunk: ChunkKey; contents: ChunkContents }
  | { type: 'unload'; chunk: ChunkKey };
