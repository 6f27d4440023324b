import { fits } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ARROWS, moveFocus } from '../input/menus.ts';
import type { Part } from './elements.tsx';

const KEYS = Array.from('1234567890qwertyuiopasdfghjkl-zxcvbnm,.?');

/** A gamepad has no keys, and a browser offers it none. */
function Keypad({ edit }: { edit(change: (text: string) => string): void }): JSX.Element {
  const [isUpper, setUpper] = useState(false);
  return (
    <div class="keypad" role="group" aria-label="Letters">
      {KEYS.map((key) => (isUpper ? key.toUpperCase() : key)).map((key, index) => (
        <button key={index} type="button" onClick={() => edit((text) => text + key)}>
          {key}
        </button>
      ))}
      <button type="button" class="wide" aria-pressed={isUpper} onClick={() => setUpper(!isUpper)}>
        Shift
      </button>
      <button type="button" class="space" onClick={() => edit((text) => `${text} `)}>
        Space
      </button>
      <button type="button" class="wide" onClick={() => edit((text) => Array.from(text).slice(0, -1).join(''))}>
        Delete
      </button>
    </div>
  );
}

interface Props extends Part<'field'> {
  hasKeypad: boolean;
  onFocus(): void;
  onEscape(): void;
}

export function TextField({ id, label, value, placeholder, lengthMax, ...panel }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);

  function validate(): void {
    const field = input.current!;
    field.setCustomValidity(fits(field.value, lengthMax) ? '' : `This may have ${lengthMax} characters.`);
  }

  function edit(change: (text: string) => string): void {
    input.current!.value = change(input.current!.value);
    validate();
  }

  useLayoutEffect(() => edit(() => value), [value]);
  useLayoutEffect(validate, [lengthMax]);

  function press(event: KeyboardEvent): void {
    const { key, repeat } = event;
    if (key === 'Escape') panel.onEscape();
    else if (key === 'ArrowUp' || key === 'ArrowDown') moveFocus(input.current!.closest('.menu')!, ARROWS.get(key)!);
    // Enter may still be down from the command that opened the panel.
    else if (key !== 'Enter' || !repeat) return;
    event.preventDefault();
  }

  return (
    <div class="item-field">
      <label>
        <bdi>{label}</bdi>
        <input
          ref={input}
          type="text"
          data-field={id}
          placeholder={placeholder}
          autocomplete="off"
          enterkeyhint="done"
          dir="auto"
          onInput={validate}
          onKeyDown={press}
          onFocus={panel.onFocus}
        />
      </label>
      {panel.hasKeypad && <Keypad edit={edit} />}
    </div>
  );
}
