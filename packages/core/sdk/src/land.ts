/** A planet's climates, from the coldest. */
export type Climate = 'ice' | 'tundra' | 'taiga' | 'temperate' | 'steppe' | 'desert' | 'savanna' | 'jungle';

/** Says where one kind of thing grows or stands on a planet. Each range includes its ends. */
export interface LandRule {
  /** A model's name, as for an entity, or one of the planet's own plants, such as `plant:oak`. Without it the rule only has sites. */
  model?: string;
  /** About how many metres apart they stand where every condition holds: from 4 to 100,000. */
  every: number;
  /** By default, all. */
  climates?: Climate[];
  /** Metres above the sea. By default, any dry ground. Below 0 it takes the sea bed. */
  heights?: [low: number, high: number];
  /** Degrees. Default `[0, 35]`. */
  slopes?: [least: number, most: number];
  /** Metres from the nearest river or lake. Anything over 800 counts as 800. */
  water?: [near: number, far: number];
  /** `true` for only in woods, and `false` for only in the open. */
  woods?: boolean;
  /** Each gets a scale in this range. Default `[1, 1]`. */
  scale?: [least: number, most: number];
  /** The upright cylinder that bodies collide with, in metres at a scale of 1. Without it they pass through, unless it is a plant. */
  solid?: { radius: number; height: number };
  /** The ground is made level, and nothing else grows, within this many metres: from 4 to 100, and a quarter of `every`. */
  flatten?: number;
}

/** A place that a rule has chosen. */
export interface LandSite {
  x: number;
  y: number;
  z: number;
  heading: number;
  scale: number;
}

/** A planet's natural land at a point, before roads, towns and builders. */
export interface LandFacts {
  z: number;
  /** The level of the sea, lake or river over it. Absent where it is dry. */
  water?: number;
  climate: Climate;
  /** The year's mean. */
  celsius: number;
  /** From 0 to 1. */
  moisture: number;
}

/** Ground that a plugin has made level. */
export interface Flattened {
  readonly z: number;
  remove(): void;
}

/** Adds to a planet. In any other type of world, rules do nothing, and `sites` and `at` have no answer. */
export interface Land {
  /**
   * Adds a rule, which holds over the whole planet until the returned function is called. Its name decides where its
   * sites fall. What it places is scenery, which the server and each page work out for themselves. Every change has
   * pages load the planet again, so add rules in `setup`. A world may have 64.
   */
  add(name: string, rule: LandRule): () => void;
  /**
   * A rule's sites within `radius` metres, nearest first. The radius may be up to 50 times the rule's `every`, and beyond
   * 25 km up to 5 times.
   */
  sites(name: string, near: { x: number; y: number }, radius: number): Promise<LandSite[]>;
  /** It needs nothing loaded, and answers anywhere within the planet's edge. */
  at(place: { x: number; y: number }): LandFacts | undefined;
  /**
   * Makes the ground level and clear in a square that reaches `meters` each way, up to 100, until this context ends.
   * Without `z` it takes the height of its middle, and gives nothing if there is no ground there. It works in any
   * world, though the island and dats are only cleared, and a level stays as it is. A world may have 1,000.
   */
  flatten(at: { x: number; y: number; z?: number; heading?: number }, meters: number): Promise<Flattened | undefined>;
}
