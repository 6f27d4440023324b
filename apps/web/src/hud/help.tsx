import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { AccountPanel } from '../account/panel.tsx';
import { startOver } from '../identity.ts';
import { QUALITIES } from '../page-options.ts';
import { Keys } from './keys.tsx';
import type { HudState } from './state.ts';

const CONTROLS: Record<string, [keys: string, effect: string][]> = {
  Moving: [
    ['W A S D', 'Walk'],
    ['↑ ↓ ← →', 'Walk and turn'],
    ['Shift', 'Run, or fly faster'],
    ['Space', 'Jump, or fly up'],
    ['C', 'Fly down'],
  ],
  Looking: [
    ['Drag', 'Look around'],
    ['Click', 'Look without dragging'],
    ['Wheel', 'Zoom, or set flying speed'],
    ['F', 'Fly camera'],
    ['O', 'Orbit camera'],
    ['Esc', 'Free the mouse, stop flying'],
  ],
  More: [
    ['Enter', 'Chat'],
    ['/', 'Type a command'],
    ['F3', 'Network and drawing stats'],
  ],
};

/** In landblocks of 192 m. */
const DISTANCES = Object.entries({ usual: undefined, '0.6 km': 3, '1.5 km': 8, '3 km': 16 });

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

export function Help({ worldName, playerName, quality, distance, actions }: HudState): JSX.Element {
  return (
    <aside class="help card" aria-label="Help">
      <button type="button" class="close" aria-label="Close help" onClick={() => actions.command('help')}>
        ×
      </button>
      <h2>{worldName}</h2>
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
      {Object.entries(CONTROLS).map(([heading, rows]) => (
        <section key={heading}>
          <h3>{heading}</h3>
          <dl>
            {rows.map(([keys, effect]) => (
              <div key={keys}>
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
      <h3 id="quality">Picture quality</h3>
      <div class="choices" role="group" aria-labelledby="quality">
        {QUALITIES.map((choice) => (
          <button
            key={choice}
            type="button"
            aria-pressed={choice === quality}
            onClick={() => actions.setQuality(choice)}
          >
            {choice}
          </button>
        ))}
      </div>
      <h3 id="distance">View distance</h3>
      <div class="choices" role="group" aria-labelledby="distance">
        {DISTANCES.map(([label, choice]) => (
          <button
            key={label}
            type="button"
            aria-pressed={choice === distance}
            onClick={() => actions.setDistance(choice)}
          >
            {label}
          </button>
        ))}
      </div>
      <ShareView makeLink={actions.linkToViewpoint} />
    </aside>
  );
}
