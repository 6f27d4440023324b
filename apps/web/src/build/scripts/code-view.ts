// CodeMirror, set up for builders' scripts.
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from '@codemirror/commands';
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from '@codemirror/language';
import { clojure } from '@codemirror/legacy-modes/mode/clojure';
import { lua } from '@codemirror/legacy-modes/mode/lua';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { Compartment } from '@codemirror/state';
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { SCRIPT_CALLS, type ScriptText } from '@portalspace/protocol';
import type { Problem } from './sitting.ts';

const LANGUAGES = { lua: StreamLanguage.define(lua), fennel: StreamLanguage.define(clojure) };

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: '#e2a8ff' },
  { tag: tags.string, color: '#a8e6b5' },
  { tag: [tags.number, tags.atom], color: '#ffb27f' },
  { tag: tags.standard(tags.variableName), color: '#8fd5ff' },
  { tag: tags.comment, color: '#9d94b5', fontStyle: 'italic' },
]);

const EVERY_ENTITY = 'id name model position heading velocity exists';
const FIELDS = {
  ctx: Object.keys(SCRIPT_CALLS)
    .flatMap((name) => /^ctx\.(\w+)$/.exec(name)?.[1] ?? [])
    .join(' '),
  'ctx.time': 'tick seconds hour',
  'ctx.world': 'name spawn',
  entity: `${EVERY_ENTITY} archetype key props traits`,
  player: `${EVERY_ENTITY} swimming vehicle`,
};

/** After `ctx.`, `entity.` or `player.`, it offers what a builder's script may use. */
function completeMember(context: CompletionContext): CompletionResult | null {
  const typed = context.matchBefore(/\b(?:ctx|entity|player)(?:\.\w+)*\.\w*/);
  if (!typed) return null;
  const holder = typed.text.slice(0, typed.text.lastIndexOf('.'));
  const optionsIn = (table: Record<string, string>, type: string): { label: string; type: string }[] =>
    table[holder]?.split(' ').map((label) => ({ label, type })) ?? [];
  const options = [...optionsIn(FIELDS, 'property'), ...optionsIn(SCRIPT_CALLS, 'function')];
  return { from: typed.from + holder.length + 1, options, validFor: /^\w*$/ };
}

export class CodeView {
  readonly #view: EditorView;
  readonly #language = new Compartment();
  #shown: { language: ScriptText['language']; problems: string };
  #isShowing = false;

  constructor(parent: HTMLElement, { language, code }: ScriptText, hint: string, onType: (code: string) => void) {
    this.#shown = { language, problems: '[]' };
    this.#view = new EditorView({
      parent,
      doc: code,
      extensions: [
        this.#language.of(LANGUAGES[language]),
        [lintGutter(), lineNumbers(), highlightActiveLine(), drawSelection(), EditorView.lineWrapping],
        [history(), indentOnInput(), bracketMatching(), closeBrackets(), syntaxHighlighting(COLOURS)],
        autocompletion({ override: [completeMember] }),
        placeholder(hint),
        keymap.of([
          { key: 'Tab', run: acceptCompletion },
          indentWithTab,
          ...closeBracketsKeymap,
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        EditorView.darkTheme.of(true),
        EditorView.contentAttributes.of({ 'aria-label': 'Code' }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged && !this.#isShowing) onType(state.doc.toString());
        }),
      ],
    });
    this.focus();
  }

  /** Another text is a step that can be undone. */
  show({ language, code }: ScriptText, problems: Problem[]): void {
    const view = this.#view;
    const shown = { language, problems: JSON.stringify(problems) };
    this.#isShowing = true;
    if (!view.state.toText(code).eq(view.state.doc)) {
      const changes = { from: 0, to: view.state.doc.length, insert: code };
      view.dispatch({ changes, annotations: isolateHistory.of('full') });
    }
    this.#isShowing = false;
    if (language !== this.#shown.language) view.dispatch({ effects: this.#language.reconfigure(LANGUAGES[language]) });
    if (shown.problems !== this.#shown.problems) view.dispatch(setDiagnostics(view.state, this.#mark(problems)));
    this.#shown = shown;
  }

  focus(line?: number): void {
    if (line !== undefined) this.#view.dispatch({ selection: { anchor: this.#lineAt(line).to }, scrollIntoView: true });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  #lineAt(line: number): { from: number; to: number; text: string } {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(line, doc.lines)));
  }

  #mark(problems: Problem[]): Diagnostic[] {
    return problems.flatMap(({ line, text: message }) => {
      if (line === undefined) return [];
      const { to, text } = this.#lineAt(line);
      return { from: to - text.trimStart().length, to, severity: 'error', message };
    });
  }
}
