import { existsSync } from 'node:fs';
import { basename, dirname, posix, relative, resolve, sep } from 'node:path';
import type { CartContents } from '@portalspace/cart';
import { Refusal } from '@portalspace/common';
import { resolveInside } from '@portalspace/common/node';

/** A cart or an export as it is gathered: what goes in, and what stays out and why. */
export class Packing {
  readonly gameFolder: string;
  /** Sentences for the author. */
  readonly omissions: string[] = [];
  readonly #data: string;
  readonly #contents = new Map<string, string | Buffer>();
  readonly #outcome: string;
  #outsiders = 0;

  constructor(gameFolder: string, data: string, outcome: 'packed' | 'exported') {
    this.#outcome = outcome;
    this.gameFolder = gameFolder;
    this.#data = resolve(data);
  }

  get contents(): CartContents {
    return this.#contents;
  }

  has(path: string): boolean {
    return this.#contents.has(path);
  }

  /** Whether it is the data folder, which may lie anywhere. */
  isData(path: string): boolean {
    return resolve(path) === this.#data;
  }

  /** `content` is a file on disk, or its bytes. */
  add(path: string, content: string | Buffer): void {
    this.#contents.set(path, content);
  }

  /** Adds files that find one another by relative paths, which all lie under `base`. Returns where `base` is in the cart. */
  addTogether(base: string, files: readonly string[]): string {
    const slashed = (path: string): string => path.split(sep).join('/');
    const inner = resolveInside(this.gameFolder, base) && slashed(relative(this.gameFolder, base));
    const folder = inner ?? `outside/${++this.#outsiders}`;
    for (const file of files) this.add([folder, slashed(relative(base, file))].filter(Boolean).join('/'), file);
    return folder;
  }

  /** Returns where it is in the cart. */
  addFile(file: string): string {
    if (!existsSync(file)) throw this.refusal(`${file}, which the settings name, is missing.`);
    return posix.join(this.addTogether(dirname(file), [file]), basename(file));
  }

  refusal(why: string): Refusal {
    return new Refusal(`Nothing was ${this.#outcome}, since ${why}`);
  }

  leaveOut(what: string, why: string): void {
    this.omissions.push(`${what} was left out, since ${why}.`);
  }
}
