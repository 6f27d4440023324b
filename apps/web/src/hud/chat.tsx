import { LINE_LENGTH_MAX } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { HudActions, HudState } from './state.ts';

function ChatField({ start, finish }: { start: string; finish: HudActions['finishTyping'] }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current!.value = start;
    input.current!.focus();
  }, [start]);

  function press({ key, isComposing }: KeyboardEvent): void {
    if (isComposing) return; // these keys then belong to the input method
    if (key === 'Enter') finish(input.current!.value);
    else if (key === 'Escape') finish('');
  }

  return (
    <input
      ref={input}
      type="text"
      aria-label="Chat"
      placeholder="Say something, or /help"
      maxLength={LINE_LENGTH_MAX}
      autocomplete="off"
      enterkeyhint="send"
      dir="auto"
      // Enter may still be down from opening the field.
      onKeyDown={(event) => event.repeat || press(event)}
      // A half-written line outlasts a visit to another window.
      onBlur={() => document.hasFocus() && finish('')}
    />
  );
}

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
      {typing !== undefined && <ChatField start={typing} finish={actions.finishTyping} />}
    </section>
  );
}
