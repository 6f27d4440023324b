// Rows of a panel that each set one value.
import type { JSX } from 'preact';
import { wordsOf } from '../field-values.ts';

interface Props<Value> {
  label: string;
  value: Value;
  set(value: Value): void;
}

export function Choice<Value extends string>({
  label,
  value,
  set,
  of,
}: Props<Value> & { of: readonly Value[] }): JSX.Element {
  return (
    <label class="setting">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={({ currentTarget }) => set(currentTarget.value as Value)}>
        {[...new Set([...of, value])].map((option) => (
          <option key={option} value={option}>
            {wordsOf(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Switch({ label, value, set }: Props<boolean>): JSX.Element {
  return (
    <label class="setting">
      <span>{label}</span>
      <button type="button" role="switch" aria-label={label} aria-checked={value} onClick={() => set(!value)} />
    </label>
  );
}

/** It is set when the picker closes. */
export function ColorWell({ label, value, set }: Props<string>): JSX.Element {
  const full = value.length === 4 ? value.replace(/[^#]/g, '$&$&') : value;
  return (
    <input type="color" aria-label={label} value={full} onChange={({ currentTarget }) => set(currentTarget.value)} />
  );
}

export function Slider(props: {
  label: string;
  value: number;
  range: readonly number[];
  reading: string;
  set(value: number): void;
}): JSX.Element {
  const { label, value, reading, set } = props;
  const [min, max, step] = props.range;
  return (
    <label class="setting">
      <span>{label}</span>
      <input
        type="range"
        aria-label={label}
        {...{ min, max, step, value }}
        onInput={({ currentTarget }) => set(currentTarget.valueAsNumber)}
      />
      <span class="reading">{reading}</span>
    </label>
  );
}
