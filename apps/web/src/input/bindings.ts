import type { Command, Motion } from './intent.ts';

// By `KeyboardEvent.code`, the key's place, so that the same four keys walk on every layout.
// Never Ctrl: a player who held it while walking would close the tab with Ctrl+W.

export const MOTION_KEYS: ReadonlyMap<string, Motion> = new Map([
  ['KeyW', 'forward'],
  ['KeyS', 'back'],
  ['KeyA', 'left'],
  ['KeyD', 'right'],
  ['ArrowUp', 'forward'],
  ['ArrowDown', 'back'],
  ['ArrowLeft', 'turnLeft'],
  ['ArrowRight', 'turnRight'],
  ['Space', 'up'],
  ['KeyC', 'down'],
  ['ShiftLeft', 'fast'],
  ['ShiftRight', 'fast'],
]);

const COMMAND_KEYS: ReadonlyMap<string, Command> = new Map([
  ['KeyF', 'fly'],
  ['KeyO', 'orbit'],
  ['Enter', 'chat'],
  ['NumpadEnter', 'chat'],
  ['Slash', 'slashCommand'],
  ['KeyH', 'help'],
  ['F3', 'stats'],
  ['Backquote', 'stats'],
  ['Escape', 'escape'],
]);

/** The question mark alone goes by what is printed on the key, since layouts put it anywhere. */
export function commandOf({ code, key }: KeyboardEvent): Command | undefined {
  return key === '?' ? 'help' : COMMAND_KEYS.get(code);
}
