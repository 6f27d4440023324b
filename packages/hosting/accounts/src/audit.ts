import type { Logger } from '@portalspace/common';
import { shorten } from '@portalspace/protocol';
import type { Account, AuditEntry, Tables } from '@portalspace/store';
import { atHome } from './errands.ts';
import type { Peers } from './peers.ts';

/** Whoever runs a command on the server's machine. They outrank everyone. */
export const CONSOLE = 'console';
export type Actor = Pick<Account, 'id' | 'name' | 'role'> | typeof CONSOLE;

/** Beyond this the oldest entry is dropped. Each also goes to the server's log. */
export const AUDIT_ENTRIES_MAX = 10_000;
const DETAIL_LENGTH_MAX = 200;

/** One line of what someone typed, short enough to keep. */
export const tidyNote = (text: string): string =>
  shorten(text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim(), DETAIL_LENGTH_MAX);

/** Who did what to whom. No secret is ever put in it. */
export class AuditLog {
  readonly #table: Tables['audit'];
  readonly #log: Logger;
  readonly #append: (entry: Omit<AuditEntry, 'id'>) => Promise<void>;
  #lastId: number;

  constructor(table: Tables['audit'], peers: Peers, log: Logger) {
    this.#table = table;
    this.#log = log;
    this.#lastId = table.all().at(-1)?.id ?? 0;
    table.watch((row) => (this.#lastId = Math.max(this.#lastId, row?.id ?? 0)));
    this.#append = atHome(peers, 'audit', { repeatable: false }, (entry: Omit<AuditEntry, 'id'>) => {
      table.put({ id: ++this.#lastId, ...entry });
      table.delete(this.#lastId - AUDIT_ENTRIES_MAX);
    });
  }

  /** Any node may. */
  record(by: Actor, action: string, target: string, detail = ''): void {
    const entry = { actor: by === CONSOLE ? '' : by.name, action, target, detail };
    this.#log.info(entry, 'Audit');
    this.#append({ at: Date.now(), ...entry }).catch((error: unknown) =>
      this.#log.warn({ ...entry, err: error }, 'An entry may be missing from the audit log'),
    );
  }

  /** Newest first. */
  latest(count: number): AuditEntry[] {
    return this.#table.all().toReversed().slice(0, count);
  }
}
