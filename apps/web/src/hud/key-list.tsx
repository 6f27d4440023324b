// The part of the settings in which controls are given other keys.
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Binding, type Control, isBindable, nameOfKey, rebind } from '../input/bindings.ts';
import { bindingsFor } from '../offered.ts';
import type { HudState } from './state.ts';

/** Takes the next key for itself, before anything else hears of it. So does a press of the mouse on the waiting button. */
function listenForKey(take: (key: string | undefined) => void): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };

  function onKey(event: KeyboardEvent): void {
    if (event.code === 'Tab') return take(undefined);
    event.preventDefault();
    event.stopPropagation();
    if (event.code === 'Escape') take(undefined);
    else if (!event.repeat) take(event.code);
  }

  function onClick(event: PointerEvent): void {
    if (!(event.target instanceof Element && event.target.matches('.waiting'))) return take(undefined);
    event.preventDefault();
    event.stopPropagation();
    // The rest of the double click that began the wait is no answer.
    if (event.type === 'click' && event.detail > 1) return;
    take(event.pointerType === 'touch' ? undefined : `Mouse${event.button}`);
  }

  addEventListener('keydown', onKey, options);
  for (const type of ['click', 'auxclick', 'contextmenu'] as const) addEventListener(type, onClick, options);
  return () => listening.abort();
}

/** What a change of one control's key did to the others, in words. */
function describeLosses(before: readonly Binding[], after: readonly Binding[], changed: Control, key: string): string {
  const losers = after.filter(({ control }, i) => control !== changed && before[i].keys.includes(key));
  const fate = ([kept]: string[]): string => (kept ? `is now on ${nameOfKey(kept)}` : 'now has no key');
  return losers
    .map(({ label, keys }) => `${nameOfKey(key)} was the key for “${label}”, which ${fate(keys)}.`)
    .join(' ');
}

const bringIntoView = (element: Element | null): void => element?.scrollIntoView({ block: 'nearest' });

export function KeyList({ bindings, settings, actions, ui }: HudState): JSX.Element {
  const [waiting, waitFor] = useState<Control>();
  const [note, setNote] = useState<{ control: Control; text: string }>();

  function take(control: Control, key: string): void {
    if (!isBindable(key)) return setNote({ control, text: 'That key belongs to the browser. Choose another.' });
    const keys = rebind(settings.keys, control, key);
    setNote({ control, text: describeLosses(bindings, bindingsFor(keys, ui), control, key) });
    actions.changeSettings({ keys });
  }

  function restore(): void {
    setNote(undefined);
    actions.changeSettings({ keys: {} });
  }

  useLayoutEffect(() => {
    if (!waiting) return undefined;
    return listenForKey((key) => {
      waitFor(undefined);
      if (key !== undefined) take(waiting, key);
    });
  });
  return (
    <section>
      <h3>Keys</h3>
      {bindings.map(({ control, label, keys }) => {
        const cap = waiting === control ? 'Press a key…' : keys.length > 0 ? nameOfKey(keys[0]) : 'None';
        const state = waiting === control ? 'waiting' : keys.length > 0 ? '' : 'unbound';
        return (
          <div key={control}>
            <div class="setting">
              <bdi>{label}</bdi>
              <button
                type="button"
                class={`binding ${state}`}
                aria-label={`${label}: ${cap}`}
                onClick={() => waitFor(control)}
              >
                {cap}
              </button>
            </div>
            {note?.control === control && note.text && (
              <p key={note.text} class="key-note" role="status" ref={bringIntoView}>
                {note.text}
              </p>
            )}
          </div>
        );
      })}
      <div class="buttons">
        <button type="button" onClick={restore}>
          Restore the usual keys
        </button>
      </div>
    </section>
  );
}
