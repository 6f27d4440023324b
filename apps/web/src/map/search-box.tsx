import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { NamedPlace } from './labels.ts';
import { type Coordinates, search, type Target } from './targets.ts';

interface SearchProps {
  live: Target[];
  places: NamedPlace[];
  coordinatesOf: Coordinates;
  describe(target: Target): string;
  onChoose(target: Target): void;
  onLeave(): void;
}

/** With nothing typed, it lists the players, the pins and the most important places. */
export function SearchBox({ live, places, coordinatesOf, describe, onChoose, onLeave }: SearchProps): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  const [text, setText] = useState('');
  const [isOpen, setOpen] = useState(false);
  const results = useMemo(
    () => (isOpen ? search(text, live, places, coordinatesOf) : []),
    [isOpen, text, live, places, coordinatesOf],
  );

  function choose(target: Target): void {
    setOpen(false);
    setText('');
    onChoose(target);
  }

  function press(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Enter') {
      // What is listed may be a keystroke behind.
      const [first] = search((event.target as HTMLInputElement).value, live, places, coordinatesOf);
      if (first) choose(first);
    } else if (event.key === 'ArrowDown') list.current?.querySelector('button')?.focus();
    else if (event.key === 'Escape') onLeave();
    else return;
    event.preventDefault();
  }

  return (
    <div
      class="search"
      role="search"
      onFocusIn={() => setOpen(true)}
      onFocusOut={({ currentTarget, relatedTarget }) => setOpen(currentTarget.contains(relatedTarget as Node))}
    >
      <input
        type="text"
        aria-label="Search the map"
        placeholder="Place, player or coordinates"
        autocomplete="off"
        enterkeyhint="search"
        dir="auto"
        maxLength={200}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={press}
      />
      {isOpen && (
        // Safari gives a button no focus, so the list would close under the press.
        <div ref={list} class="results" onMouseDown={(event) => event.preventDefault()}>
          {results.map((target, index) => (
            <button key={index} type="button" style={{ '--accent': target.color }} onClick={() => choose(target)}>
              <bdi>{target.title}</bdi> <small>{describe(target)}</small>
            </button>
          ))}
          {results.length === 0 && <small>Nothing here has that name.</small>}
        </div>
      )}
    </div>
  );
}
