import type { Peers } from './ports.ts';

/** Waits that end when something becomes true, or when the node is fenced out. */
export class Watch {
  readonly #peers: Peers;
  readonly #checks = new Set<() => void>();
  #isOver = false;

  constructor(peers: Peers) {
    this.#peers = peers;
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  /** Resolves with whether it came to hold in time. */
  until(isDue: () => boolean, waitMs?: number): Promise<boolean> {
    if (this.#isOver || isDue()) return Promise.resolve(!this.#isOver);
    return new Promise((resolve) => {
      const finish = (hasHeld: boolean): void => {
        this.#checks.delete(check);
        resolve(hasHeld);
      };
      const check = (): void => {
        if (this.#isOver || isDue()) finish(!this.#isOver);
      };
      this.#checks.add(check);
      if (waitMs !== undefined) void this.#peers.wait(waitMs).then(() => finish(false));
    });
  }

  /** Resolves with what `work` does, or with nothing once the node is fenced out. */
  async during<Result>(work: Promise<Result>): Promise<Result | undefined> {
    let isDone = false;
    void Promise.allSettled([work]).then(() => {
      isDone = true;
      this.check();
    });
    return (await this.until(() => isDone)) ? work : undefined;
  }

  /** Something may have changed. */
  check(): void {
    for (const check of this.#checks) check();
  }

  end(): void {
    this.#isOver = true;
    this.check();
  }
}
