import type { JSX } from 'preact';
import { startOver } from '../identity.ts';
import { Chat } from './chat.tsx';
import { Help } from './help.tsx';
import { Keys } from './keys.tsx';
import { Overlay } from './overlay.tsx';
import type { HudState } from './state.ts';

function Hint({ camera, playerName, hasMoved }: HudState): JSX.Element | null {
  if (playerName === undefined) {
    return (
      <>
        {camera === 'orbit' && (
          <p class="chip">
            <Keys names="F" /> Fly
          </p>
        )}
        <button type="button" class="chip" onClick={startOver}>
          Watching · <u>Join</u>
        </button>
      </>
    );
  }
  if (camera !== 'follow') {
    return (
      <p class="chip">
        <Keys names={camera === 'fly' ? 'F' : 'O'} /> Stop {camera === 'fly' ? 'flying' : 'orbiting'}
      </p>
    );
  }
  return hasMoved ? null : (
    <p class="chip roomy">
      <Keys names="W A S D" /> Walk · Drag to look
    </p>
  );
}

/** A button that kept the focus after a click would be pressed by the next jump. */
function dropFocusAfterClick({ detail, target }: MouseEvent): void {
  if (detail > 0 && target instanceof Element) target.closest('button')?.blur();
}

export function Hud(hud: HudState): JSX.Element {
  return (
    <div class="hud" onClick={dropFocusAfterClick}>
      {hud.readings && <Overlay {...hud.readings} />}
      <Chat {...hud} />
      <div class="hints">
        <Hint {...hud} />
        <button type="button" class="chip" aria-expanded={!!hud.helpOpen} onClick={() => hud.actions.command('help')}>
          <Keys names="H" /> Help
        </button>
      </div>
      {hud.helpOpen && <Help {...hud} />}
    </div>
  );
}
