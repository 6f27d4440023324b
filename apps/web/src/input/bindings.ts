// Keys go by `KeyboardEvent.code`, the key's place, so that the same four keys walk on every layout.
import type { ActionKey } from '@portalspace/client';
import type { Command, Motion } from './intent.ts';

/** Anything that a key can be bound to. */
export type Control = Motion | Command | `action:${string}`;

export interface Binding {
  control: Control;
  label: string;
  /** The first is the one that is shown, and that the player can change. There may be none. */
  keys: string[];
}

// Never Ctrl: a player who held it while walking would close the tab with Ctrl+W.
const USUAL: Binding[] = [
  { control: 'forward', label: 'Walk forward', keys: ['KeyW', 'ArrowUp'] },
  { control: 'back', label: 'Walk back', keys: ['KeyS', 'ArrowDown'] },
  { control: 'left', label: 'Walk left', keys: ['KeyA'] },
  { control: 'right', label: 'Walk right', keys: ['KeyD'] },
  { control: 'turnLeft', label: 'Turn left', keys: ['ArrowLeft'] },
  { control: 'turnRight', label: 'Turn right', keys: ['ArrowRight'] },
  { control: 'fast', label: 'Run', keys: ['ShiftLeft', 'ShiftRight'] },
  { control: 'up', label: 'Jump, or fly up', keys: ['Space'] },
  { control: 'use', label: 'Use', keys: ['KeyE'] },
  { control: 'raise', label: 'Raise a fork', keys: ['KeyR'] },
  { control: 'lower', label: 'Lower a fork', keys: ['KeyQ'] },
  { control: 'chat', label: 'Chat', keys: ['Enter', 'NumpadEnter'] },
  { control: 'slashCommand', label: 'Type a command', keys: ['Slash'] },
  { control: 'map', label: 'Map', keys: ['KeyM'] },
  { control: 'character', label: 'Character', keys: ['KeyK'] },
  { control: 'build', label: 'Build, as a builder', keys: ['KeyB'] },
  { control: 'fly', label: 'Fly camera', keys: ['KeyF'] },
  { control: 'down', label: 'Dive, or fly down', keys: ['KeyC'] },
  { control: 'faster', label: 'Fly faster, or zoom in', keys: ['Equal', 'NumpadAdd'] },
  { control: 'slower', label: 'Fly slower, or zoom out', keys: ['Minus', 'NumpadSubtract'] },
  { control: 'orbit', label: 'Orbit camera', keys: ['KeyO'] },
  { control: 'help', label: 'Help', keys: ['KeyH'] },
  { control: 'settings', label: 'Settings', keys: ['KeyP'] },
  { control: 'stats', label: 'Network and drawing stats', keys: ['F3', 'Backquote'] },
  { control: 'inspect', label: 'Inspect, as an admin', keys: ['F4'] },
];

/** These give up their key to a plugin that asks for it. The others share it. */
const YIELDING = new Set<Control>([
  'map',
  'character',
  'build',
  'fly',
  'faster',
  'slower',
  'orbit',
  'help',
  'settings',
  'stats',
  'inspect',
]);

/** Escape always backs out, Tab moves the focus, and the modifiers belong to the browser. */
export const isBindable = (key: string): boolean => !/^(|Unidentified|Escape|Tab|(Control|Alt|Meta).*)$/.test(key);

export const controlOfAction = ({ id }: ActionKey): Control => `action:${id}`;

/** Plugins' actions first. A key that the player has `chosen` serves that control alone. */
export function bindKeys(chosen: Record<string, string>, actions: readonly ActionKey[]): Binding[] {
  const offered = actions.map((action) => ({
    control: controlOfAction(action),
    label: action.label,
    keys: [action.key],
  }));
  const all = [...offered, ...USUAL];
  const taken = new Set(all.map(({ control }) => chosen[control]));
  const asked = new Set(offered.flatMap(({ control, keys }) => (chosen[control] ? [] : keys)));
  return all.map(({ control, label, keys }) => {
    const isFree = (key: string): boolean => !taken.has(key) && !(YIELDING.has(control) && asked.has(key));
    const own = chosen[control];
    return {
      control,
      label,
      keys: (own ? [own, ...keys.slice(1).filter(isFree)] : keys.filter(isFree)).filter(isBindable),
    };
  });
}

/** `chosen` with a key given to a control, and taken from any other. */
export function rebind(chosen: Record<string, string>, control: Control, key: string): Record<string, string> {
  return { ...Object.fromEntries(Object.entries(chosen).filter(([, held]) => held !== key)), [control]: key };
}

const KEY_NAMES = new Map(
  Object.entries({
    ArrowUp: '↑',
    ArrowDown: '↓',
    ArrowLeft: '←',
    ArrowRight: '→',
    ShiftLeft: 'Shift',
    ShiftRight: 'RShift',
    Slash: '/',
    Backslash: '\\',
    Backquote: '`',
    Comma: ',',
    Period: '.',
    Semicolon: ';',
    Quote: "'",
    Minus: '-',
    Equal: '=',
    BracketLeft: '[',
    BracketRight: ']',
    Mouse0: 'Click',
    Mouse1: 'Middle-click',
    Mouse2: 'Right-click',
  }),
);

/** One word, for a key cap. */
export const nameOfKey = (key: string): string => KEY_NAMES.get(key) ?? key.replace(/^(Key|Digit)/, '');
