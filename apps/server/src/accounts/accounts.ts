import { foldName } from '@portalspace/protocol';
import type { Account, Tables } from '@portalspace/store';
import { DAY_MS } from './durations.ts';
import { hashSecret, newSecret } from './secrets.ts';

/** They all stay in memory. At the limit long-absent guests are forgotten, and if there are none, newcomers are refused. */
export const ACCOUNTS_MAX = 50_000;
export const GUEST_KEPT_MS = 30 * DAY_MS;
/** Finding them means looking at every account, so that is done for many at once, and not for every refusal. */
const FORGOTTEN_AT_ONCE = 500;
const SEARCH_PERIOD_MS = 60_000;
/** One for each browser. Beyond this, the one that was used longest ago is signed out. */
export const TOKENS_PER_ACCOUNT_MAX = 10;

export const isBanned = ({ bannedUntil }: Account): boolean => bannedUntil > Date.now();
export const isMuted = ({ mutedUntil }: Account): boolean => mutedUntil > Date.now();

const isPlainGuest = (account: Account): boolean =>
  account.role === 'player' && account.passwordHash === null && !isBanned(account) && !isMuted(account);

/** Who has played here, and the tokens that prove it. A row is a snapshot: look it up again to see a change. */
export class Accounts {
  readonly #tables: Tables;
  readonly #idsByName = new Map<string, string>();
  readonly #tokenIds = new Map<string, string[]>();
  #searchedAt = 0;

  constructor(tables: Tables) {
    this.#tables = tables;
    for (const { id, name } of tables.accounts.all()) this.#idsByName.set(foldName(name), id);
    for (const { id, accountId } of tables.tokens.all())
      this.#tokenIds.set(accountId, [...(this.#tokenIds.get(accountId) ?? []), id]);
  }

  all(): Account[] {
    return this.#tables.accounts.all();
  }

  byId(id: string | undefined): Account | undefined {
    return id === undefined ? undefined : this.#tables.accounts.get(id);
  }

  byName(name: string): Account | undefined {
    return this.byId(this.#idsByName.get(foldName(name)));
  }

  /** Banned or not. */
  byToken(token: string | undefined): Account | undefined {
    return token ? this.byId(this.#tables.tokens.get(hashSecret(token))?.accountId) : undefined;
  }

  /** The player whose token this is, unless they are banned. */
  authenticate(token: string | undefined): Account | undefined {
    const account = this.byToken(token);
    return account && !isBanned(account) ? account : undefined;
  }

  /** The name must be free. Returns nothing if there is no room. */
  createGuest(name: string, isPresent: (id: string) => boolean): Account | undefined {
    const { accounts } = this.#tables;
    if (accounts.size >= ACCOUNTS_MAX) this.#forgetAbsentGuests(isPresent);
    if (accounts.size >= ACCOUNTS_MAX) return undefined;
    const now = Date.now();
    const account: Account = {
      id: newSecret(9),
      name,
      role: 'player',
      passwordHash: null,
      avatar: accounts.size,
      createdAt: now,
      seenAt: now,
      bannedUntil: 0,
      banReason: '',
      mutedUntil: 0,
    };
    accounts.put(account);
    this.#idsByName.set(foldName(name), account.id);
    return account;
  }

  update(id: string, change: Partial<Omit<Account, 'id' | 'name'>>): void {
    const account = this.byId(id);
    if (account) this.#tables.accounts.put({ ...account, ...change });
  }

  /** Frees the name, and deletes what the player had in every world. */
  forget(id: string): void {
    const { name } = this.byId(id)!;
    this.signOut(id);
    this.#tokenIds.delete(id);
    this.#idsByName.delete(foldName(name));
    this.#tables.signInLinks.delete(id);
    this.#tables.accounts.delete(id);
  }

  /** The only time that the token itself is seen. */
  issueToken(accountId: string): string {
    const { tokens } = this.#tables;
    const token = newSecret();
    const held = (this.#tokenIds.get(accountId) ?? []).toSorted(
      (a, b) => tokens.get(b)!.usedAt - tokens.get(a)!.usedAt,
    );
    for (const id of held.splice(TOKENS_PER_ACCOUNT_MAX - 1)) tokens.delete(id);
    tokens.put({ id: hashSecret(token), accountId, usedAt: Date.now() });
    this.#tokenIds.set(accountId, [hashSecret(token), ...held]);
    return token;
  }

  /** Notes that the player has come in with this token. */
  noteVisit(token: string): void {
    const row = this.#tables.tokens.get(hashSecret(token));
    if (!row) return;
    this.#tables.tokens.put({ ...row, usedAt: Date.now() });
    this.update(row.accountId, { seenAt: Date.now() });
  }

  revokeToken(accountId: string, token: string): void {
    const revoked = hashSecret(token);
    this.#endTokens(accountId, (id) => id === revoked);
  }

  /** Ends every token of the account, except the one given. */
  signOut(accountId: string, keptToken?: string): void {
    const kept = keptToken && hashSecret(keptToken);
    this.#endTokens(accountId, (id) => id !== kept);
  }

  #endTokens(accountId: string, ends: (tokenId: string) => boolean): void {
    const held = this.#tokenIds.get(accountId) ?? [];
    for (const id of held.filter(ends)) this.#tables.tokens.delete(id);
    this.#tokenIds.set(
      accountId,
      held.filter((id) => !ends(id)),
    );
  }

  #forgetAbsentGuests(isPresent: (id: string) => boolean): void {
    const now = Date.now();
    if (now - this.#searchedAt < SEARCH_PERIOD_MS) return;
    const absent = this.all()
      .filter((account) => now - account.seenAt > GUEST_KEPT_MS && isPlainGuest(account) && !isPresent(account.id))
      .toSorted((a, b) => a.seenAt - b.seenAt);
    for (const account of absent.slice(0, FORGOTTEN_AT_ONCE)) this.forget(account.id);
    if (absent.length <= FORGOTTEN_AT_ONCE) this.#searchedAt = now;
  }
}
