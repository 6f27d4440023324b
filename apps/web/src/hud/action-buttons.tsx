import type { JSX } from 'preact';
import { type Control, controlOfAction } from '../input/bindings.ts';
import { capsOf, Keys } from './keys.tsx';
import type { HudState } from './state.ts';

function ControlButton({
  hud,
  control,
  label,
  ...rest
}: {
  hud: HudState;
  control: Control;
  label: string;
  class: string;
}): JSX.Element {
  // A finger makes no click while another is on the stick. Nor must it make one on a dialog that opens under it.
  function touch(event: TouchEvent): void {
    event.preventDefault();
    hud.actions.press(control);
  }
  return (
    <button type="button" {...rest} onTouchStart={touch} onClick={() => hud.actions.press(control)}>
      <Keys names={capsOf(hud, control)} />
      <bdi>{label}</bdi>
    </button>
  );
}

export function UsePrompt(hud: HudState): JSX.Element | null {
  return hud.prompt ? <ControlButton class="prompt" hud={hud} control="use" label={hud.prompt} /> : null;
}

/** One for each of the plugins' action keys. */
export function ActionButtons(hud: HudState): JSX.Element | null {
  if (hud.ui.actions.length === 0 || hud.camera === 'fly') return null;
  return (
    <div class="actions">
      {hud.ui.actions.map((action) => (
        <ControlButton
          key={action.id}
          class="action"
          hud={hud}
          control={controlOfAction(action)}
          label={action.label}
        />
      ))}
    </div>
  );
}
