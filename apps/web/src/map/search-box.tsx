import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { MapKit } from './kit.ts';
import type { NamedPlace } from './labels.ts';
import type { Spot } from './lens.ts';
import { search, type Target } from './targets.ts';

interface SearchProps {
  live: Target[];
  places: NamedPlace[];
  kit: MapKit;
  /** Of the map. Towns are looked for around it too. */
  middle(): Spot;
  describe(target: Target): string;
  onChoose(target: Target): void;
  onLeave(): void;
}

/** Towns are looked for once the typing has paused for this long. */
const TYPING_MS = 120;

export const PAST_EDGE = 'Past the edge of the world';

/** With nothing typed, it lists the players, the pins and the most important places. */
export function SearchBox({ live, places, kit, middle, describe, onChoose, onLeave }: SearchProps): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  const isMounted = useRef(true);
  useEffect(() => () => void (isMounted.current = false), []);
  const [text, setText] = useState('');
  const [isOpen, setOpen] = useState(false);
  const [found, setFound] = useState({ text: '', towns: [] as Target[] });
  const findTowns = async (typed: string): Promise<Target[]> =>
    (await kit.planet?.searchTowns(typed, [kit.here().position, middle()]).catch(() => undefined)) ?? [];
  const resultsOf = (typed: string, towns: Target[]): Target[] =>
    search(typed, [...live, ...towns], places, kit.coordinatesOf, kit.planet && kit.here().position);
  const results = useMemo(() => (isOpen ? resultsOf(text, found.towns) : []), [isOpen, text, live, places, found]);

  useEffect(() => {
    if (!isOpen || !kit.planet) return undefined;
    let isCurrent = true;
    const timer = setTimeout(
      () => void findTowns(text).then((towns) => isCurrent && setFound({ text, towns })),
      TYPING_MS,
    );
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [isOpen, text, kit]);

  function choose(target: Target | undefined): void {
    if (!target || kit.isPastEdge(target)) return;
    setOpen(false);
    setText('');
    onChoose(target);
  }

  function press(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Enter') {
      // What is listed may be a keystroke behind.
      const typed = (event.target as HTMLInputElement).value;
      if (kit.planet) void findTowns(typed).then((towns) => isMounted.current && choose(resultsOf(typed, towns)[0]));
      else choose(resultsOf(typed, [])[0]);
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
            <button
              key={index}
              type="button"
              style={{ '--accent': target.color }}
              aria-disabled={kit.isPastEdge(target)}
              onClick={() => choose(target)}
            >
              <bdi>{target.title}</bdi> <small>{describe(target)}</small>
            </button>
          ))}
          {results.length === 0 && (
            <small>{kit.planet && found.text !== text ? 'Looking…' : 'Nothing here has that name.'}</small>
          )}
        </div>
      )}
    </div>
  );
}
