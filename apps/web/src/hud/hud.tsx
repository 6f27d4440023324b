// What is in each part of the screen. layout.css gives the parts their places, so that none covers another.
import type { ComponentChildren, JSX } from 'preact';
import { Dashboard, DrivingButtons } from '../vehicles/dashboard.tsx';
import { ActionButtons, UsePrompt } from './action-buttons.tsx';
import { Chat } from './chat.tsx';
import { FlySpeed } from './fly-speed.tsx';
import { Help } from './help.tsx';
import { Chips, WalkingHint } from './hints.tsx';
import { type Corner, Items } from './items.tsx';
import { Overlay } from './overlay.tsx';
import { SettingsSheet } from './settings.tsx';
import type { HudState } from './state.ts';
import { DiveButton, JumpButton, Stick } from './touch.tsx';
import { Windows } from './windows.tsx';

/** A button that kept the focus after a click would be pressed by the next jump. */
function dropFocusAfterClick({ detail, target }: MouseEvent): void {
  if (detail > 0 && target instanceof Element) target.closest('button')?.blur();
}

export function Hud({ banner, ...hud }: HudState & { banner?: string }): JSX.Element {
  const { ui, device, typing, readings, sheet, actions, camera, settings, maps, size } = hud;
  const isAsked = ui.items.some(({ type }) => type === 'dialog');
  const hasThumbs = device === 'touch' && typing === undefined && !isAsked;
  const minimap = settings.minimap && ui.view.minimap && sheet !== 'map' && maps?.minimap(hud);
  // Only a large screen has room for these under the avatar's feet.
  const buttonsAt = size === 'large' ? 'bottom' : 'bottom-right';
  const prompt = (at: Corner): ComponentChildren => at === buttonsAt && <UsePrompt {...hud} />;
  const keys = (at: Corner): ComponentChildren => at === buttonsAt && device !== 'touch' && <ActionButtons {...hud} />;
  const corner = (name: Corner, before?: ComponentChildren, after?: ComponentChildren): JSX.Element => (
    <div class={`corner ${name}`}>
      {before}
      <Items ui={ui} corner={name} actions={actions} />
      {after}
    </div>
  );
  return (
    <div class="hud" data-device={device} data-size={size} onClick={dropFocusAfterClick}>
      {ui.view.camera?.type === 'first-person' && camera === 'follow' && hud.playerName !== undefined && (
        <span class="crosshair" />
      )}
      <div class="layout">
        <div class="column left">
          {readings && <Overlay {...readings} />}
          {corner('top-left', undefined, size === 'small' && !readings && minimap)}
          <Chat {...hud} />
          {corner('bottom-left', undefined, hasThumbs && <Stick touch={actions.touch} />)}
        </div>
        <div class="column middle">
          {corner(
            'top',
            banner && (
              <p class="banner" role="alert">
                {banner}
              </p>
            ),
          )}
          {corner('center')}
          <div class="windows">
            <Windows {...hud} />
            {sheet === 'help' && <Help {...hud} />}
            {sheet === 'settings' && <SettingsSheet {...hud} />}
          </div>
          {corner('bottom', prompt('bottom'), keys('bottom'))}
        </div>
        <div class="column right">
          {corner(
            'top-right',
            <>
              <Chips {...hud} />
              {camera === 'fly' && <FlySpeed {...hud} />}
              {size !== 'small' && minimap}
            </>,
          )}
          {corner(
            'bottom-right',
            undefined,
            <>
              {prompt('bottom-right')}
              {keys('bottom-right')}
              {hud.gauges ? <Dashboard {...hud} gauges={hud.gauges} /> : <WalkingHint {...hud} />}
              {hasThumbs && (
                <div class="thumb">
                  {hud.swimming && <DiveButton touch={actions.touch} />}
                  <ActionButtons {...hud} />
                  {hud.gauges ? <DrivingButtons {...hud} gauges={hud.gauges} /> : <JumpButton touch={actions.touch} />}
                </div>
              )}
            </>,
          )}
        </div>
      </div>
      {sheet === 'map' && maps?.worldMap(hud)}
      {sheet === 'character' && hud.character?.()}
    </div>
  );
}
