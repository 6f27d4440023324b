import type { ScriptLine } from '@portalspace/protocol';

const LINES_MAX = 50;
const LINE_LENGTH_MAX = 500;
/** Of this many scripts, the one that wrote longest ago is forgotten. */
const SCRIPTS_MAX = 500;

/** The latest that each script has printed, and its errors, for whoever opens its editor. */
export class Output {
  readonly #byScript = new Map<string, ScriptLine[]>();
  #serial = 0;

  of(id: string): ScriptLine[] {
    return this.#byScript.get(id) ?? [];
  }

  add(id: string, { kind, text: whole, version }: Pick<ScriptLine, 'kind' | 'text' | 'version'>): void {
    const lines = this.of(id);
    const text = whole.length > LINE_LENGTH_MAX ? `${whole.slice(0, LINE_LENGTH_MAX).toWellFormed()}…` : whole;
    const last = lines.at(-1);
    if (last?.text === text && last.kind === kind && last.version === version) last.count++;
    else lines.push({ serial: ++this.#serial, kind, text, count: 1, version });
    if (lines.length > LINES_MAX) lines.shift();
    this.#byScript.delete(id);
    this.#byScript.set(id, lines);
    if (this.#byScript.size > SCRIPTS_MAX) this.#byScript.delete(this.#byScript.keys().next().value!);
  }
}
