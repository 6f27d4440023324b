import type { JSX } from 'preact';
import { ChatField } from './chat-field.tsx';
import type { HudState } from './state.ts';

export function Chat({ chat, typing, actions }: HudState): JSX.Element {
  return (
    <section class={typing === undefined ? 'chat' : 'chat open'}>
      {/* Pressing on the lines, to scroll them, must not take the focus from the field. */}
      <div class="lines" onMouseDown={(event) => event.preventDefault()}>
        <div role="log">
          {chat.map(({ key, from, text }) => (
            <p key={key} class={from ? 'line' : 'line told'}>
              {from && <bdi class="speaker">{from}</bdi>}
              {from && ' '}
              <bdi>{text}</bdi>
            </p>
          ))}
        </div>
      </div>
      {typing !== undefined && <ChatField start={typing} actions={actions} />}
    </section>
  );
}
