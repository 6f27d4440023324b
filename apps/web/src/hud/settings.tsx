import type { JSX } from 'preact';
import { QUALITIES } from '../page-options.ts';
import { LOOK_SPEED } from '../settings.ts';
import { KeyList } from './key-list.tsx';
import { Menu } from './menu.tsx';
import { type HudState, mayDress } from './state.ts';

/** In landblocks of 192 m. */
const DISTANCES = Object.entries({ usual: 0, '0.6 km': 3, '1.5 km': 8, '3 km': 16 });

const LOOKS = Object.entries({ automatic: 'auto', smooth: 'gl', '8-bit': 'cpu' } as const);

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

export function SettingsSheet(hud: HudState): JSX.Element {
  const { volume, quality, renderer, distance, lookSpeed, invertLook, shake, minimap } = hud.settings;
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
      <Choices label="Picture style" value={renderer} of={LOOKS} set={(value) => change({ renderer: value })} />
      <Choices label="View distance" value={distance} of={DISTANCES} set={(value) => change({ distance: value })} />
      {hud.ui.view.minimap && <Switch label="Minimap" value={minimap} set={(value) => change({ minimap: value })} />}
      {mayDress(hud) && (
        <div class="buttons">
          <button type="button" onClick={() => press('character')}>
            Change how you look
          </button>
        </div>
      )}
      <h3>Camera</h3>
      <Slider label="Look speed" value={lookSpeed} {...LOOK_SPEED} set={(value) => change({ lookSpeed: value })} />
      <Switch label="Invert up and down" value={invertLook} set={(value) => change({ invertLook: value })} />
      <Switch label="Camera shake" value={shake} set={(value) => change({ shake: value })} />
      {hud.device !== 'touch' && <KeyList {...hud} />}
    </Menu>
  );
}
