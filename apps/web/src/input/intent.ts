/** What the player is holding, whatever the device. Each axis runs from −1 to 1. */
export interface Intent {
  forward: number;
  /** Positive is to the right, as for `turn`. */
  strafe: number;
  turn: number;
  /** Up is a jump, for an avatar. */
  rise: number;
  fast: boolean;
}

export const AT_REST: Readonly<Intent> = { forward: 0, strafe: 0, turn: 0, rise: 0, fast: false };

/** Actions that last while they are held. */
export type Motion = 'forward' | 'back' | 'left' | 'right' | 'turnLeft' | 'turnRight' | 'up' | 'down' | 'fast';

/** Actions that happen once. */
export type Command = 'fly' | 'orbit' | 'chat' | 'slashCommand' | 'help' | 'stats' | 'escape';

export function intentOf(held: ReadonlySet<Motion>): Intent {
  const axis = (positive: Motion, negative: Motion): number => Number(held.has(positive)) - Number(held.has(negative));
  return {
    forward: axis('forward', 'back'),
    strafe: axis('right', 'left'),
    turn: axis('turnRight', 'turnLeft'),
    rise: axis('up', 'down'),
    fast: held.has('fast'),
  };
}
