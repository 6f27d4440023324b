import type { Connection } from './connection.ts';
import { print } from '../commands/output.ts';

const HELP = `.clear  forget the variables, and remove all that the REPL has made in this world
.exit   leave, as Ctrl+D does
Tab completes. Ctrl+C drops the line, or stops waiting for it.`;

/** Gathers lines until they are whole, has the server run them, and prints what comes of it. */
export class Reader {
  /** The lines so far of something that is not yet whole. */
  unfinished: string[] = [];
  readonly #connection: Connection;
  readonly #fail: (message: string) => void;

  constructor(connection: Connection, fail: (message: string) => void) {
    this.#connection = connection;
    this.#fail = fail;
  }

  /** Resolves with false if the line asks to leave. */
  async take(line: string): Promise<boolean> {
    const command = this.unfinished.length === 0 ? line.trim() : undefined;
    if (command === '.help') await print(`${HELP}\n`);
    else if (command === '.clear') await this.#connection.ask({ type: 'clear' });
    else if (command !== '' && command !== '.exit') await this.#evaluate([...this.unfinished, line]);
    return command !== '.exit';
  }

  async #evaluate(lines: string[]): Promise<void> {
    const { status, text } = await this.#connection.ask({ type: 'evaluate', code: lines.join('\n') });
    this.unfinished = status === 'incomplete' ? lines : [];
    if (status === 'error') this.#fail(text);
    else if (status === 'ok' && text !== '') await print(`${text}\n`);
  }
}
