type Callback = (...args: unknown[]) => unknown;

/** Node's timers as one evaluation of a plugin's bundle has them: they end with it, and can be contained like handlers. */
export class NodeTimers {
  /** What runs each callback. */
  contain: (code: () => unknown) => void = (code) => void code();
  /** By number, since a plugin may clear one by that. */
  readonly #pending = new Map<number, NodeJS.Timeout>();
  #isStopped = false;

  readonly globals = {
    setTimeout: this.#starter(setTimeout),
    setInterval: this.#starter(setInterval),
    clearTimeout: (timer: NodeJS.Timeout) => this.#clear(timer),
    clearInterval: (timer: NodeJS.Timeout) => this.#clear(timer),
  };

  stop(): void {
    this.#isStopped = true;
    for (const timer of this.#pending.values()) this.#clear(timer);
  }

  #clear(timer: NodeJS.Timeout): void {
    this.#pending.delete(Number(timer));
    clearTimeout(timer);
  }

  /** A proxy, so that `util.promisify` still knows it. */
  #starter(start: typeof setTimeout | typeof setInterval): unknown {
    return new Proxy(start, {
      apply: (_start, _this, [callback, delayMs, ...args]: [Callback, number, ...unknown[]]) => {
        const timer = start(() => {
          if (start !== setInterval) this.#pending.delete(Number(timer));
          if (!this.#isStopped) this.contain(() => callback(...args));
        }, delayMs);
        if (this.#isStopped) clearTimeout(timer);
        else this.#pending.set(Number(timer), timer);
        return timer;
      },
    });
  }
}
