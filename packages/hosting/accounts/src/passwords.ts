import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';

/** 32 MiB and about a quarter of a second. A hash names its own costs, so they can be raised later. */
const COSTS = { N: 2 ** 15, r: 8, p: 3 };
const MEMORY_BYTES_MAX = 256 * 1024 * 1024;
const KEY_BYTES = 32;
/** A few seconds of work. Beyond this, whoever asks is told to try again. */
const WAITING_MAX = 16;

/** Hashes on Node's thread pool, one at a time, which leaves the rest of that pool to read the dats. */
export class Passwords {
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  get isBusy(): boolean {
    return this.#waiting >= WAITING_MAX;
  }

  async hash(password: string): Promise<string> {
    const salt = randomBytes(16).toString('base64url');
    const key = await this.#derive(password, salt, COSTS);
    return ['scrypt', COSTS.N, COSTS.r, COSTS.p, salt, key.toString('base64url')].join('$');
  }

  async matches(password: string, hash: string): Promise<boolean> {
    const [, N, r, p, salt, key] = hash.split('$');
    const derived = await this.#derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
    return timingSafeEqual(derived, Buffer.from(key, 'base64url'));
  }

  #derive(password: string, salt: string, costs: typeof COSTS): Promise<Buffer> {
    const run = (): Promise<Buffer> =>
      new Promise((resolve, reject) => {
        // Keyboards compose the same letters in different ways.
        scrypt(password.normalize('NFKC'), salt, KEY_BYTES, { ...costs, maxmem: MEMORY_BYTES_MAX }, (error, key) =>
          error ? reject(error) : resolve(key),
        );
      });
    this.#waiting++;
    const derived = this.#queue.then(run).finally(() => this.#waiting--);
    this.#queue = derived.catch(() => {});
    return derived;
  }
}
