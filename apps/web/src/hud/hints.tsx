// The chips that open the sheets, and that tell a newcomer what to press.
import type { JSX } from 'preact';
import { startOver } from '../identity.ts';
import { canLook } from '../offered.ts';
import { capsOf, Keys } from './keys.tsx';
import { type HudState, mayDress, type Sheet } from './state.ts';

function Hint(hud: HudState): JSX.Element | null {
  const { camera, playerName, actions } = hud;
  if (playerName === undefined) {
    return (
      <>
        {camera === 'orbit' && (
          <button type="button" class="chip" onClick={() => actions.press('fly')}>
            <Keys names={capsOf(hud, 'fly')} /> Fly
          </button>
        )}
        <button type="button" class="chip" onClick={startOver}>
          Watching · <u>Join</u>
        </button>
      </>
    );
  }
  if (camera !== 'follow') {
    return (
      <button type="button" class="chip" onClick={() => actions.press(camera)}>
        <Keys names={capsOf(hud, camera)} /> Stop {camera === 'fly' ? 'flying' : 'orbiting'}
      </button>
    );
  }
  return null;
}

export function WalkingHint(hud: HudState): JSX.Element | null {
  const { camera, playerName, hasMoved, device } = hud;
  if (hud.swimming && device !== 'touch' && camera === 'follow' && !hud.building) {
    return (
      <p class="chip first-steps">
        <span>
          <Keys names={device === 'gamepad' ? 'B' : capsOf(hud, 'down')} /> Dive
        </span>
        <span>
          <Keys names={device === 'gamepad' ? 'A' : capsOf(hud, 'up')} /> Rise
        </span>
      </p>
    );
  }
  return hasMoved || hud.building || device !== 'keyboard' || camera !== 'follow' || playerName === undefined ? null : (
    <p class="chip first-steps">
      <span>
        <Keys names={capsOf(hud, 'forward', 'left', 'back', 'right')} /> Walk
      </span>
      <span>
        <Keys names={capsOf(hud, 'fast')} /> Run
      </span>
      {canLook(hud.ui.view) && <span>Drag to look</span>}
    </p>
  );
}

export function Chips(hud: HudState): JSX.Element {
  const { device, playerName, actions } = hud;
  const { view } = hud.ui;
  const opener = (sheet: Sheet, label: string): JSX.Element => (
    <button type="button" class="chip" aria-expanded={hud.sheet === sheet} onClick={() => actions.press(sheet)}>
      <Keys names={capsOf(hud, sheet)} /> {label}
    </button>
  );
  return (
    <div class="hints">
      <Hint {...hud} />
      {device === 'touch' && playerName !== undefined && (
        <button type="button" class="chip" onClick={() => actions.press('chat')}>
          Chat
        </button>
      )}
      {hud.mayBuild && (
        <button type="button" class="chip" onClick={() => actions.press('build')}>
          <Keys names={capsOf(hud, 'build')} /> {hud.building ? 'Stop building' : 'Build'}
        </button>
      )}
      {hud.mayInspect && !hud.inspecting && device === 'keyboard' && (
        <button type="button" class="chip" onClick={() => actions.press('inspect')}>
          <Keys names={capsOf(hud, 'inspect')} /> Inspect
        </button>
      )}
      {view.map && !(hud.settings.minimap && view.minimap) && opener('map', 'Map')}
      {mayDress(hud) && hud.size === 'large' && !hud.building && opener('character', 'Character')}
      {opener('help', 'Help')}
      {opener('settings', 'Settings')}
    </div>
  );
}
