import { completedPartOf, type ConsoleReply, SANDBOXED_LANGUAGES, type SandboxedLanguage } from '@portalspace/protocol';
import type { JSX, TargetedKeyboardEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { browserMemory } from '../../memory.ts';
import { Choice } from './fields.tsx';
import type { ToolProps } from './tool.ts';

interface Entry {
  kind: 'typed' | 'printed' | ConsoleReply['status'];
  text: string;
}

const ENTRIES_MAX = 500;
const HISTORY_MAX = 200;

const historyKeyOf = (language: string): string => `console.${language}`;

/** Oldest first. An entry may have several lines, so they are parted by a character that nobody types. */
const historyOf = (language: string): string[] => browserMemory.get(historyKeyOf(language))?.split('\0') ?? [];

function sharedStartOf([first, ...others]: string[]): string {
  let shared = first;
  while (!others.every((other) => other.startsWith(shared))) shared = shared.slice(0, -1);
  return shared;
}

/** It keeps what it shows while another tab is open. */
export function Console({ ask, isShown }: ToolProps & { isShown: boolean }): JSX.Element | null {
  const [language, setLanguage] = useState<SandboxedLanguage>('lua');
  const [entries, setEntries] = useState<Entry[]>([]);
  const [text, setText] = useState('');
  const [suggestions, setSuggestions] = useState<string[]>([]);
  /** How many lines back in the history the field is, and what had been typed before that. */
  const browsing = useRef({ back: 0, draft: '' });
  const [field, log] = [useRef<HTMLTextAreaElement>(null), useRef<HTMLDivElement>(null)];
  useLayoutEffect(() => field.current?.focus(), [isShown, language]);
  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [entries, isShown]);
  if (!isShown) return null;

  const append = (...added: Entry[]): void => setEntries((before) => [...before, ...added].slice(-ENTRIES_MAX));
  const post = <Answer,>(path: string, code: string): Promise<Answer> =>
    ask(path, {}, { method: 'POST', body: { language, code } });

  function type(next: string): void {
    setText(next);
    setSuggestions([]);
  }

  async function run(code: string): Promise<void> {
    const typed: Entry = { kind: 'typed', text: code };
    type('');
    append(typed);
    browsing.current.back = 0;
    const {
      status,
      text: result,
      printed,
    } = await post<ConsoleReply & { printed: string[] }>('console', code).catch((error: Error) => ({
      status: 'error' as const,
      text: error.message,
      printed: [],
    }));
    if (status === 'incomplete') {
      setEntries((before) => before.filter((entry) => entry !== typed));
      return setText((since) => `${code}\n${since}`);
    }
    const history = [...historyOf(language).filter((line) => line !== code), code].slice(-HISTORY_MAX);
    browserMemory.set(historyKeyOf(language), history.join('\0'));
    append(...printed.map((line): Entry => ({ kind: 'printed', text: line })), { kind: status, text: result });
  }

  async function complete(box: HTMLTextAreaElement): Promise<void> {
    const { value, selectionStart: caret } = box;
    const before = value.slice(0, caret);
    const { names } = await post<{ names: string[] }>('completions', before);
    if (box.value !== value || names.length === 0) return;
    box.setRangeText(sharedStartOf(names), caret - completedPartOf(before, names).length, caret, 'end');
    setText(box.value);
    setSuggestions(names.length > 1 ? names.map((name) => name.replace(/^.*\./, '')) : []);
  }

  const report = (error: Error): void => append({ kind: 'error', text: error.message });
  const clear = (): Promise<void> =>
    ask('console', { language }, { method: 'DELETE' }).then(() => setEntries([]), report);

  function browse(step: number): void {
    const history = historyOf(language);
    const { back, draft } = browsing.current;
    const next = back + step;
    if (next < 0 || next > history.length) return;
    browsing.current = { back: next, draft: back === 0 ? text : draft };
    type(next === 0 ? draft : history.at(-next)!);
  }

  function onKeyDown(event: TargetedKeyboardEvent<HTMLTextAreaElement>): void {
    const { key, shiftKey, currentTarget: box } = event;
    const { value, selectionStart: caret } = box;
    if (shiftKey) return;
    if (key === 'Enter') void (value.trim() && run(value));
    // In an empty field, Tab moves the focus as it does anywhere.
    else if (key === 'Tab' && value) void complete(box).catch(report);
    else if (key === 'ArrowUp' && !value.slice(0, caret).includes('\n')) browse(1);
    else if (key === 'ArrowDown' && !value.slice(caret).includes('\n')) browse(-1);
    else return;
    event.preventDefault();
  }

  return (
    <div class="tool console" role="tabpanel">
      <div class="bar">
        <Choice names={SANDBOXED_LANGUAGES} chosen={language} choose={(name) => setLanguage(name)} />
        <small>Each line is audited.</small>
        <button
          type="button"
          title="Forget your variables, and remove what your lines have made"
          onClick={() => void clear()}
        >
          Clear
        </button>
      </div>
      <div ref={log} class="scroll" role="log">
        {entries.length === 0 && <p>ctx is in scope. Tab completes, ↑ recalls, and Shift+Enter adds a line.</p>}
        {entries.map(({ kind, text: line }, index) => (
          <pre key={index} class={kind}>
            {line}
          </pre>
        ))}
      </div>
      {suggestions.length > 0 && <p class="completions">{suggestions.join('  ')}</p>}
      <textarea
        ref={field}
        aria-label="Code"
        placeholder={language === 'lua' ? 'ctx.players.all()' : '(ctx.players.all)'}
        rows={Math.min(10, text.split('\n').length)}
        spellcheck={false}
        autocapitalize="off"
        value={text}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
