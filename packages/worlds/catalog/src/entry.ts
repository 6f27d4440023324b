// The test kit's public types include this, so it imports nothing.

/** One entry of `worlds`. `spawn` is a place, such as `'10,20'`. */
export type WorldEntry = { spawn?: string } & (
  | { type: 'flat'; sea?: number }
  | { type: 'island' }
  | { type: 'dats'; folder: string }
);

export type WorldType = WorldEntry['type'];
