import type { JSX } from 'preact';
import { type Control, controlOfAction, nameOfKey } from '../input/bindings.ts';
import { buttonsOfActions, COMMAND_BUTTONS } from '../input/gamepad.ts';
import type { Command } from '../input/intent.ts';
import { isOffered } from '../offered.ts';
import type { HudState } from './state.ts';

/** Key caps, one for each word of `names`. */
export function Keys({ names }: { names: string }): JSX.Element | null {
  if (!names) return null;
  return (
    <span class="keys">
      {names.split(' ').map((name, index) => (
        <kbd key={index}>{name}</kbd>
      ))}
    </span>
  );
}

function capOf({ device, bindings, ui, gauges }: HudState, control: Control): string | undefined {
  if (device === 'touch' || !isOffered(ui.view, control)) return undefined;
  if (device === 'gamepad') {
    const action = ui.actions.findIndex((offered) => controlOfAction(offered) === control);
    return COMMAND_BUTTONS[control as Command] ?? buttonsOfActions(ui.actions.length, gauges !== undefined)[action];
  }
  const key = bindings.find((binding) => binding.control === control)?.keys.at(0);
  return key && nameOfKey(key);
}

/** What to press for these controls on the device in use, for `Keys`. */
export const capsOf = (hud: HudState, ...controls: Control[]): string =>
  controls.flatMap((control) => capOf(hud, control) ?? []).join(' ');
