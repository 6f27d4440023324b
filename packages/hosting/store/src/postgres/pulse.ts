const [RENEWED_MS, MAIN_SEEN_MS, READ_TO, STANDING] = [0, 1, 2, 3];
const STANDINGS = ['guest', 'member', 'lost'] as const;

/** A `member` has a row in `nodes`, and a `guest` is a command beside one. */
export type Standing = (typeof STANDINGS)[number];

/** The same in every thread, unlike `performance.now`. */
export const monotonicMs = (): number => Number(process.hrtime.bigint() / 1_000_000n);

/** What the two threads know of the lease. It is shared memory, so it is up to date even while one of them is busy. */
export class Pulse {
  readonly cells: BigInt64Array;

  constructor(cells: BigInt64Array = new BigInt64Array(new SharedArrayBuffer(4 * BigInt64Array.BYTES_PER_ELEMENT))) {
    this.cells = cells;
  }

  get standing(): Standing {
    return STANDINGS[this.#get(STANDING)];
  }

  set standing(standing: Standing) {
    this.#set(STANDING, STANDINGS.indexOf(standing));
  }

  /** The number of the last entry of the feed that has been read. */
  get readTo(): number {
    return this.#get(READ_TO);
  }

  set readTo(number: number) {
    this.#set(READ_TO, number);
  }

  /** Since the last renewal that worked was sent, which was before the database noted it. */
  get unrenewedMs(): number {
    return monotonicMs() - this.#get(RENEWED_MS);
  }

  get mainSilentMs(): number {
    return monotonicMs() - this.#get(MAIN_SEEN_MS);
  }

  noteRenewal(sentMs: number): void {
    this.#set(RENEWED_MS, sentMs);
  }

  noteMainThread(): void {
    this.#set(MAIN_SEEN_MS, monotonicMs());
  }

  #get(cell: number): number {
    return Number(Atomics.load(this.cells, cell));
  }

  #set(cell: number, value: number): void {
    Atomics.store(this.cells, cell, BigInt(value));
  }
}
