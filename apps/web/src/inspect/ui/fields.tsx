import type { JSX } from 'preact';

export function Search({
  label,
  text,
  onText,
}: {
  label: string;
  text: string;
  onText(text: string): void;
}): JSX.Element {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={200}
      spellcheck={false}
      value={text}
      onInput={({ currentTarget }) => onText(currentTarget.value)}
    />
  );
}

export function Choice<Name extends string>(props: {
  names: readonly Name[];
  chosen: Name;
  choose(name: Name): void;
}): JSX.Element {
  return (
    <div class="choice">
      {props.names.map((name) => (
        <button key={name} type="button" aria-pressed={name === props.chosen} onClick={() => props.choose(name)}>
          {name[0].toUpperCase() + name.slice(1)}
        </button>
      ))}
    </div>
  );
}
