import type { Physics } from '@portalspace/bodies';
import { type Box, type CollisionSpace, createCollisionSpace, type Shape } from '@portalspace/mover';
import type { AnimationTree } from '@portalspace/sdk';
import type { ChunkKey, Terrain } from '@portalspace/space';
import { createWorld, type World } from 'bitecs';
import type { BodyChange, Rigid } from './bodies/state.ts';
import { createPhysics } from './bodies/world.ts';
import { type Components, createComponents, ENTITIES_MAX } from './components.ts';
import { createHistory, type History } from './history.ts';
import type { StaticEntity } from './statics.ts';
import type { Ride, Vehicle } from './vehicles/state.ts';
import { createDecks, type Decks } from './decks.ts';
import type { WalkEnded, Walkers } from './walk-state.ts';

/** What changed during this tick, in order. A slot stays readable until the tick ends. */
export type Change =
  | { type: 'spawned' | 'removed' | 'teleported' | 'hidden' | 'restyled'; id: number; slot: number }
  | { type: 'loaded' | 'unloaded'; chunk: ChunkKey; statics: StaticEntity[] }
  /** An entity's collider has been made, or has come to rest somewhere else. */
  | { type: 'obstructed'; id: number }
  /** A player has got into a vehicle, or out. */
  | { type: 'seated'; id: number; vehicle: number; isAboard: boolean }
  | { type: 'tree'; name: string }
  | { type: 'parameters'; id: number; slot: number; fired: number[] }
  | BodyChange
  | WalkEnded;

/** One world's state. It changes only through `applyCommand`, `stepSimulation` and `endTick`. */
export interface Simulation {
  tick: number;
  readonly seed: number;
  /** Up to `ENTITIES_MAX`. A world that is to be small in memory has a lower one. */
  readonly entitiesMax: number;
  /** The most that `slotsUsed` can be. It leaves room for the entities that were removed during this tick. */
  readonly slotCapacity: number;
  readonly ecs: World;
  readonly components: Components;
  /** The slot of each live player and spawned entity, by id, in the order of their arrival. */
  readonly slots: Map<number, number>;
  /** One more than the highest slot ever used. */
  slotsUsed: number;
  readonly space: CollisionSpace;
  /** The buildings and objects of each loaded chunk. */
  readonly statics: Map<ChunkKey, StaticEntity[]>;
  readonly walkers: Walkers;
  readonly decks: Decks;
  /** The rigid bodies, by their entities' ids. Close it with the world. */
  readonly physics: Physics;
  readonly rigids: Map<number, Rigid>;
  hasJolt: boolean;
  readonly vehicles: Map<number, Vehicle>;
  /** By player. */
  readonly riders: Map<number, Ride>;
  /** By model, for solid entities. */
  readonly shapes: Map<string, Shape | undefined>;
  /** By model, for spawned entities. */
  readonly bounds: Map<string, Box>;
  /** Animation trees by name, and the codes of their parameters by entity. They are only passed on to clients. */
  readonly trees: Map<string, AnimationTree>;
  readonly parameters: Map<number, number[]>;
  readonly history: History;
  readonly changes: Change[];
}

export function createSimulation(options: { seed: number; terrain?: Terrain; entitiesMax?: number }): Simulation {
  const { seed, terrain, entitiesMax = ENTITIES_MAX } = options;
  const slotCapacity = 2 * entitiesMax + 1;
  const entities = { ecs: createWorld(), components: createComponents(), slots: new Map<number, number>() };
  const space = createCollisionSpace(terrain);
  return {
    tick: 0,
    seed,
    entitiesMax,
    slotCapacity,
    ...entities,
    slotsUsed: 0,
    space,
    statics: new Map(),
    walkers: { walking: new Map(), resting: new Map() },
    decks: createDecks(),
    physics: createPhysics(space, entities),
    rigids: new Map(),
    hasJolt: false,
    vehicles: new Map(),
    riders: new Map(),
    shapes: new Map(),
    bounds: new Map(),
    trees: new Map(),
    parameters: new Map(),
    history: createHistory(),
    changes: [],
  };
}
