import type { JSX } from 'preact';
import { FLY_SPEED } from '../cameras/fly.ts';
import type { HudState } from './state.ts';

/** The slider goes by powers of ten, as the wheel goes by factors. */
export function FlySpeed({ flySpeed, actions }: HudState): JSX.Element {
  return (
    <label class="chip fly-speed">
      Speed
      <input
        type="range"
        aria-label="Flying speed"
        min={Math.log10(FLY_SPEED.min)}
        max={Math.log10(FLY_SPEED.max)}
        step="any"
        value={Math.log10(flySpeed)}
        onInput={({ currentTarget }) => actions.setFlySpeed(10 ** currentTarget.valueAsNumber)}
        onPointerUp={({ currentTarget }) => currentTarget.blur()}
      />
      <output>{Number(flySpeed.toPrecision(2)).toLocaleString('en')} m/s</output>
    </label>
  );
}
