/** A report lists this many of a kind, and counts the rest, so that it stays fit to paste. */
const LISTED_MAX = 50;
/** Past this many, what has been seen is no longer remembered, so a repeat is counted again. */
const REMEMBERED_MAX = 100_000;

/** Problems of one kind. */
export class Findings {
  count = 0;
  readonly #listed = new Map<string, { text: string; repeats: number }>();
  readonly #seen = new Set<string>();

  /** Problems that have the same `subject` are one problem. */
  add(subject: string, text: string): void {
    const listed = this.#listed.get(subject);
    if (listed) listed.repeats++;
    if (this.#seen.has(subject)) return;
    if (this.#seen.size < REMEMBERED_MAX) this.#seen.add(subject);
    if (this.count++ < LISTED_MAX) this.#listed.set(subject, { text, repeats: 0 });
  }

  get lines(): string[] {
    const lines = [...this.#listed].map(
      ([subject, { text, repeats }]) => `${subject} ${text}${repeats > 0 ? ` (and ${repeats} more)` : ''}`,
    );
    return this.count > LISTED_MAX ? [...lines, `and ${this.count - LISTED_MAX} others`] : lines;
  }
}
