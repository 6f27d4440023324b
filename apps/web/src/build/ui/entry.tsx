import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';

export interface EntryProps {
  label: string;
  value: string;
  placeholder?: string;
  kind?: 'line' | 'number' | 'prose';
  /** Resolves with whether it was taken. */
  save(text: string): Promise<boolean>;
  tell(text: string): void;
}

/**
 * A field that saves on Enter, or when it is left. What is typed stays in it if it is refused, or if another builder
 * has changed the same field meanwhile.
 */
export function Entry({ label, value, placeholder, kind = 'line', save, tell }: EntryProps): JSX.Element {
  /** `base` is the value that the typing started from. */
  const [draft, setDraft] = useState<{ text: string; base: string; isRefused?: boolean }>();
  const isSaving = useRef(false);

  async function finish(insists: boolean): Promise<void> {
    if (!draft || isSaving.current || (draft.isRefused && !insists)) return;
    if (draft.text === value) return setDraft(undefined);
    if (draft.base !== value) {
      tell(`Another builder has made ${label} "${value}" while you typed. Press Enter in the field to replace that.`);
      return setDraft({ text: draft.text, base: value, isRefused: true });
    }
    isSaving.current = true;
    const isTaken = await save(draft.text);
    isSaving.current = false;
    setDraft((now) =>
      !isTaken ? now && { ...now, isRefused: true } : now === draft ? undefined : now && { ...now, base: draft.text },
    );
  }

  const common = {
    'aria-label': label,
    'aria-invalid': draft?.isRefused,
    value: draft?.text ?? value,
    placeholder,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      setDraft({ text: currentTarget.value, base: draft?.base ?? value }),
    onBlur: () => void finish(false),
    onKeyDown(event: KeyboardEvent): void {
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      void finish(true);
    },
  };
  if (kind === 'prose') return <textarea {...common} dir="auto" rows={2} />;
  return <input {...common} type="text" dir="auto" inputMode={kind === 'number' ? 'decimal' : 'text'} />;
}

/** Reads a decimal comma too. An empty field is no number. */
export const numberIn = (text: string): number => Number(text.trim().replace(',', '.') || NaN);
