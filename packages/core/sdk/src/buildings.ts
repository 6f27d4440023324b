import type { Color } from './values.ts';

/** One coat of a material. Its counts are for one repeat of the material. */
export interface MaterialLayer {
  /**
   * `noise` is soft blotches, `bricks` staggered rows, `tiles` a square grid, `stones` rows of uneven blocks, `cobbles`
   * rounded stones, `planks` upright boards, `shingles` overlapping roof tiles, and `specks` scattered dabs.
   */
  type: 'noise' | 'bricks' | 'tiles' | 'stones' | 'cobbles' | 'planks' | 'shingles' | 'specks';
  /** Up to 8. Noise runs from the first to the last, and each piece or speck takes one of them. */
  colors: readonly Color[];
  /** How many pieces or blotches there are from side to side, from 1 to 64. It must be even for shingles. */
  across?: number;
  /** The same from top to bottom. It must be even for bricks and stones. */
  down?: number;
  /** The colour between bricks, tiles, stones or cobbles. */
  joint?: Color;
  /** The width of a joint or a speck, in 256ths of a repeat. */
  width?: number;
  /** The length of a speck, in 256ths of a repeat. */
  length?: number;
  /** How many specks there are, up to 10,000. */
  count?: number;
  /** How many degrees a speck may lean from upright. Default 180. */
  lean?: number;
  /** Gives each speck a shadow and a highlight, as a pebble has. */
  raised?: boolean;
  /** From 0 to 1. Default 1. */
  opacity?: number;
  /** About what share of the layers below it covers, in patches. Default 1. */
  cover?: number;
  /** Another whole number gives another pattern. */
  seed?: number;
}

/** A procedural material. Each page paints it into an image that tiles. */
export interface MaterialRecipe {
  /** The side of one repeat. Default 3. */
  meters?: number;
  /** From the bottom up, and at most 8. */
  layers: readonly MaterialLayer[];
}

/** `ctx.materials` */
export interface Materials {
  /**
   * Names a material for plans and builders, until this context ends. Under a built-in name, such as `asphalt`, it
   * replaces that material all over the world. It throws for a faulty recipe, or a name that another plugin has.
   */
  add(name: string, recipe: MaterialRecipe): void;
  /** A builder's, a plugin's or a built-in one, in that order. */
  get(name: string): MaterialRecipe | undefined;
}

/** How a storey looks. Each material is given by its name. */
export interface StoreyStyle {
  /** The outside of its walls. Default `plaster`. */
  walls?: string;
  /** The inside of its walls. Default `plaster`. */
  lining?: string;
  /** Default `planks`. */
  floor?: string;
  /** Half-timbering, wooden frames alone, or dressed stone. Default `wood`. */
  trim?: 'timber' | 'wood' | 'stone';
}

/** One floor of a building. What it does not say of its style comes from the plan. */
export interface Storey extends StoreyStyle {
  /**
   * A map with north at the top, in which cells of 2.5 m and the edges between them take turns. An edge is `-` or `|`
   * for a wall, `D` a door, `W` a window, `G` a shop window, or a space. A cell is `.` for floor, a letter for a
   * furnished room, or a space. Two cells of `^`, `>`, `v` or `<` are stairs that climb that way.
   */
  rows: readonly string[];
}

/** A building, as plain data. It has up to 8 storeys of 16 by 16 cells. */
export interface BuildingPlan extends StoreyStyle {
  /** From the ground up. Each is 3.5 m high. */
  storeys: readonly Storey[];
  /** Default `gable`. It covers every cell that has nothing above it. */
  roof?: 'gable' | 'hip' | 'flat';
  /** The roof's material. Default `roof-tiles`. */
  roofing?: string;
  /** In degrees, from 15 to 60. Default 45. */
  pitch?: number;
  /** Which way the main ridge runs. By default it runs along the longer side. */
  ridge?: 'north' | 'east';
  /** The colour of its shutters. Without it, there are none. */
  shutters?: Color;
  /** The colour of its curtains, awnings and signs. */
  accent?: Color;
  /** Hangs a sign by each outer door. */
  sign?: boolean;
  /** Puts window boxes on each side that has a door. */
  flowers?: boolean;
  chimney?: boolean;
  /** Another whole number arranges the furniture in another way. */
  seed?: number;
}

/** A building that a plugin has put up. */
export interface Building {
  /** The middle of its plan, at the height of its ground floor. */
  readonly position: { x: number; y: number; z: number };
  /** The middle of a cell's floor, such as `B2`, with the room that it is in. Storeys count from 1. */
  placeOf(cell: string, storey?: number): { x: number; y: number; z: number; cell: number };
  remove(): void;
}

/** `ctx.buildings` */
export interface Buildings {
  /**
   * Puts up a building until this context ends, with the middle of its plan at a point and the top of its plan towards
   * `heading`. Without `z` it stands on the ground. It resolves once the building is solid, if anyone is near, and
   * rejects for a faulty plan with a message that names the cell.
   */
  place(plan: BuildingPlan, at: { x: number; y: number; z?: number; heading?: number }): Promise<Building>;
}
