// The script editor. It, CodeMirror and its styles load when a builder first opens a script.
import { readScriptError, SCRIPT_LANGUAGES, type ScriptReport, type ScriptText } from '@portalspace/protocol';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { OpenScript } from '../state.ts';
import type { Bench } from '../ui/bench.ts';
import { CodeView } from './code-view.ts';
import { type Problem, Sitting } from './sitting.ts';
import './editor.css';

type Kind = OpenScript['holder']['kind'];

const NAMES = { lua: 'Lua', fennel: 'Fennel' };
const EXAMPLES: Record<Kind, string> = {
  thing: 'ctx.entities.onUse(entity, function(player)\n  player.tell("Hello, " .. player.name .. "!")\nend)',
  prefab: 'for _, piece in ipairs(entities) do\n  piece.set({ glow = { color = "#fc6" } })\nend',
  world: 'ctx.players.each(function(player)\n  player.tell("Welcome, " .. player.name .. "!")\nend)',
};
const IDLE: Record<Kind, string> = {
  thing: 'It runs once its thing is there',
  prefab: 'Put the prefab down to run it',
  world: 'Starting',
};

function statusOf({ report, isOffline, isChanged }: Sitting, kind: Kind): [tone: string, text: string] {
  if (isOffline) return ['bad', 'The server is not answering. Your text is kept.'];
  if (!report) return ['idle', 'Loading'];
  const { exists, script, hindrance, running, authorName } = report;
  if (!exists) return ['bad', 'This has been deleted. If that is undone, you can save again.'];
  if (!script) return ['idle', isChanged ? 'Not saved yet' : 'No script yet'];
  if (hindrance !== undefined) return ['bad', hindrance];
  const by = authorName === undefined ? '' : ` · saved by ${authorName}`;
  if (running === 0) return ['idle', IDLE[kind] + by];
  return ['good', `Running${running > 1 ? ` in ${running} copies` : ''}${by}`];
}

interface OutputProps {
  report: ScriptReport | undefined;
  refusal: Problem | undefined;
  goTo(line: number): void;
}

function Output({ report, refusal, goTo }: OutputProps): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const isAtEnd = useRef(true);
  const { lines = [], script } = report ?? {};
  useLayoutEffect(() => {
    if (isAtEnd.current || refusal) list.current!.scrollTop = list.current!.scrollHeight;
  }, [lines.at(-1)?.serial, refusal]);
  const row = ({ line, text }: Problem): JSX.Element => (
    <>
      {line !== undefined && (
        <button type="button" onClick={() => goTo(line)}>
          Line {line}
        </button>
      )}
      <span>{text}</span>
    </>
  );
  return (
    <ol
      ref={list}
      class="output"
      aria-live="polite"
      aria-label="Output"
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) =>
        (isAtEnd.current = scrollTop + clientHeight > scrollHeight - 8)
      }
    >
      {lines.map(({ serial, kind, text, count, version }) => (
        <li key={serial} class={`${kind} ${version === script?.savedAt ? '' : 'old'}`}>
          {row(kind === 'error' ? readScriptError(text) : { text })}
          {count > 1 && <small>× {count}</small>}
        </li>
      ))}
      {refusal && <li class="error">{row({ ...refusal, text: `Not saved: ${refusal.text}` })}</li>}
      {lines.length === 0 && !refusal && <li class="old">What the script prints shows here, and so do its errors.</li>}
    </ol>
  );
}

export function ScriptEditor({ bench: { desk, link }, open }: { bench: Bench; open: OpenScript }): JSX.Element {
  const { holder, label } = open;
  const [, redraw] = useState({});
  const sitting = useMemo(() => new Sitting(link, holder, () => redraw({})), []);
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<CodeView | undefined>(undefined);
  const { report, text, isChanged, isInConflict, news } = sitting;
  const [tone, status] = statusOf(sitting, holder.kind);

  useEffect(() => {
    const ending = new AbortController();
    void sitting.follow(ending.signal);
    return () => {
      ending.abort();
      view.current?.destroy();
      if (sitting.isChanged)
        desk.tell(`The script of ${label} is not saved. Your text is there when you open it again.`);
    };
  }, []);
  useLayoutEffect(() => {
    if (!report) return;
    view.current ??= new CodeView(frame.current!, sitting.text, `-- For example:\n${EXAMPLES[holder.kind]}`, (code) =>
      sitting.type({ code }),
    );
    view.current.show(sitting.text, sitting.problems);
  });

  /** No key that is pressed here is for the game. */
  function onKeyDown(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === 'Escape' && !event.defaultPrevented) (event.target as HTMLElement).blur();
    if (event.key.toLowerCase() !== 's' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (!event.repeat) void sitting.save();
  }
  /** The keys go back to the code afterwards. */
  const button = (name: string, act: () => unknown, more: JSX.IntrinsicElements['button'] = {}): JSX.Element => (
    <button type="button" {...more} onClick={() => (act(), view.current?.focus())}>
      {name}
    </button>
  );

  return (
    <section class="script" aria-label="Script editor" tabIndex={-1} onKeyDown={onKeyDown}>
      <header>
        <h2>
          <small>Script of</small> <bdi>{label}</bdi>
          {isChanged && <em>unsaved</em>}
        </h2>
        <select
          aria-label="Language"
          value={text.language}
          disabled={!report}
          onChange={({ currentTarget }) => sitting.type({ language: currentTarget.value as ScriptText['language'] })}
        >
          {SCRIPT_LANGUAGES.map((language) => (
            <option key={language} value={language}>
              {NAMES[language]}
            </option>
          ))}
        </select>
        {isChanged && !isInConflict && button('Revert', () => sitting.revert())}
        {button('Save and run', () => sitting.save(), { class: 'save', title: 'Ctrl+S', disabled: !report?.exists })}
        <button
          type="button"
          class="shut"
          aria-label="Close the editor"
          onClick={() => desk.set({ script: undefined })}
        >
          ×
        </button>
      </header>
      {isInConflict && (
        <p class="news" role="alert">
          <span>
            {report?.script
              ? `${report.authorName ?? 'The host'} has saved another version`
              : 'This script was removed'}{' '}
            while you were writing.
          </span>
          {button('Take theirs', () => sitting.revert())}
          {button('Save mine over it', () => sitting.save(true))}
        </p>
      )}
      {news && !isInConflict && <p class="news">{news}</p>}
      <div ref={frame} class="code" />
      <p class={`status ${tone}`} role="status">
        {status}
      </p>
      <Output report={report} refusal={sitting.refusal} goTo={(line) => view.current?.focus(line)} />
    </section>
  );
}
