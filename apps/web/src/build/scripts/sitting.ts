// One script while it is open: what has been typed, what the server has, and how the two differ.
import {
  idOfHolder,
  isSameText,
  readScriptError,
  type ScriptHolder,
  type ScriptReport,
  type ScriptText,
} from '@portalspace/protocol';
import type { Link } from '../link.ts';
import { findDraft, keepDraft } from './drafts.ts';

const POLL_MS = 500;

export interface Problem {
  line?: number;
  text: string;
}

/** A blank script is none. */
const unlessBlank = (text: ScriptText): ScriptText | undefined => (text.code.trim() === '' ? undefined : text);
const textOf = (script: ScriptText | undefined): ScriptText | undefined =>
  script && { language: script.language, code: script.code };

export class Sitting {
  text: ScriptText = { language: 'lua', code: '' };
  /** Absent until the server has first answered. */
  report: ScriptReport | undefined;
  isOffline = false;
  isSaving = false;
  /** Why the text, as it is now, was not saved. */
  refusal: Problem | undefined;
  /** Something that has happened to the text without the builder's doing. */
  news: string | undefined;
  /** The saved script that the text was written over. */
  #base: ScriptText | undefined;
  /** Counts the saves, since a report that was asked for before one is out of date. */
  #saves = 0;
  readonly #link: Link;
  readonly #holder: ScriptHolder;
  readonly #onChange: () => void;

  constructor(link: Link, holder: ScriptHolder, onChange: () => void) {
    this.#link = link;
    this.#holder = holder;
    this.#onChange = onChange;
  }

  get isChanged(): boolean {
    return !isSameText(unlessBlank(this.text), this.#base);
  }

  /** The saved script has changed under a text that is not saved. */
  get isInConflict(): boolean {
    return this.report?.exists === true && !this.isSaving && !isSameText(this.report.script, this.#base);
  }

  /** Errors of the saved version have their lines only while the text is that version. */
  get problems(): Problem[] {
    if (this.refusal) return [this.refusal];
    const { lines = [], script } = this.report ?? {};
    if (!script || !isSameText(script, this.text)) return [];
    const errors = lines.filter(({ kind, version }) => kind === 'error' && version === script.savedAt);
    return [...new Set(errors.map(({ text }) => text))].map(readScriptError);
  }

  /** Keeps in step with the server until `signal` aborts. */
  async follow(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await this.#ask(signal);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  type(change: Partial<ScriptText>): void {
    this.text = { ...this.text, ...change };
    this.refusal = this.news = undefined;
    this.#keep();
  }

  /** Drops the text for the saved script. */
  revert(): void {
    this.#base = textOf(this.report?.script);
    this.type(this.#base ?? { code: '' });
  }

  /** With `overwrites`, it replaces a script that someone else has saved meanwhile. */
  async save(overwrites = false): Promise<void> {
    if (!this.report || this.isSaving) return;
    const [before, after] = [overwrites ? textOf(this.report.script) : this.#base, unlessBlank(this.text)];
    this.isSaving = true;
    this.#onChange();
    const refusal = await this.#link.send({ type: 'script', holder: this.#holder, before, after });
    this.#saves++;
    this.isSaving = false;
    this.news = undefined;
    this.refusal = refusal === undefined ? undefined : readScriptError(refusal);
    if (refusal === undefined) this.report = { ...this.report, script: (this.#base = after) };
    this.#keep();
  }

  async #ask(signal: AbortSignal): Promise<void> {
    const saves = this.#saves;
    const report = await this.#link.reportOn(this.#holder).catch(() => undefined);
    if (signal.aborted || this.isSaving || saves !== this.#saves) return;
    this.isOffline = !report;
    if (report) this.#take(report);
    this.#onChange();
  }

  #take(report: ScriptReport): void {
    const [isFirst, saved] = [!this.report, textOf(report.script)];
    this.report = report;
    if (isFirst) {
      const draft = findDraft(this.#draftId);
      this.#base = draft ? draft.base : saved;
      this.text = draft?.text ?? saved ?? this.text;
      if (draft && !isSameText(draft.text, saved)) this.news = 'This is the text that you had not saved.';
    }
    if (!report.exists || isSameText(saved, this.#base)) return;
    if (isSameText(saved, unlessBlank(this.text))) {
      // A save has gone through whose answer was lost.
      this.#base = saved;
      this.type({});
    } else if (!this.isChanged) {
      this.revert();
      this.news = `${saved ? `This is now ${report.authorName ?? 'the host'}'s version` : 'The script was removed'}. Ctrl+Z brings back what was here.`;
    }
  }

  get #draftId(): string {
    return `${this.report!.world} ${idOfHolder(this.#holder)}`;
  }

  #keep(): void {
    keepDraft(this.#draftId, this.isChanged ? { text: this.text, base: this.#base } : undefined);
    this.#onChange();
  }
}
