import type { Line } from './line.ts';

/** Each holds on to its caller. */
export const WAITING_CALLS_MAX = 50_000;
const ASK_MS = 300;
/** A commit waits this long for the values. Past that, a crash may keep what a plugin did before a call, and lose the call. */
const COMMIT_WAIT_MS = 1000;
const ROW = 'values';

interface Call {
  purpose: 'read' | 'write';
  run(): void;
}

/**
 * One node at a time keeps the game's values, and passes them on in a commit. A write waits until its own node has them,
 * so it runs once, and is saved in one transaction with whatever its plugin changed in the same breath.
 */
export class Keeper {
  readonly #line: Line;
  readonly #commit: () => Promise<void>;
  readonly #calls: Call[] = [];
  /** The nodes that wait for the values, the longest first. */
  #borrowers = new Set<string>();
  #waitingWrites = 0;
  #doneCount = 0;
  /** Resolves once the writes that wait have run, or have waited for too long. */
  #patience: Promise<unknown> | undefined;
  #isServing = false;
  /** Whether a write that had waited has run since the last tick. What follows its `await` may not have. */
  #hasJustRun = false;
  #isQuietWanted = false;
  #hasUnsaved = false;
  #lastCommit = Promise.resolve();

  constructor(line: Line, commit: () => Promise<void>) {
    this.#line = line;
    this.#commit = commit;
  }

  get node(): string | undefined {
    return this.#line.registry.keepers.get(ROW)?.node;
  }

  get isHere(): boolean {
    return this.node === this.#line.self && !this.#line.watch.isOver;
  }

  /** Whether a commit should wait for a write. */
  get isAwaited(): boolean {
    return this.#patience !== undefined;
  }

  async call<Result>(purpose: 'read' | 'write', work: () => Result): Promise<Result> {
    const run = (): Result => {
      this.#hasUnsaved ||= purpose === 'write';
      return work();
    };
    if (this.isHere && this.#calls.length === 0) return run();
    if (this.#calls.length >= WAITING_CALLS_MAX)
      throw new RangeError(`${WAITING_CALLS_MAX} calls of ctx.worlds.storage are already waiting for another node.`);
    return new Promise((resolve) => {
      this.#calls.push({ purpose, run: () => resolve((async () => run())()) });
      if (purpose === 'write' && this.#waitingWrites++ === 0) this.#holdCommits();
      if (!this.#isServing) void this.#serve();
    });
  }

  /** Resolves once the writes that wait now have run, or the node is fenced out. */
  async written(): Promise<void> {
    const count = this.#doneCount + this.#calls.findLastIndex(({ purpose }) => purpose === 'write') + 1;
    await this.#line.watch.until(() => this.#doneCount >= count);
  }

  askForQuiet(): boolean {
    const isQuiet = this.#line.watch.isOver || (this.#waitingWrites === 0 && !this.#hasJustRun);
    this.#isQuietWanted ||= !isQuiet;
    return isQuiet;
  }

  /** Call before each tick. */
  update(): void {
    this.#hasJustRun = false;
    if (!this.#isQuietWanted || this.#waitingWrites > 0) return;
    this.#isQuietWanted = false;
    if (this.#borrowers.size > 0) void this.#commit();
  }

  /** Await it before gathering a commit. */
  async beforeCommit(): Promise<void> {
    await this.#patience;
  }

  /** Call while gathering a commit. */
  gather(): void {
    if (!this.isHere || this.#calls.length > 0 || this.#isQuietWanted) return;
    const { peers, registry, self } = this.#line;
    const [node, ...next] = [...this.#borrowers].filter((other) => other !== self && peers.has(other));
    this.#borrowers.clear();
    if (node !== undefined) registry.keepers.set(ROW, { node, next });
  }

  /** Call when other nodes' news has been applied. `wasHere` is how things stood before. */
  hear(borrowers: readonly string[], wasHere: boolean): void {
    if (!this.isHere) return;
    if (!wasHere) this.#borrowers = new Set();
    const inherited = wasHere ? [] : this.#line.registry.keepers.get(ROW)!.next;
    this.#run(this.#calls.length);
    for (const node of [...inherited, ...borrowers]) this.lend(node);
  }

  lend(node: string): void {
    if (!this.isHere) return;
    this.#borrowers.add(node);
    void this.#commit();
  }

  /** Resolves once all that has been written here is saved. */
  save(): Promise<void> {
    if (this.#hasUnsaved) this.#lastCommit = this.#commit();
    this.#hasUnsaved = false;
    return this.#lastCommit;
  }

  /** The keeper, and then those who take the values up, in order, if it is gone. Home comes after them all. */
  get succession(): readonly string[] {
    const row = this.#line.registry.keepers.get(ROW);
    return row ? [row.node, ...(row.heirs ?? [])] : [];
  }

  /** For a node that knows all before it in the succession to be gone. */
  claim(): void {
    const { registry, self } = this.#line;
    const heirs = this.succession.slice(this.succession.indexOf(self) + 1 || Infinity);
    registry.keepers.set(ROW, { node: self, next: [], heirs });
    this.hear([], false);
    void this.#commit();
  }

  /** Leaves them to the nodes that still have worlds. Those may all be stopping too, and then none becomes home. */
  resign(others: readonly string[]): void {
    const { peers, registry, self } = this.#line;
    if (!this.isHere) return;
    const [node, ...heirs] = [...new Set([...this.#borrowers, ...others])].filter((id) => id !== self && peers.has(id));
    registry.keepers.set(ROW, node === undefined ? undefined : { node, next: [], heirs });
  }

  #holdCommits(): void {
    const patience: Promise<unknown> = this.#line.watch
      .until(() => this.#waitingWrites === 0, COMMIT_WAIT_MS)
      .then(() => this.#patience === patience && (this.#patience = undefined));
    this.#patience = patience;
  }

  #run(count: number): void {
    if (count === 0) return;
    for (const { purpose, run } of this.#calls.splice(0, count)) {
      if (purpose === 'write') this.#waitingWrites--;
      this.#hasJustRun ||= purpose === 'write';
      this.#doneCount++;
      run();
    }
    this.#line.watch.check();
  }

  async #serve(): Promise<void> {
    this.#isServing = true;
    while (this.#calls.length > 0 && !this.#line.watch.isOver) {
      if (this.isHere) this.#run(this.#calls.length);
      else await (this.#calls[0].purpose === 'read' ? this.#read() : this.#borrow());
    }
    this.#isServing = false;
  }

  /** A read needs only the news, so it is answered even while the keeper is out of reach. */
  async #read(): Promise<void> {
    const line = this.#line;
    const firstWrite = this.#calls.findIndex(({ purpose }) => purpose === 'write');
    const last = this.#doneCount + (firstWrite < 0 ? this.#calls.length : firstWrite);
    // The first that is asked may have passed them on. Whoever has them after that got them since the call.
    for (let round = 0, asked; round < 2 && (round === 0 || this.node !== asked); round++) {
      asked = this.node;
      if (asked !== undefined && line.peers.has(asked)) await line.ask(asked, 'save', {}, ASK_MS).catch(() => {});
      await line.catchUp();
    }
    if (!line.watch.isOver) this.#run(Math.max(0, last - this.#doneCount));
  }

  async #borrow(): Promise<void> {
    const { node } = this;
    const line = this.#line;
    if (node !== undefined && line.peers.has(node))
      line.ask(node, 'borrow', { node: line.self }, ASK_MS).catch(() => {
        if (this.#waitingWrites === 0 || line.news.borrowers.length > 0) return;
        line.news.borrowers.push(line.self);
        void this.#commit();
      });
    const done = this.#doneCount;
    await line.watch.until(() => this.node !== node || this.#doneCount !== done, ASK_MS);
  }
}
