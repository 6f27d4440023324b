import type { Account, Tables } from '@portalspace/store';
import type { Admissions } from './admissions.ts';
import { Names } from './names.ts';
import type { Presence } from './presence.ts';
import { newSecret } from './secrets.ts';
import type { Tokens } from './tokens.ts';

/** They all stay in memory. At the limit newcomers are refused. */
export const ACCOUNTS_MAX = 250_000;
/** Guests who have done nothing. Beyond this, the one who came longest ago is forgotten. */
export const IDLE_GUESTS_MAX = 10_000;

export const isBanned = ({ bannedUntil }: Account): boolean => bannedUntil > Date.now();
export const isMuted = ({ mutedUntil }: Account): boolean => mutedUntil > Date.now();

export interface AccountsParts {
  tokens: Tokens;
  admissions: Admissions;
  presence: Presence;
  /** Drops what the running world holds of a player who is not in it. */
  forgetPlayer(id: string): void;
}

/** Who has played here. A row is a snapshot: look it up again to see a change. */
export class Accounts {
  readonly #table: Tables['accounts'];
  readonly #parts: AccountsParts;
  readonly #names = new Names();
  /** The ids of those who are not `kept`, from the one who came longest ago. */
  readonly #idle: Set<string>;

  constructor(table: Tables['accounts'], parts: AccountsParts) {
    this.#table = table;
    this.#parts = parts;
    const all = table.all();
    for (const { id, name } of all) this.#names.add(name, id);
    const idle = all.filter(({ kept }) => !kept).toSorted((a, b) => a.seenAt - b.seenAt);
    this.#idle = new Set(idle.map(({ id }) => id));
    table.watch((row, before) => {
      if (row?.name !== before?.name) {
        if (before) this.#names.delete(before.name);
        if (row) this.#names.add(row.name, row.id);
      }
      this.#idle.delete((row ?? before)!.id);
      if (row && !row.kept) this.#idle.add(row.id);
    });
  }

  all(): Account[] {
    return this.#table.all();
  }

  byId(id: string | undefined): Account | undefined {
    return id === undefined ? undefined : this.#table.get(id);
  }

  byName(name: string): Account | undefined {
    return this.byId(this.#names.holderOf(name));
  }

  /** Those whose names contain the text. */
  search(text: string): Account[] {
    return this.#names.search(text).map((id) => this.byId(id)!);
  }

  /** Whether it could be mistaken for the name of anyone but its own holder. */
  hasLookAlike(name: string): boolean {
    return this.#names.hasLookAlike(name, this.byName(name)?.name);
  }

  /** Banned or not. */
  byToken(token: string | undefined): Account | undefined {
    return this.byId(this.#parts.tokens.holderOf(token));
  }

  /** The player whose token this is, unless they are banned. It does not say that they may see the world. */
  authenticate(token: string | undefined): Account | undefined {
    const account = this.byToken(token);
    return account && !isBanned(account) ? account : undefined;
  }

  /** The name must be free. Returns nothing if there is no room. */
  createGuest(name: string): Account | undefined {
    this.#makeRoom();
    if (this.#table.size >= ACCOUNTS_MAX) return undefined;
    const now = Date.now();
    const account: Account = {
      id: newSecret(9),
      name,
      role: 'player',
      passwordHash: null,
      avatar: this.#table.size,
      createdAt: now,
      seenAt: now,
      bannedUntil: 0,
      banReason: '',
      mutedUntil: 0,
      muteReason: '',
      kept: 0,
    };
    this.#table.put(account);
    this.#names.add(name, account.id);
    this.#idle.add(account.id);
    return account;
  }

  /** The account with that name, made if need be, and kept. A new one has no way in until `user reset` gives it one. */
  reserve(name: string): Account | undefined {
    const account = this.byName(name) ?? this.createGuest(name);
    if (account) this.keep(account.id);
    return this.byId(account?.id);
  }

  /** Whether the name is free after all: its guest has done nothing, and either has no token or is this very browser. */
  isUnclaimed({ id, kept }: Account, browser: string | undefined): boolean {
    const { tokens } = this.#parts;
    return !kept && (!tokens.hasAny(id) || tokens.browsersOf(id).includes(browser ?? ''));
  }

  /** Hands an unclaimed account to a newcomer, who may spell its name otherwise. They inherit no way in. */
  reclaim(account: Account, name: string): Account {
    this.#parts.tokens.forget(account.id);
    this.#parts.admissions.forget(account.id);
    this.#names.delete(account.name);
    this.#names.add(name, account.id);
    this.#table.put({ ...account, name });
    return this.byId(account.id)!;
  }

  /** An account that has something to its name is never forgotten. */
  update(id: string, change: Partial<Omit<Account, 'id' | 'name' | 'kept'>>): void {
    const account = this.byId(id);
    if (account) this.#table.put({ ...account, ...change, kept: 1 });
    this.#idle.delete(id);
  }

  keep(id: string): void {
    this.update(id, {});
  }

  noteVisit(id: string): void {
    this.#table.put({ ...this.byId(id)!, seenAt: Date.now() });
    if (this.#idle.delete(id)) this.#idle.add(id);
  }

  /** Frees the name of a guest who has done nothing and is not in the world, and deletes all their rows. */
  forgetIfIdle(id: string): void {
    const { tokens, admissions, presence, forgetPlayer } = this.#parts;
    if (presence.has(id) || !this.#idle.delete(id)) return;
    tokens.forget(id);
    admissions.forget(id);
    forgetPlayer(id);
    this.#names.delete(this.byId(id)!.name);
    this.#table.delete(id);
  }

  #makeRoom(): void {
    for (const id of this.#idle) {
      if (this.#idle.size < IDLE_GUESTS_MAX && this.#table.size < ACCOUNTS_MAX) return;
      this.forgetIfIdle(id);
    }
  }
}
