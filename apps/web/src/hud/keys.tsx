import type { JSX } from 'preact';

/** Key caps, one for each word of `names`. */
export function Keys({ names }: { names: string }): JSX.Element {
  return (
    <span class="keys">
      {names.split(' ').map((name) => (
        <kbd key={name}>{name}</kbd>
      ))}
    </span>
  );
}
