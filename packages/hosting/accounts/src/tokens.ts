import type { Tables, Token } from '@portalspace/store';
import type { Presence } from './presence.ts';
import { hashSecret, newSecret } from './secrets.ts';
import type { Source } from './source.ts';

/** One for each browser. Beyond this, the one that was used longest ago is signed out. */
export const TOKENS_PER_ACCOUNT_MAX = 10;
/** Browsers that are no longer signed in are remembered, for a ban to bar. Beyond this, the oldest is forgotten. */
const FORMER_BROWSERS_MAX = 30;
/** Starts the id of such a browser's row. No hash has a space, so the row signs nobody in. */
const FORMER_PREFIX = 'former ';

/** The secrets that prove who someone is. Whoever is playing with one leaves the world when it ends. */
export class Tokens {
  readonly #table: Tables['tokens'];
  readonly #presence: Presence;
  readonly #idsByAccount = new Map<string, string[]>();
  /** From the oldest. */
  readonly #formerIdsByAccount = new Map<string, string[]>();
  /** By account. It is never saved, so the store holds no address but those that are banned. */
  readonly #lastVisits = new Map<string, Source & { tokenId: string }>();

  constructor(table: Tables['tokens'], presence: Presence) {
    this.#table = table;
    this.#presence = presence;
    for (const row of table.all().toSorted((a, b) => a.usedAt - b.usedAt)) this.#index(row, true);
    table.watch((row, before) => this.#index((row ?? before)!, row !== undefined));
  }

  /** An account's id. */
  holderOf(token: string | undefined): string | undefined {
    return token ? this.#table.get(hashSecret(token))?.accountId : undefined;
  }

  hasAny(accountId: string): boolean {
    return this.#idsByAccount.has(accountId);
  }

  /** Those that are signed in. */
  browsersOf(accountId: string): string[] {
    return this.#idsOf(accountId).flatMap((id) => this.#table.get(id)!.browser ?? []);
  }

  /** Those that were signed in once. Some may be again. */
  formerBrowsersOf(accountId: string): string[] {
    return this.#formerIdsOf(accountId).map((id) => this.#table.get(id)!.browser!);
  }

  /** Where they last joined from, if they have since the server started. */
  lastSourceOf(accountId: string): Source | undefined {
    return this.#lastVisits.get(accountId);
  }

  /** The only time that the token itself is seen. */
  issue(accountId: string, browser: string | undefined, token = newSecret()): string {
    const byUse = this.#idsOf(accountId).toSorted((a, b) => this.#table.get(b)!.usedAt - this.#table.get(a)!.usedAt);
    this.#end(accountId, (id) => byUse.indexOf(id) >= TOKENS_PER_ACCOUNT_MAX - 1);
    const id = hashSecret(token);
    this.#table.put({ id, accountId, usedAt: Date.now(), browser: browser ?? null });
    this.#idsByAccount.set(accountId, this.#idsOf(accountId).concat(id));
    return token;
  }

  /** Notes that a player has come in with this token. */
  noteVisit(token: string, { address, browser, origin }: Source): void {
    const row = this.#table.get(hashSecret(token))!;
    if (browser && browser !== row.browser) this.#rememberBrowser(row);
    this.#table.put({ ...row, usedAt: Date.now(), browser: browser ?? row.browser });
    this.#lastVisits.set(row.accountId, { address, origin, tokenId: row.id });
  }

  /** A player who came in while another node was home is still here. */
  recallVisit(accountId: string, tokenId: string, source: Source): void {
    this.#lastVisits.set(accountId, { ...source, tokenId });
  }

  revoke(accountId: string, token: string): void {
    const revoked = hashSecret(token);
    this.#end(accountId, (id) => id === revoked);
  }

  /** Ends every token of the account, except the one given. */
  revokeAll(accountId: string, keptToken?: string): void {
    const kept = keptToken && hashSecret(keptToken);
    this.#end(accountId, (id) => id !== kept);
  }

  forget(accountId: string): void {
    this.revokeAll(accountId);
    for (const id of this.#formerIdsOf(accountId)) this.#table.delete(id);
    this.#formerIdsByAccount.delete(accountId);
    this.#lastVisits.delete(accountId);
  }

  /** For a row that was not written here. */
  #index({ id, accountId }: Token, exists: boolean): void {
    const index = id.startsWith(FORMER_PREFIX) ? this.#formerIdsByAccount : this.#idsByAccount;
    const ids = (index.get(accountId) ?? []).filter((other) => other !== id).concat(exists ? id : []);
    if (ids.length > 0) index.set(accountId, ids);
    else index.delete(accountId);
  }

  #idsOf(accountId: string): string[] {
    return this.#idsByAccount.get(accountId) ?? [];
  }

  #formerIdsOf(accountId: string): string[] {
    return this.#formerIdsByAccount.get(accountId) ?? [];
  }

  #rememberBrowser({ accountId, browser }: Token): void {
    if (!browser) return;
    const id = `${FORMER_PREFIX}${accountId} ${browser}`;
    const ids = [...this.#formerIdsOf(accountId).filter((other) => other !== id), id];
    if (ids.length > FORMER_BROWSERS_MAX) this.#table.delete(ids.shift()!);
    this.#table.put({ id, accountId, usedAt: Date.now(), browser });
    this.#formerIdsByAccount.set(accountId, ids);
  }

  #end(accountId: string, ends: (tokenId: string) => boolean): void {
    const ended = this.#idsOf(accountId).filter(ends);
    const left = this.#idsOf(accountId).filter((id) => !ends(id));
    for (const id of ended) {
      this.#rememberBrowser(this.#table.get(id)!);
      this.#table.delete(id);
    }
    if (left.length > 0) this.#idsByAccount.set(accountId, left);
    else this.#idsByAccount.delete(accountId);
    if (ended.includes(this.#lastVisits.get(accountId)?.tokenId ?? ''))
      this.#presence.dismiss(accountId, 'signed_out', 'Sign in to play on.');
  }
}
