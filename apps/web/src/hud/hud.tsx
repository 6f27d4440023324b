import type { ComponentChildren, JSX } from 'preact';
import { startOver } from '../identity.ts';
import { ActionButtons, UsePrompt } from './action-buttons.tsx';
import { Chat } from './chat.tsx';
import { FlySpeed } from './fly-speed.tsx';
import { Help } from './help.tsx';
import { type Corner, Items } from './items.tsx';
import { capsOf, Keys } from './keys.tsx';
import { Overlay } from './overlay.tsx';
import { SettingsSheet } from './settings.tsx';
import type { HudState, Sheet } from './state.ts';
import { JumpButton, Stick } from './touch.tsx';
import { Windows } from './windows.tsx';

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

function WalkingHint(hud: HudState): JSX.Element | null {
  const { camera, playerName, hasMoved, device } = hud;
  return hasMoved || hud.building || device !== 'keyboard' || camera !== 'follow' || playerName === undefined ? null : (
    <p class="chip first-steps">
      <span>
        <Keys names={capsOf(hud, 'forward', 'left', 'back', 'right')} /> Walk
      </span>
      <span>
        <Keys names={capsOf(hud, 'fast')} /> Run
      </span>
      <span>Drag to look</span>
    </p>
  );
}

function Chips(hud: HudState): JSX.Element {
  const { device, playerName, actions } = hud;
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
      {!hud.settings.minimap && opener('map', 'Map')}
      {opener('help', 'Help')}
      {opener('settings', 'Settings')}
    </div>
  );
}

/** A button that kept the focus after a click would be pressed by the next jump. */
function dropFocusAfterClick({ detail, target }: MouseEvent): void {
  if (detail > 0 && target instanceof Element) target.closest('button')?.blur();
}

export function Hud(hud: HudState): JSX.Element {
  const { ui, device, typing, readings, sheet, actions, camera, settings, maps, isSmall } = hud;
  const isAsked = ui.items.some(({ type }) => type === 'dialog');
  const hasThumbs = device === 'touch' && typing === undefined && !isAsked;
  const minimap = settings.minimap && sheet !== 'map' && maps?.minimap(hud);
  const corner = (name: Corner, before?: ComponentChildren, after?: ComponentChildren): JSX.Element => (
    <div class={`corner ${name}`}>
      {before}
      <Items ui={ui} corner={name} />
      {after}
    </div>
  );
  return (
    <div class="hud" data-device={device} onClick={dropFocusAfterClick}>
      {corner('top-left', readings && <Overlay {...readings} />, isSmall && minimap)}
      {corner('top')}
      {corner(
        'top-right',
        <>
          <Chips {...hud} />
          {camera === 'fly' && <FlySpeed {...hud} />}
          {!isSmall && minimap}
        </>,
      )}
      {corner('center')}
      {corner(
        'bottom-left',
        undefined,
        <>
          <Chat {...hud} />
          {hasThumbs && <Stick touch={actions.touch} />}
        </>,
      )}
      {corner('bottom', <UsePrompt {...hud} />, device !== 'touch' && <ActionButtons {...hud} />)}
      {corner(
        'bottom-right',
        undefined,
        !hasThumbs ? (
          <WalkingHint {...hud} />
        ) : (
          <div class="thumb">
            <ActionButtons {...hud} />
            <JumpButton touch={actions.touch} />
          </div>
        ),
      )}
      <Windows {...hud} />
      {sheet === 'map' && maps?.worldMap(hud)}
      {sheet === 'help' && <Help {...hud} />}
      {sheet === 'settings' && <SettingsSheet {...hud} />}
    </div>
  );
}
