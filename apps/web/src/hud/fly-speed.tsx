import type { JSX } from 'preact';
import { FLY_SPEED } from '../cameras/fly.ts';
import type { HudState } from './state.ts';

const formatSpeed = (metersPerSecond: number): string =>
  metersPerSecond < 10_000 ? `${metersPerSecond.toLocaleString('en')} m/s` : `${metersPerSecond / 1000} km/s`;

/** The slider goes by powers of ten, as the wheel goes by factors. */
export function FlySpeed({ flySpeed, flySpeedMax, actions }: HudState): JSX.Element {
  return (
    <label class="chip fly-speed">
      Speed
      <input
        type="range"
        aria-label="Flying speed"
        min={Math.log10(FLY_SPEED.min)}
        max={Math.log10(flySpeedMax)}
        step="any"
        value={Math.log10(flySpeed)}
        onInput={({ currentTarget }) => actions.setFlySpeed(10 ** currentTarget.valueAsNumber)}
        onPointerUp={({ currentTarget }) => currentTarget.blur()}
      />
      <output>{formatSpeed(Number(flySpeed.toPrecision(2)))}</output>
    </label>
  );
}
