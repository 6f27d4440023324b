import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { AccountPanel } from '../account/panel.tsx';
import { face } from '../face.ts';
import { isSolo } from '../host.ts';
import { startOver } from '../identity.ts';
import { controlOfAction } from '../input/bindings.ts';
import { canLook, canZoom } from '../offered.ts';
import { capsOf, Keys } from './keys.tsx';
import { Menu } from './menu.tsx';
import { type HudState, mayDress } from './state.ts';

type Rows = [keys: string, effect: string][];

/** For the device in use. A row with no keys is left out. */
function controlsOf(hud: HudState): Record<string, Rows> {
  const { view } = hud.ui;
  const [looks, zooms] = [canLook(view), canZoom(view)];
  const playing: Rows = [
    [capsOf(hud, 'use'), 'Use what is in front of you'],
    [capsOf(hud, 'map'), 'Map'],
    ...hud.ui.actions.map((action): Rows[number] => [capsOf(hud, controlOfAction(action)), action.label]),
  ];
  if (hud.device === 'touch') {
    return {
      Playing: [
        ['Stick', 'Walk; push it all the way to run'],
        [looks ? 'Drag' : '', 'Look around'],
        [zooms ? 'Pinch' : '', 'Zoom'],
        ['Tap', view.map ? 'Press a prompt, a button or the map' : 'Press a prompt or a button'],
      ],
    };
  }
  if (hud.device === 'gamepad') {
    return {
      Moving: [
        ['LS', 'Walk; push it all the way to run'],
        [looks ? 'RS' : '', view.fly ? 'Look; press it to orbit' : 'Look'],
        ['A', 'Jump, or choose in a menu'],
        ['B', 'Dive, or close a menu'],
      ],
      Playing: playing,
    };
  }
  return {
    Moving: [
      [capsOf(hud, 'forward', 'left', 'back', 'right'), 'Walk'],
      [capsOf(hud, 'turnLeft', 'turnRight'), 'Turn'],
      [capsOf(hud, 'fast'), view.fly ? 'Run, or fly faster' : 'Run'],
      [capsOf(hud, 'up'), view.fly ? 'Jump, or fly up' : 'Jump'],
      [capsOf(hud, 'down'), view.fly ? 'Dive, or fly down' : 'Dive'],
    ],
    Playing: [
      ...playing,
      [mayDress(hud) ? capsOf(hud, 'character') : '', 'Change how you look'],
      [capsOf(hud, 'chat'), 'Chat'],
      [hud.ui.channels.length > 0 ? 'Tab' : '', 'While chatting, change the channel'],
      [capsOf(hud, 'slashCommand'), 'Type a command'],
      [hud.mayBuild ? capsOf(hud, 'build') : '', 'Build'],
      [hud.mayInspect ? capsOf(hud, 'inspect') : '', 'Inspect'],
    ],
    Looking: [
      [looks ? 'Drag' : '', 'Look around'],
      [looks ? 'Click' : '', 'Look without dragging'],
      [zooms ? 'Wheel' : '', view.fly ? 'Zoom, or set flying speed' : 'Zoom'],
      [capsOf(hud, 'slower', 'faster'), 'The same, by keys'],
      [capsOf(hud, 'fly'), 'Fly camera'],
      [capsOf(hud, 'orbit'), 'Orbit camera'],
      ['Esc', 'Close, or free the mouse'],
      [capsOf(hud, 'stats'), 'Network and drawing stats'],
    ],
  };
}

/** Shows the link as well, to copy by hand where the browser will not. */
function ShareView({ makeLink, what }: { makeLink: () => string; what: 'view' | 'game' }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<string>();

  function copy(): void {
    const input = field.current!;
    input.value = makeLink();
    input.hidden = false;
    input.select();
    // navigator.clipboard is absent on plain HTTP, which is how friends on one network connect.
    const copied = document.execCommand('copy');
    if (copied) input.blur();
    const invited = new URL(input.value).searchParams.has('invite') ? ' It carries your invite.' : '';
    setOutcome((copied ? 'Copied.' : 'Copy the link above.') + invited);
  }

  return (
    <div class="share">
      <button type="button" onClick={copy}>
        Copy a link to this {what}
      </button>
      <input ref={field} type="text" aria-label={`Link to this ${what}`} readOnly hidden={!outcome} />
      <small role="status">{outcome}</small>
    </div>
  );
}

export function Help(hud: HudState): JSX.Element {
  const { worldName, playerName, device, actions } = hud;
  return (
    <Menu class="sheet help" title={face.title ?? worldName} name="help" onClose={() => actions.press('help')}>
      {face.logo && <img class="logo" src={face.logo} alt="" />}
      <p class="who">
        {playerName === undefined ? (
          'You are watching.'
        ) : (
          <>
            You are <bdi>{playerName}</bdi>.
          </>
        )}{' '}
        <button type="button" class="link" onClick={startOver}>
          {playerName === undefined ? 'Join' : 'Be someone else'}
        </button>
      </p>
      {Object.entries(controlsOf(hud)).map(([heading, rows]) => (
        <section key={heading}>
          <h3>{heading}</h3>
          <dl>
            {rows
              .filter(([keys]) => keys)
              .map(([keys, effect], index) => (
                <div key={index}>
                  <dt>
                    <Keys names={keys} />
                  </dt>
                  <dd>{effect}</dd>
                </div>
              ))}
          </dl>
        </section>
      ))}
      {playerName !== undefined && !isSolo && <AccountPanel name={playerName} />}
      <h3>{isSolo ? 'Sharing' : 'Company'}</h3>
      <ShareView makeLink={actions.linkToViewpoint} what={hud.ui.view.fly ? 'view' : 'game'} />
      {playerName !== undefined && !isSolo && device !== 'touch' && (
        <div class="buttons">
          <button type="button" onClick={actions.openAnotherPlayer}>
            Open a second player
          </button>
        </div>
      )}
    </Menu>
  );
}
