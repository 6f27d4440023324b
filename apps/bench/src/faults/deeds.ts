// What the traders and the game's plugin say to each other, and what the plugin stores.

export const LASTING_WORLDS = ['market', 'harbour', 'hills'];
export const TEMPLATE = 'arena';
export const ITEMS_EACH = 6;

export const DEEDS = ['give', 'put', 'take', 'travel', 'count'] as const;
export type Deed = (typeof DEEDS)[number];

/** Sent as JSON after `/do`. */
export interface Request {
  /** It rises with each of one trader's requests. */
  number: number;
  /** The highest number that has been acknowledged. */
  acknowledged: number;
  deed: Deed;
  /** Chooses the partner or the destination. */
  pick: number;
}

/** Sent once the deed has been flushed. */
export interface Receipt {
  number: number;
  /** The process that owned the world. */
  pid: number;
  /** Whether the player's values lacked the request that had been acknowledged. */
  isAmnesic: boolean;
  /** Where a lasting world's count of deeds stood, such as `market 17`. No two deeds may share one. */
  stamp?: string;
  /** What the game-wide counter came to. */
  count?: number;
}

/** One run of the plugin in a lasting world, which is one owner's reign. */
export interface Reign {
  /** It rises with every commit. */
  beats: number;
  /** The reign that this one took over from, and its beats as they were loaded. */
  after?: { id: string; beats: number };
}

export const itemsOf = (name: string): string[] => Array.from({ length: ITEMS_EACH }, (_, index) => `${name} ${index}`);
