import type { Player, SpawnedEntity } from './entities.ts';
import type { PictureOptions } from './pictures.ts';
import type { Place, Point, Position, Where } from './space.ts';
import type { Streets, Town } from './streets.ts';

export interface RayHit {
  /** Absent if the ray met the ground, a building or scenery. */
  entity: Player | SpawnedEntity | undefined;
  position: Position;
  /** Metres from where the ray started. */
  distance: number;
}

/** `ctx.world`. Its queries know only what is loaded: the spawn point's surroundings, and every player's and spectator's. */
export interface World {
  /** Its key in the settings' `worlds`, as `saves list` shows it. The island that is served by default is `island`. An instance's is as `arena#3`. */
  readonly id: string;
  /** For an instance, the id of the world that it was opened from. */
  readonly template: string | undefined;
  /** From the `world.json` beside the dats, else the region's. A flat world is named after its id. */
  readonly name: string;
  readonly spawn: Position;
  /** The metres within which all of it lies. A test's world that is only a terrain has none. */
  readonly bounds: { minX: number; minY: number; maxX: number; maxY: number } | undefined;
  /** The named places in `world.json`. A planet has the 16 towns that are nearest to where players start, nearest first. */
  readonly places: ReadonlyMap<string, Place>;
  /** Reads a place as people write it. On a planet, it also knows the towns within about 100 km of the spawn point. */
  parsePlace(text: string): Place | undefined;
  /** As `0xA9B40019 [84.00 7.10 94.00]` in a world of dats, and as `x,y,z` in any other. */
  formatPosition(position: Position): string;
  /** As `42.1N, 33.6E` in a world of dats, and as `x, y` in any other. In a dungeon these mean nothing. */
  formatMapCoordinates(point: Pick<Point, 'x' | 'y'>): string;
  /** Whether its cell is a room of a building or of a dungeon. */
  isIndoors(place: Place): boolean;
  /** The key of the 192 m chunk that it belongs to. A room belongs to its building's or dungeon's, wherever it lies. */
  chunkOf(place: Place): number;
  /** The terrain under a point, whatever stands on it. */
  groundAt(x: number, y: number): { z: number; normal: Point } | undefined;
  /** The height of the water's surface at a place, if it has any. */
  waterAt(place: Position): number | undefined;
  /**
   * The first thing on a line. A solid entity is met by what it collides with, any other by the box around its model,
   * and a player as a body of their scale. `by` is never hit, and if it is a player, everyone is where that player saw
   * them, up to half a second ago. The line passes through each entity for which `filter` returns false.
   */
  castRay(
    from: Position,
    to: Point,
    options?: { by?: Player | SpawnedEntity<unknown>; filter?: (entity: Player | SpawnedEntity) => boolean },
  ): RayHit | undefined;
  /** How far a line gets: to the first thing that is solid, or to its end. The result's cell is the room that it is in. */
  trace(from: Position, to: Point): Position;
  /** Where an entity was on a player's screen when they sent their latest input, up to half a second ago. */
  positionSeenBy(player: Player, entity: Player | SpawnedEntity<unknown>): Position;
  /** Whether nothing solid lies between one's eyes and the other. */
  canSee(viewer: Player | SpawnedEntity<unknown>, target: Player | SpawnedEntity<unknown>): boolean;
  /** Where an entity's eyes are, 1.6 m above its feet. */
  eyeOf(entity: Player | SpawnedEntity<unknown>): Position;
  /**
   * A way along roads, whether or not they are loaded: points on their middles, at most 8 m apart, from the nearest to
   * `from` to the nearest to `to`. It gives nothing if no roads join the two, if either is over 3 km from a road, or if
   * they are over 150 km apart. Only a planet has roads.
   */
  route(from: Where, to: Where): Promise<Position[] | undefined>;
  /** The roads that come within `radius` metres east, west, north and south, and the towns' pavements and doors. Default 600, at most 2,000. */
  streets(near: Where, radius?: number): Promise<Streets>;
  /** The towns within `radius` metres, nearest first. Default 10,000, at most 50,000. */
  towns(near: Where, radius?: number): Promise<Town[]>;
  /**
   * A PNG of the world and of the entities that a spectator at the `eye` would see, drawn on another thread. Pictures are
   * drawn one at a time, and it rejects if 16 are waiting. It also rejects in an exported game. A script needs the
   * grant `pictures`.
   */
  render(options: PictureOptions): Promise<Uint8Array<ArrayBuffer>>;
}

/** An upright cylinder that notices players. No speed skips it, and it does not reach through a wall or a floor into another room. */
export interface TriggerOptions {
  /** The middle of its base. */
  at: Where;
  /** Metres, at most 200. */
  radius: number;
  /** Metres. Default 2.5. */
  height?: number;
  onEnter?: (player: Player) => unknown;
  /** Also runs for a player who leaves the world from inside. */
  onLeave?: (player: Player) => unknown;
}

export interface Trigger {
  /** Those who are inside now. */
  readonly players: Player[];
  remove(): void;
}

/** `ctx.triggers` */
export interface Triggers {
  add(options: TriggerOptions): Trigger;
}

/** `ctx.time`. It counts ticks, 30 to the second, so a test runs a minute of it in moments. */
export interface Time {
  /** Since the server started. */
  readonly tick: number;
  /** How long this world has run, across restarts. */
  readonly seconds: number;
  /** The time of day under everyone's sky, from 0 up to 24. The dats say how long a day lasts. */
  readonly hour: number;
  /** Whether `hour` stands still. */
  readonly isHourHeld: boolean;
  /** Sets the time of day, for good. With `hold` it stays there until the next call. `seconds` and timers are not affected. */
  setHour(hour: number, options?: { hold?: boolean }): void;
  /** Runs once, at the earliest on the next tick. Returns a function that cancels it. */
  after(seconds: number, handler: () => unknown): () => void;
  /** Returns a function that cancels it. */
  every(seconds: number, handler: () => unknown): () => void;
  wait(seconds: number): Promise<void>;
}

/** `ctx.random`. It follows from the world's seed and the plugin's name, so a test always gets the same numbers. */
export interface Random {
  /** From 0 up to, but not including, 1. */
  next(): number;
  /** A whole number from `min` to `max`, both included. */
  integer(min: number, max: number): number;
  /** Throws for an empty list. */
  pick<Item>(items: readonly Item[]): Item;
}
