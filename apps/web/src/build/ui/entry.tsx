import type { BuildSuggestions } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import type { Refusal } from '../link.ts';
import { Options, useOptions } from './options.tsx';

export interface EntryProps {
  label: string;
  value: string;
  placeholder?: string;
  kind?: 'line' | 'number' | 'prose';
  /** What is wrong with the value that it has. */
  fault?: string;
  /** It holds a list, to which a suggestion adds. */
  isList?: boolean;
  /** For a field that names things. */
  suggest?(text: string): Promise<BuildSuggestions>;
  save(text: string): Promise<Refusal>;
  /** For a refusal that comes when the field is no longer on the screen. */
  tell(text: string): void;
}

interface Draft {
  text: string;
  /** The value that the typing started from, unless this builder has saved another since. */
  base?: string;
  refusal?: string;
}

/**
 * A field that saves on Enter, or when it is left. What is typed stays in it if it is refused, or if another builder
 * has changed the same field meanwhile, and the reason stands under it until the text changes.
 */
export function Entry(props: EntryProps): JSX.Element {
  const { label, value, placeholder, kind = 'line', suggest, save, tell } = props;
  const [draft, setDraft] = useState<Draft>();
  const [isListing, setListing] = useState(false);
  // Until something is typed, all that exists is offered, and not only what resembles the present value.
  const untyped = props.isList && value.trim() !== '' ? `${value},` : '';
  const options = useOptions(isListing ? suggest : undefined, draft?.text ?? untyped);
  const sent = useRef<Draft>(null);
  const isGone = useRef(false);
  const id = useId();
  useEffect(() => () => (isGone.current = true), []);

  async function finish(typed: Draft | undefined): Promise<void> {
    setListing(false);
    if (!typed || typed === sent.current) return;
    const { text, base = value } = typed;
    if (text === value) return setDraft(undefined);
    if (base !== value) {
      const refusal = `Another builder has made it "${value}" while you typed. Press Enter to replace that.`;
      return setDraft({ text, base: value, refusal });
    }
    setDraft((sent.current = typed));
    const refusal = await save(text);
    if (refusal && isGone.current) tell(`${label} was not changed. ${refusal}`);
    setDraft((now) => (now !== typed ? now && { text: now.text } : refusal ? { text, refusal } : undefined));
  }

  const choose = (text: string): void => void finish({ text, base: draft?.base });

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && suggest) {
      setListing(true);
      options.step(step);
    } else if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) {
      if (options.active) choose(options.active.text);
      else void finish(draft);
    } else return;
    event.preventDefault();
  }

  const fault = draft ? draft.refusal : props.fault;
  const common = {
    'aria-label': label,
    'aria-invalid': fault !== undefined,
    value: draft?.text ?? value,
    placeholder,
    onInput({ currentTarget }: { currentTarget: { value: string } }): void {
      setDraft({ text: currentTarget.value, base: draft ? draft.base : value });
      setListing(true);
    },
    onClick: () => setListing(true),
    onBlur: () => void finish(draft?.refusal ? undefined : draft),
    onKeyDown,
  };
  const listing = suggest && {
    role: 'combobox' as const,
    autocomplete: 'off',
    spellcheck: false,
    'aria-expanded': options.all.length > 0,
    'aria-controls': id,
    'aria-activedescendant': options.active && `${id}-${options.active.name}`,
  };
  return (
    <>
      {kind === 'prose' ? (
        <textarea {...common} dir="auto" rows={2} />
      ) : (
        <input {...common} {...listing} type="text" dir="auto" inputMode={kind === 'number' ? 'decimal' : 'text'} />
      )}
      {fault && (
        <span class="fault" role="alert" dir="auto">
          {fault}
        </span>
      )}
      {options.all.length > 0 && <Options id={id} options={options} onChoose={choose} />}
    </>
  );
}

/** Reads a decimal comma too. An empty field is no number. */
export const numberIn = (text: string): number => Number(text.trim().replace(',', '.') || NaN);
export const NOT_A_NUMBER = 'That is not a number.';
