import {
  type BuildingPlan,
  defineService,
  type EntityTraits,
  type LandRule,
  type PluginContext,
  type Where,
} from 'portalspace';

/** Where a piece stands in its prefab. It turns with the prefab. */
export interface Offset {
  /** Metres to the right of the prefab's middle. Default 0. */
  x?: number;
  /** Metres ahead of it. Default 0. */
  y?: number;
  /** Metres above it. Without this, the piece stands on the ground. */
  z?: number;
  /** Degrees, added to the prefab's heading. */
  heading?: number;
}

/** An entity, by its archetype or its model. */
export interface PrefabThing extends Offset, EntityTraits {
  archetype?: string;
  props?: Readonly<Record<string, unknown>>;
}

/** A building from a plan. */
export interface PrefabBuilding extends Offset {
  plan: BuildingPlan;
  /** Each stands in the middle of a cell, such as `B2`. Storeys count from 1. */
  inside?: readonly (Omit<PrefabThing, 'x' | 'y' | 'z'> & { cell: string; storey?: number })[];
}

/** A group of things that is there only while a player is near. */
export interface Prefab {
  /** The ground is level and clear within this many metres: from 4 to 100. Every piece must stand within it. */
  radius: number;
  /** Up to 100, with what is inside the buildings. */
  pieces: readonly (PrefabThing | PrefabBuilding)[];
  /** A copy stands at each of these places. */
  at?: readonly Where[];
  /** On a planet, a copy stands at each site of this rule. Its `every` is at least four times the radius. */
  land?: Omit<LandRule, 'flatten'>;
}

export interface Prefabs {
  /** Each also becomes an archetype of the same name, which builders can place. They last as long as `owner`. */
  define(owner: PluginContext, prefabs: Readonly<Record<string, Prefab>>): void;
}
export const Prefabs = defineService<Prefabs>('spawners');
