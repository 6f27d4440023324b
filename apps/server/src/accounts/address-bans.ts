import type { Tables } from '@portalspace/store';
import { type Accounts, isBanned } from './accounts.ts';

/** Addresses from which nobody new may come in. Each belongs to one banned account, and ends with its ban. */
export class AddressBans {
  readonly #table: Tables['addressBans'];
  readonly #accounts: Accounts;
  /** By account. It is never saved, so the store holds no address but those that are banned. */
  readonly #lastSeenAt = new Map<string, string>();

  constructor(table: Tables['addressBans'], accounts: Accounts) {
    this.#table = table;
    this.#accounts = accounts;
  }

  noteAddress(accountId: string, address: string): void {
    this.#lastSeenAt.set(accountId, address);
  }

  lastAddressOf(accountId: string): string | undefined {
    return this.#lastSeenAt.get(accountId);
  }

  bars(address: string): boolean {
    const account = this.#accounts.byId(this.#table.get(address)?.accountId);
    return account !== undefined && isBanned(account);
  }

  /** Replaces the address that is barred for this account. */
  set(accountId: string, address: string | undefined): void {
    for (const ban of this.#table.all()) if (ban.accountId === accountId) this.#table.delete(ban.id);
    if (address !== undefined) this.#table.put({ id: address, accountId });
  }
}
