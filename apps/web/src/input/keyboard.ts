import { commandOf, MOTION_KEYS } from './bindings.ts';
import { type Command, type Intent, intentOf } from './intent.ts';

export interface KeyboardHandlers {
  onIntent(intent: Intent): void;
  onCommand(command: Command): void;
}

/** A text field takes every key, and a focused button those that press it. */
function belongsToPage({ target, code }: KeyboardEvent): boolean {
  if (target instanceof HTMLInputElement) return true;
  return target instanceof HTMLButtonElement && ['Enter', 'NumpadEnter', 'Space'].includes(code);
}

/** Listens until `signal` aborts. */
export function watchKeyboard({ onIntent, onCommand }: KeyboardHandlers, signal: AbortSignal): void {
  const held = new Set<string>();
  const report = (): void => onIntent(intentOf(new Set([...held].flatMap((code) => MOTION_KEYS.get(code) ?? []))));

  function releaseAll(): void {
    held.clear();
    report();
  }

  function press(event: KeyboardEvent): void {
    // macOS reports no key coming up while Command is down.
    if (event.key === 'Meta') releaseAll();
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToPage(event)) return;
    const command = commandOf(event);
    if (!command && !MOTION_KEYS.has(event.code)) return;
    event.preventDefault();
    if (command) {
      if (!event.repeat) onCommand(command);
    } else if (!held.has(event.code)) {
      held.add(event.code);
      report();
    }
  }

  addEventListener('keydown', press, { signal });
  addEventListener('keyup', ({ code }) => held.delete(code) && report(), { signal });
  // After any of these, a key may come up without our hearing of it.
  addEventListener('blur', releaseAll, { signal });
  addEventListener('contextmenu', (event) => event.defaultPrevented || releaseAll(), { signal });
  document.addEventListener('visibilitychange', releaseAll, { signal });
  addEventListener('focusin', ({ target }) => target instanceof HTMLInputElement && releaseAll(), { signal });
}
