import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Control, isBindable, nameOfKey, rebind } from '../input/bindings.ts';
import { QUALITIES } from '../page-options.ts';
import { LOOK_SPEED } from '../settings.ts';
import { Menu } from './menu.tsx';
import type { HudState } from './state.ts';

/** In landblocks of 192 m. */
const DISTANCES = Object.entries({ usual: 0, '0.6 km': 3, '1.5 km': 8, '3 km': 16 });

interface Setting<Value> {
  label: string;
  value: Value;
  set(value: Value): void;
}

function Slider({ label, value, set, min, max }: Setting<number> & { min: number; max: number }): JSX.Element {
  return (
    <label class="setting">
      {label}
      <input
        type="range"
        aria-label={label}
        {...{ min, max, value }}
        step={0.05}
        onInput={({ currentTarget }) => set(currentTarget.valueAsNumber)}
      />
      <span class="reading">{Math.round(100 * value)}%</span>
    </label>
  );
}

function Choices<Value>({ label, value, set, of }: Setting<Value> & { of: [string, Value][] }): JSX.Element {
  return (
    <>
      <h3>{label}</h3>
      <div class="choices" role="group" aria-label={label}>
        {of.map(([name, choice]) => (
          <button key={name} type="button" aria-pressed={choice === value} onClick={() => set(choice)}>
            {name}
          </button>
        ))}
      </div>
    </>
  );
}

function Switch({ label, value, set }: Setting<boolean>): JSX.Element {
  return (
    <label class="setting">
      {label}
      <button type="button" role="switch" aria-checked={value} onClick={() => set(!value)} />
    </label>
  );
}

/** Takes the next key for itself, before anything else hears of it. So does a press of the mouse on the waiting button. */
function listenForKey(take: (key: string | undefined) => void): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };

  function onKey(event: KeyboardEvent): void {
    if (event.code === 'Tab') return take(undefined);
    event.preventDefault();
    event.stopPropagation();
    if (event.code === 'Escape') take(undefined);
    else if (!event.repeat && isBindable(event.code)) take(event.code);
  }

  function onClick(event: PointerEvent): void {
    const isOnButton = event.target instanceof Element && event.target.matches('.waiting');
    if (isOnButton) {
      event.preventDefault();
      event.stopPropagation();
    }
    take(isOnButton && event.pointerType === 'mouse' ? `Mouse${event.button}` : undefined);
  }

  addEventListener('keydown', onKey, options);
  for (const type of ['click', 'auxclick', 'contextmenu'] as const) addEventListener(type, onClick, options);
  return () => listening.abort();
}

function KeyList({ bindings, settings, actions }: HudState): JSX.Element {
  const [waiting, waitFor] = useState<Control>();
  useLayoutEffect(() => {
    if (!waiting) return undefined;
    return listenForKey((key) => {
      waitFor(undefined);
      if (key) actions.changeSettings({ keys: rebind(settings.keys, waiting, key) });
    });
  }, [waiting, settings.keys, actions]);
  return (
    <section>
      <h3>Keys</h3>
      {bindings.map(({ control, label, keys }) => {
        const cap = waiting === control ? 'Press a key…' : keys.length > 0 ? nameOfKey(keys[0]) : 'None';
        const state = waiting === control ? 'waiting' : keys.length > 0 ? '' : 'unbound';
        return (
          <div key={control} class="setting">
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
        );
      })}
      <div class="buttons">
        <button type="button" onClick={() => actions.changeSettings({ keys: {} })}>
          Restore the usual keys
        </button>
      </div>
    </section>
  );
}

export function SettingsSheet(hud: HudState): JSX.Element {
  const { volume, quality, distance, lookSpeed, invertLook, shake, minimap } = hud.settings;
  const { changeSettings: change, press } = hud.actions;
  return (
    <Menu class="sheet settings" title="Settings" name="settings" onClose={() => press('settings')}>
      <h3>Sound</h3>
      <Slider label="Volume" value={volume} min={0} max={1} set={(value) => change({ volume: value })} />
      <Choices
        label="Picture quality"
        value={quality}
        of={QUALITIES.map((name) => [name, name])}
        set={(value) => change({ quality: value })}
      />
      <Choices label="View distance" value={distance} of={DISTANCES} set={(value) => change({ distance: value })} />
      <Switch label="Minimap" value={minimap} set={(value) => change({ minimap: value })} />
      <h3>Camera</h3>
      <Slider label="Look speed" value={lookSpeed} {...LOOK_SPEED} set={(value) => change({ lookSpeed: value })} />
      <Switch label="Invert up and down" value={invertLook} set={(value) => change({ invertLook: value })} />
      <Switch label="Camera shake" value={shake} set={(value) => change({ shake: value })} />
      {hud.device !== 'touch' && <KeyList {...hud} />}
    </Menu>
  );
}
