// A driver's speed, and what to press.
import type { JSX } from 'preact';
import { capsOf, Keys } from '../hud/keys.tsx';
import type { HudState } from '../hud/state.ts';
import { HoldButton } from '../hud/touch.tsx';
import type { Control } from '../input/bindings.ts';
import { DRIVING_BUTTONS } from '../input/gamepad.ts';
import type { Gauges } from './gauges.ts';

export function Dashboard(hud: HudState & { gauges: Gauges }): JSX.Element {
  const { device, gauges } = hud;
  const { forward, back, raise, lower } = DRIVING_BUTTONS;
  const hint = (label: string, onPad: string, ...controls: Control[]): JSX.Element => (
    <span>
      <Keys names={device === 'gamepad' ? onPad : capsOf(hud, ...controls)} /> {label}
    </span>
  );
  return (
    <div class="dashboard">
      {device !== 'touch' && gauges.speed === 0 && (
        <p class="chip first-steps">
          {hint('Drive', `${forward} ${back}`, 'forward', 'back')}
          {hint('Steer', 'LS', 'left', 'right')}
          {gauges.hasFork ? hint('Raise, lower', `${raise} ${lower}`, 'raise', 'lower') : hint('Handbrake', 'A', 'up')}
        </p>
      )}
      <p class="chip speed">
        <b>{gauges.speed}</b> km/h
      </p>
    </div>
  );
}

/** In place of the jump button. */
export function DrivingButtons({ actions: { touch }, gauges }: HudState & { gauges: Gauges }): JSX.Element {
  return (
    <>
      <HoldButton class="jump" label="Brake" touch={touch} axis="rise" value={1} />
      {gauges.hasFork && <HoldButton label="Raise" touch={touch} axis="lift" value={1} />}
      {gauges.hasFork && <HoldButton label="Lower" touch={touch} axis="lift" value={-1} />}
    </>
  );
}
