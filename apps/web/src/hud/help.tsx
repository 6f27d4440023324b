import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { AccountPanel } from '../account/panel.tsx';
import { startOver } from '../identity.ts';
import { controlOfAction } from '../input/bindings.ts';
import { capsOf, Keys } from './keys.tsx';
import { Menu } from './menu.tsx';
import type { HudState } from './state.ts';

type Rows = [keys: string, effect: string][];

/** For the device in use. A row with no keys is left out. */
function controlsOf(hud: HudState): Record<string, Rows> {
  const playing: Rows = [
    [capsOf(hud, 'use'), 'Use what is in front of you'],
    [capsOf(hud, 'map'), 'Map'],
    ...hud.ui.actions.map((action): Rows[number] => [capsOf(hud, controlOfAction(action)), action.label]),
  ];
  if (hud.device === 'touch') {
    return {
      Playing: [
        ['Stick', 'Walk; push it all the way to run'],
        ['Drag', 'Look around'],
        ['Pinch', 'Zoom'],
        ['Tap', 'Press a prompt, a button or the map'],
      ],
    };
  }
  if (hud.device === 'gamepad') {
    return {
      Moving: [
        ['LS', 'Walk; push it all the way to run'],
        ['RS', 'Look; press it to orbit'],
        ['A', 'Jump, or choose in a menu'],
        ['B', 'Close a menu'],
      ],
      Playing: playing,
    };
  }
  return {
    Moving: [
      [capsOf(hud, 'forward', 'left', 'back', 'right'), 'Walk'],
      [capsOf(hud, 'turnLeft', 'turnRight'), 'Turn'],
      [capsOf(hud, 'fast'), 'Run, or fly faster'],
      [capsOf(hud, 'up'), 'Jump, or fly up'],
      [capsOf(hud, 'down'), 'Fly down'],
    ],
    Playing: [
      ...playing,
      [capsOf(hud, 'chat'), 'Chat'],
      [capsOf(hud, 'slashCommand'), 'Type a command'],
      [hud.mayBuild ? capsOf(hud, 'build') : '', 'Build'],
    ],
    Looking: [
      ['Drag', 'Look around'],
      ['Click', 'Look without dragging'],
      ['Wheel', 'Zoom, or set flying speed'],
      [capsOf(hud, 'slower', 'faster'), 'The same, by keys'],
      [capsOf(hud, 'fly'), 'Fly camera'],
      [capsOf(hud, 'orbit'), 'Orbit camera'],
      ['Esc', 'Close, or free the mouse'],
      [capsOf(hud, 'stats'), 'Network and drawing stats'],
    ],
  };
}

/** Shows the link as well, to copy by hand where the browser will not. */
function ShareView({ makeLink }: { makeLink: () => string }): JSX.Element {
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
        Copy a link to this view
      </button>
      <input ref={field} type="text" aria-label="Link to this view" readOnly hidden={!outcome} />
      <small role="status">{outcome}</small>
    </div>
  );
}

export function Help(hud: HudState): JSX.Element {
  const { worldName, playerName, device, actions } = hud;
  return (
    <Menu class="sheet help" title={worldName} name="help" onClose={() => actions.press('help')}>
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
      {playerName !== undefined && <AccountPanel name={playerName} />}
      <h3>Company</h3>
      <ShareView makeLink={actions.linkToViewpoint} />
      {playerName !== undefined && device !== 'touch' && (
        <div class="buttons">
          <button type="button" onClick={actions.openAnotherPlayer}>
            Open a second player
          </button>
        </div>
      )}
    </Menu>
  );
}
