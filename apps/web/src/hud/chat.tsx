import type { JSX } from 'preact';
import { withLocalTimes } from '../local-times.ts';
import { ChatField } from './chat-field.tsx';
import { accent } from './colors.ts';
import type { HudState } from './state.ts';

/** The lines keep the focus only while some of their text is selected, for copying. */
function returnToField({ currentTarget }: MouseEvent): void {
  if (getSelection()?.isCollapsed) (currentTarget as Element).parentElement?.querySelector('input')?.focus();
}

export function Chat({ chat, typing, actions, channel, ui }: HudState): JSX.Element {
  /** A half-written line outlasts a visit to another window. */
  function closeIfLeft({ currentTarget, relatedTarget }: FocusEvent): void {
    if (document.hasFocus() && !(currentTarget as Node).contains(relatedTarget as Node)) actions.finishTyping('');
  }
  return (
    <section class={typing === undefined ? 'chat' : 'chat open'} onFocusOut={closeIfLeft}>
      <div class="lines" tabIndex={typing === undefined ? undefined : -1} onClick={returnToField}>
        <div role="log">
          {chat.map(({ key, from, text, color, channel: label }) => (
            <p key={key} class={from ? 'line' : 'line told'} style={accent(color)}>
              {label && <bdi class="channel">{label}</bdi>}
              {label && ' '}
              {from && <bdi class="speaker">{from}</bdi>}
              {from && ' '}
              <bdi>{from ? text : withLocalTimes(text)}</bdi>
            </p>
          ))}
        </div>
      </div>
      {typing !== undefined && <ChatField start={typing} actions={actions} channels={ui.channels} channel={channel} />}
    </section>
  );
}
