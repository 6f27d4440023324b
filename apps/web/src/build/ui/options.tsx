// The list of suggestions under a field that names things.
import type { BuildSuggestions } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { wordsOf } from '../field-values.ts';

type Option = BuildSuggestions['options'][number];

export interface OptionList {
  all: Option[];
  more: number;
  /** The one that the arrow keys have reached. */
  active: Option | undefined;
  step(by: number): void;
}

/** Someone who types fast makes one request, and not one for each letter. */
const TYPING_MS = 80;

/** Without `suggest` the list is empty. */
export function useOptions(
  suggest: ((text: string) => Promise<BuildSuggestions>) | undefined,
  text: string,
): OptionList {
  const [answer, setAnswer] = useState<BuildSuggestions & { text: string }>();
  const [reached, reach] = useState<{ text: string; index: number }>();
  const latest = useRef(suggest);
  latest.current = suggest;
  const isOpen = suggest !== undefined;
  useEffect(() => {
    let isWanted = true;
    async function ask(): Promise<void> {
      const given = await latest.current?.(text);
      if (isWanted) setAnswer(given && { ...given, text });
    }
    const timer = setTimeout(() => void ask(), TYPING_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      reach(undefined);
    };
  }, [isOpen, text]);
  const { options: all = [], more = 0 } = (isOpen && answer) || {};
  const index = reached?.text === answer?.text ? (reached?.index ?? -1) : -1;
  const step = (by: number): void => reach({ text, index: Math.max(-1, Math.min(all.length - 1, index + by)) });
  return { all, more, active: all[index], step };
}

/** The name is left out where the label says as much. */
function Caption({ name, label = wordsOf(name) }: Option): JSX.Element {
  return (
    <>
      <bdi>{label}</bdi> {label.toLowerCase() !== wordsOf(name).toLowerCase() && <code>{name}</code>}
    </>
  );
}

export function Options({
  id,
  options: { all, more, active },
  onChoose,
}: {
  id: string;
  options: OptionList;
  onChoose(text: string): void;
}): JSX.Element {
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    (list.current!.querySelector('[aria-selected="true"]') ?? list.current!).scrollIntoView({ block: 'nearest' });
  }, [active]);
  return (
    // The field keeps the focus, or it would save what was typed so far.
    <ul ref={list} id={id} class="options" role="listbox" onMouseDown={(event) => event.preventDefault()}>
      {all.map((option) => (
        <li
          key={option.name}
          id={`${id}-${option.name}`}
          role="option"
          aria-selected={option === active}
          onClick={() => onChoose(option.text)}
        >
          <Caption {...option} />
        </li>
      ))}
      {more > 0 && <li class="aside">{more} more. Type to narrow them down.</li>}
    </ul>
  );
}
