const CANNOT_AWAIT = 'A transaction cannot await. Await first, and then make the changes in one.';

/**
 * How to take back each change that plugins have made since their writes were last applied, whichever plugin's
 * storage or entity it was made to. Code that does not end well is rolled back to the mark at which it began.
 */
export class Journal {
  readonly #undos: (() => void)[] = [];
  /** What `recordOnce` has been called for since the latest mark. */
  readonly #recorded = new Set<string>();
  #stretchStart: number | undefined;

  /**
   * Where the code that is running began, if no handler's call encloses it, as after an `await`. Its end cannot be seen,
   * but comes before the next microtask.
   */
  get stretchStart(): number {
    return this.#stretchStart ?? this.#undos.length;
  }

  beginStretch(): void {
    if (this.#stretchStart === undefined) queueMicrotask(() => (this.#stretchStart = undefined));
    this.#stretchStart = this.mark();
  }

  mark(): number {
    if (this.#recorded.size > 0) this.#recorded.clear();
    return this.#undos.length;
  }

  /** Call before making the change, since the code may be stopped at any instruction. */
  record(undo: () => void): void {
    if (this.#stretchStart === undefined) this.beginStretch();
    this.#undos.push(undo);
  }

  /** For a change that replaces a whole value, so that a loop which sets one key holds on to one old value. */
  recordOnce(address: string, prepareUndo: () => () => void): void {
    if (this.#stretchStart !== undefined && this.#recorded.has(address)) return;
    this.record(prepareUndo());
    this.#recorded.add(address);
  }

  rollBack(mark: number): void {
    while (this.#undos.length > mark) this.#undos.pop()!();
    this.mark();
  }

  /** What has been changed so far stands. */
  clear(): void {
    if (this.#undos.length === 0) return;
    this.#undos.length = 0;
    this.beginStretch();
  }

  /** `ctx.transaction` */
  transact<Result>(code: () => Result): Result {
    // Once it has started, the part after its first `await` could not be kept from running.
    if (Object.prototype.toString.call(code) === '[object AsyncFunction]') throw new TypeError(CANNOT_AWAIT);
    const mark = this.mark();
    try {
      const result = code();
      if (!(result instanceof Promise)) return result;
      throw new TypeError(CANNOT_AWAIT);
    } catch (error) {
      this.rollBack(mark);
      throw error;
    }
  }
}
