// Reads gamepads in the standard layout. Buttons are named as on an Xbox pad.
import { AT_REST, type Command, type Intent, intentOfStick } from './intent.ts';
import { type Direction, moveFocus, openMenu, pressFocused } from './menus.ts';

/** By their index in the standard layout. */
const BUTTONS = ['A', 'B', 'X', 'Y', 'LB', 'RB', 'LT', 'RT', 'View', 'Menu', 'LS', 'RS', '▲', '▼', '◀', '▶'];
/** Plugins' actions take these in order. */
const ACTION_BUTTONS = ['RT', 'Y', 'RB', 'LB', 'LT', '▲', '▶', '▼', '◀'];
export const COMMAND_BUTTONS: Partial<Record<Command, string>> = {
  use: 'X',
  escape: 'B',
  help: 'View',
  settings: 'Menu',
  map: 'LS',
  orbit: 'RS',
};

/** While the player drives, these are theirs and no plugin's. */
export const DRIVING_BUTTONS = { forward: 'RT', back: 'LT', raise: 'RB', lower: 'LB' };

/** The buttons of so many actions. At the wheel, those whose buttons drive take any that no other action has. */
export function buttonsOfActions(count: number, isDriving: boolean): (string | undefined)[] {
  const drives = (button: string): boolean => isDriving && Object.values(DRIVING_BUTTONS).includes(button);
  const spare = ACTION_BUTTONS.slice(count).filter((button) => !drives(button));
  return ACTION_BUTTONS.slice(0, count).map((button) => (drives(button) ? spare.shift() : button));
}

const POLL_MS = 16;
const LOOK_DEGREES_PER_SECOND = 170;
/** A direction that is held in a menu steps again after the first of these, and then at the second. */
const REPEAT_MS = { first: 400, next: 130 };
const MENU_TILT = 0.6;

export interface PadHandlers {
  isDriving(): boolean;
  onActive(): void;
  onIntent(intent: Intent): void;
  onLook(right: number, up: number): void;
  onCommand(command: Command): void;
  /** A button that an action may have. */
  onAction(button: string): void;
}

export interface Gamepads {
  /** Until then, and after `signal` aborts, they work only in menus. */
  handOver(handlers: PadHandlers, signal: AbortSignal): void;
}

interface Reading {
  held: Set<string>;
  axes: number[];
  /** The right trigger less the left. */
  throttle: number;
}

const pull = ({ buttons }: Gamepad, name: string): number => buttons[BUTTONS.indexOf(name)]?.value ?? 0;

/** All pads act as one. Nothing if none is connected. */
function readPads(): Reading | undefined {
  const pads = navigator.getGamepads().filter((pad): pad is Gamepad => pad?.mapping === 'standard');
  if (pads.length === 0) return undefined;
  return {
    held: new Set(BUTTONS.filter((_, index) => pads.some(({ buttons }) => buttons[index]?.pressed))),
    axes: [0, 1, 2, 3].map((axis) => pads.reduce((sum, { axes }) => sum + (axes[axis] ?? 0), 0)),
    throttle: pads.reduce((sum, pad) => sum + pull(pad, 'RT') - pull(pad, 'LT'), 0),
  };
}

function directionOf({ held, axes }: Reading): Direction | undefined {
  const way = (tilt: number, less: string, more: string): number =>
    Number(held.has(more) || tilt > MENU_TILT) - Number(held.has(less) || tilt < -MENU_TILT);
  const down = way(axes[1], '▲', '▼');
  const right = down ? 0 : way(axes[0], '◀', '▶');
  return right || down ? [right, down] : undefined;
}

/** Browsers send no events for a pad's buttons, so this polls, and only while one is connected. */
export function watchGamepads(): Gamepads {
  let handlers: PadHandlers | undefined;
  let timer: ReturnType<typeof setInterval> | undefined;
  let before = { held: new Set<string>(), intent: AT_REST, ms: 0 };
  let repeatAtMs: number | undefined;
  /** The press that answered a menu is not a jump as well. */
  let jumping = false;

  function steerMenu(menu: HTMLElement, reading: Reading, pressed: string[], nowMs: number): void {
    const direction = directionOf(reading);
    if (!direction) repeatAtMs = undefined;
    else if (nowMs >= (repeatAtMs ?? 0)) {
      moveFocus(menu, direction);
      repeatAtMs = nowMs + (repeatAtMs === undefined ? REPEAT_MS.first : REPEAT_MS.next);
    }
    if (pressed.includes('A')) pressFocused(menu);
  }

  function press(button: string, inMenu: boolean): void {
    const command = Object.entries(COMMAND_BUTTONS).find(([, bound]) => bound === button)?.[0];
    const steersMenu = inMenu && BUTTONS.indexOf(button) >= BUTTONS.indexOf('▲');
    if (command) handlers?.onCommand(command as Command);
    else if (ACTION_BUTTONS.includes(button) && !steersMenu) handlers?.onAction(button);
  }

  function poll(): void {
    const found = readPads();
    if (!found) {
      clearInterval(timer);
      timer = undefined;
    }
    const reading = found && document.hasFocus() ? found : { held: new Set<string>(), axes: [0, 0, 0, 0], throttle: 0 };
    const { held, axes } = reading;
    const nowMs = performance.now();
    const pressed = [...held].filter((button) => !before.held.has(button));
    const menu = openMenu();
    const walk = intentOfStick(axes[0], axes[1]);
    const look = intentOfStick(axes[2], axes[3]);
    if (pressed.length > 0 || walk.forward || walk.strafe) handlers?.onActive();

    jumping = !menu && held.has('A') && (jumping || pressed.includes('A'));
    const lift = Number(held.has(DRIVING_BUTTONS.raise)) - Number(held.has(DRIVING_BUTTONS.lower));
    const driven = handlers?.isDriving() && { forward: reading.throttle || walk.forward, lift };
    const intent = menu ? AT_REST : { ...AT_REST, ...walk, rise: Number(jumping) - Number(held.has('B')), ...driven };
    if (JSON.stringify(intent) !== JSON.stringify(before.intent)) handlers?.onIntent(intent);
    // Squaring the tilt gives a fine aim near the middle.
    const degrees = (Math.hypot(look.strafe, look.forward) * LOOK_DEGREES_PER_SECOND * (nowMs - before.ms)) / 1000;
    if (degrees > 0) handlers?.onLook(look.strafe * degrees, look.forward * degrees);
    before = { held, intent, ms: nowMs };

    if (menu) steerMenu(menu, reading, pressed, nowMs);
    else repeatAtMs = Infinity; // a stick that is still pushed when a menu opens does not steer it
    for (const button of pressed) press(button, menu !== undefined);
  }

  addEventListener('gamepadconnected', () => {
    before.ms = performance.now();
    timer ??= setInterval(poll, POLL_MS);
  });
  return {
    handOver(next, signal) {
      handlers = next;
      signal.addEventListener('abort', () => (handlers = undefined));
    },
  };
}
