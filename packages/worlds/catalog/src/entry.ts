// The test kit's public types include this, so it imports nothing.

/** The water, the sky and the air of a world of any type. */
export interface Surroundings {
  /** The water level, in metres. */
  sea?: number;
  /** `clear`, `overcast`, `desert`, `alien`, or the horizon's colour, such as `'#88aaff'`. */
  sky?: string;
  /** The hour at which the clock stands still: `18.5`, `'18:30'`, `dawn`, `noon`, `dusk` or `midnight`. */
  time?: number | string;
  /** How many metres one can see, or `false` for no fog. */
  fog?: number | boolean;
}

/** The keys that every type of world takes. */
export interface SharedKeys extends Surroundings {
  /** A place, such as `'10,20'`. */
  spawn?: string;
  /** Makes the world a template, from which plugins open instances. */
  instanced?: boolean;
  /** The names of the plugins that run in it. */
  plugins?: string[];
}

export interface PlanetKeys {
  /** A whole number. Default 1. */
  seed?: number;
  /** The version of the code that makes its ground. By default, the one that its saves have, or else the latest. */
  generator?: number;
  /** About what share of it is land, from 0.1 to 0.9. Default 0.5. */
  land?: number;
  /** About how many kilometres wide a continent is, from 20 to 2,000. Default 400. */
  continents?: number;
  /** These three multiply the usual height of mountains, the height of hills and the width of rivers, by 0 to 2. */
  mountains?: number;
  hills?: number;
  rivers?: number;
  /** Degrees Celsius that are added everywhere, from −40 to 40. */
  warmth?: number;
  /** From −1, all desert, to 1. */
  rain?: number;
  /** How thickly trees and rocks stand: 1 by default, and 0 or `false` for none. */
  scenery?: number | boolean;
  /** The names of procedural materials for the ground. */
  materials?: { grass?: string; rock?: string; sand?: string; snow?: string; earth?: string };
}

/** One entry of `worlds`. */
export type WorldEntry = SharedKeys &
  (
    | { type: 'flat' }
    | { type: 'level'; file: string; scale?: number }
    | {
        type: 'heightmap';
        file: string;
        /** Metres from the first pixel to the last, each way. */
        size?: number;
        /** Of black and of white, in metres. */
        heights?: [low: number, high: number];
        /** An image to lay over the ground. */
        texture?: string;
        /** How thickly trees and rocks stand: 1 by default, and 0 or `false` for none. */
        scenery?: number | boolean;
      }
    | { type: 'adt'; folder: string; map?: string }
    | ({ type: 'planet' } & PlanetKeys)
    | { type: 'island' }
    | { type: 'dats'; folder: string }
  );

export type WorldType = WorldEntry['type'];
export type EntryOf<Type extends WorldType> = Extract<WorldEntry, { type: Type }>;
