import type { Binding, Control } from './bindings.ts';
import { type Intent, intentOf } from './intent.ts';
import { isTextField, pressInMenu } from './menus.ts';

export interface KeyboardHandlers {
  bindings(): readonly Binding[];
  onIntent(intent: Intent): void;
  onPress(control: Control): void;
}

/** For the mouse's buttons, which can be bound like keys. */
export interface Keyboard {
  press(key: string): void;
  release(key: string): void;
}

const pressesButton = ({ target, code }: KeyboardEvent): boolean =>
  target instanceof HTMLButtonElement && ['Enter', 'NumpadEnter', 'Space'].includes(code);

/** Safari ends a composition before the key that confirms it, which then only its key code tells from a real Enter. */
const INPUT_METHOD_KEY_CODE = 229;

/** While Chinese or Japanese is composed in a field, Enter, Escape and the arrows are the input method's alone. */
function shieldInputMethod(event: KeyboardEvent): void {
  const isInField = isTextField(event.target) || event.target instanceof HTMLTextAreaElement;
  if (isInField && (event.isComposing || event.keyCode === INPUT_METHOD_KEY_CODE)) event.stopImmediatePropagation();
}

/** Listens until `signal` aborts. */
export function watchKeyboard({ bindings, onIntent, onPress }: KeyboardHandlers, signal: AbortSignal): Keyboard {
  const held = new Set<string>();
  const controlsOf = (key: string): Control[] =>
    key === 'Escape' ? ['escape'] : bindings().flatMap(({ control, keys }) => (keys.includes(key) ? control : []));
  const report = (): void => onIntent(intentOf(new Set([...held].flatMap(controlsOf))));

  function hold(key: string): void {
    if (held.has(key)) return;
    held.add(key);
    report();
  }

  function press(key: string): void {
    hold(key);
    controlsOf(key).forEach((control) => onPress(control));
  }

  function release(key: string): void {
    if (held.delete(key)) report();
  }

  function releaseAll(): void {
    held.clear();
    report();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { code, key, repeat, target } = event;
    // macOS reports no key coming up while Command is down.
    if (key === 'Meta') releaseAll();
    if (event.ctrlKey || event.metaKey || event.altKey || isTextField(target)) return;
    if (pressesButton(event)) {
      // A key that was down when a dialog opened must not answer it.
      if (repeat) event.preventDefault();
      return;
    }
    // An arrow that was walking when a menu opened goes on walking.
    if (!held.has(code) && pressInMenu(event)) return event.preventDefault();
    // The question mark alone goes by what is printed on the key, since layouts put it anywhere.
    const asksHelp = key === '?' && controlsOf(code).every((control) => control === 'slashCommand');
    if (!asksHelp && controlsOf(code).length === 0) return;
    event.preventDefault();
    if (repeat) hold(code);
    else if (asksHelp) onPress('help');
    else press(code);
  }

  addEventListener('keydown', shieldInputMethod, { capture: true, signal });
  addEventListener('keydown', onKeyDown, { signal });
  addEventListener('keyup', ({ code }) => release(code), { signal });
  // After any of these, a key may come up without our hearing of it.
  addEventListener('blur', releaseAll, { signal });
  addEventListener('contextmenu', (event) => event.defaultPrevented || releaseAll(), { signal });
  document.addEventListener('visibilitychange', releaseAll, { signal });
  addEventListener('focusin', ({ target }) => isTextField(target) && releaseAll(), { signal });
  return { press, release };
}
