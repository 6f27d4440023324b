import type { Account, Tables } from '@portalspace/store';
import { type Accounts, isBanned } from './accounts.ts';
import { isShared } from './addresses.ts';
import type { Source } from './source.ts';

/** A banned player who keeps knocking from fresh browsers adds no more than this. */
const MARKS_PER_ACCOUNT_MAX = 50;
const BROWSER_PREFIX = 'browser ';

/** The browsers and addresses from which nobody new may come in. Each is barred while any ban that named it holds. */
export class Bars {
  readonly #table: Tables['bars'];
  readonly #accounts: Accounts;
  readonly #accountsByMark = new Map<string, Set<string>>();
  readonly #marksByAccount = new Map<string, Set<string>>();

  constructor(table: Tables['bars'], accounts: Accounts) {
    this.#table = table;
    this.#accounts = accounts;
    for (const { accountId, mark } of table.all()) this.#index(accountId, mark);
    table.watch((row, before) =>
      row ? this.#index(row.accountId, row.mark) : before && this.#unindex(before.accountId, before.mark),
    );
  }

  /** Of the bans that bar a source, the one that ends last. */
  find({ address, browser }: Source): { what: 'browser' | 'address'; until: number } | undefined {
    const bars = [
      ...(browser ? this.#bannedUnder(BROWSER_PREFIX + browser) : []).map((ban) => ['browser', ban] as const),
      ...(isShared(address) ? [] : this.#bannedUnder(address)).map((ban) => ['address', ban] as const),
    ];
    return bars.map(([what, ban]) => ({ what, until: ban.bannedUntil })).toSorted((a, b) => b.until - a.until)[0];
  }

  hasAddress(accountId: string): boolean {
    return [...(this.#marksByAccount.get(accountId) ?? [])].some((mark) => !mark.startsWith(BROWSER_PREFIX));
  }

  addAddress(accountId: string, address: string): void {
    this.#add(accountId, address);
  }

  /** Whether `addBrowser` would change anything. */
  takesBrowser(accountId: string, browser: string): boolean {
    const marks = this.#marksByAccount.get(accountId);
    return !marks || (marks.size < MARKS_PER_ACCOUNT_MAX && !marks.has(BROWSER_PREFIX + browser));
  }

  addBrowser(accountId: string, browser: string): void {
    if (this.takesBrowser(accountId, browser)) this.#add(accountId, BROWSER_PREFIX + browser);
  }

  /** Deletes those whose bans have ended. */
  sweep(): void {
    for (const { id, accountId, mark } of this.#table.all()) {
      const account = this.#accounts.byId(accountId);
      if (account && isBanned(account)) continue;
      this.#table.delete(id);
      this.#unindex(accountId, mark);
    }
  }

  #bannedUnder(mark: string): Account[] {
    return [...(this.#accountsByMark.get(mark) ?? [])].flatMap((id) => this.#accounts.byId(id) ?? []).filter(isBanned);
  }

  #add(accountId: string, mark: string): void {
    if (this.#marksByAccount.get(accountId)?.has(mark)) return;
    this.#table.put({ id: `${accountId} ${mark}`, accountId, mark });
    this.#index(accountId, mark);
  }

  #unindex(accountId: string, mark: string): void {
    const [holders, marks] = [this.#accountsByMark.get(mark), this.#marksByAccount.get(accountId)];
    if (holders?.delete(accountId) && holders.size === 0) this.#accountsByMark.delete(mark);
    if (marks?.delete(mark) && marks.size === 0) this.#marksByAccount.delete(accountId);
  }

  #index(accountId: string, mark: string): void {
    this.#accountsByMark.set(mark, (this.#accountsByMark.get(mark) ?? new Set<string>()).add(accountId));
    this.#marksByAccount.set(accountId, (this.#marksByAccount.get(accountId) ?? new Set<string>()).add(mark));
  }
}
