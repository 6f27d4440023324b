import { outranks, type Role, roleCan } from '@portalspace/runtime';
import type { Account } from '@portalspace/store';
import { isLoopback } from '../sockets/addresses.ts';
import { type Accounts, isBanned, isMuted } from './accounts.ts';
import type { AddressBans } from './address-bans.ts';
import { type Actor, type AuditLog, CONSOLE, tidyNote } from './audit.ts';
import { describeEnd, endAfter } from './durations.ts';
import { fail, type Failure, type Outcome } from './outcome.ts';

/** The players who are in the world, by account id. */
export interface Presence {
  has(id: string): boolean;
  keys(): Iterable<string>;
  tell(id: string, text: string): void;
  /** Ends their connection, and takes their avatar out. */
  dismiss(id: string, code: string, message: string): void;
}

export interface Sanction {
  reason?: string;
  /** Without one, it lasts until it is lifted. */
  durationMs?: number;
}

export interface PlayerSummary {
  name: string;
  role: Role;
  online: boolean;
  banned: boolean;
  muted: boolean;
}

export interface ModerationParts {
  accounts: Accounts;
  addressBans: AddressBans;
  audit: AuditLog;
  presence: Presence;
}

const withReason = (sentence: string, reason: string): string => (reason ? `${sentence}: ${reason}` : `${sentence}.`);

export const banNotice = ({ bannedUntil, banReason }: Pick<Account, 'bannedUntil' | 'banReason'>): string =>
  withReason(`You are banned from this server${describeEnd(bannedUntil)}`, banReason);

export const noSuchPlayer = (name: string): Failure =>
  fail('no_such_player', `Nobody called ${JSON.stringify(tidyNote(name))} has played here.`);

/** Kicks, mutes, bans and roles. Every way of asking for one comes here, where the rules are checked and the deed logged. */
export class Moderation {
  readonly #parts: ModerationParts;

  constructor(parts: ModerationParts) {
    this.#parts = parts;
  }

  /** Those in the world. */
  players(): PlayerSummary[] {
    const { accounts, presence } = this.#parts;
    return [...presence.keys()].flatMap((id) => accounts.byId(id) ?? []).map((account) => this.#summarize(account));
  }

  /** Those who are banned or muted, in the world or not. */
  sanctioned(): PlayerSummary[] {
    const accounts = this.#parts.accounts.all().filter((account) => isBanned(account) || isMuted(account));
    return accounts.map((account) => this.#summarize(account));
  }

  kick(by: Actor, name: string, { reason = '' }: Sanction = {}): Outcome {
    return this.#upon(by, 'moderate', name, (target) => {
      const { presence } = this.#parts;
      if (!presence.has(target.id)) return fail('no_change', `${target.name} is not in the world.`);
      presence.dismiss(target.id, 'kicked', withReason('A moderator removed you', tidyNote(reason)));
      return this.#record(by, 'kick', target, 'was kicked', tidyNote(reason));
    });
  }

  mute(by: Actor, name: string, { reason = '', durationMs }: Sanction = {}): Outcome {
    return this.#upon(by, 'moderate', name, (target) => {
      const mutedUntil = endAfter(durationMs);
      this.#parts.accounts.update(target.id, { mutedUntil });
      this.#parts.presence.tell(target.id, withReason(`You are muted${describeEnd(mutedUntil)}`, tidyNote(reason)));
      return this.#record(by, 'mute', target, 'is muted', tidyNote(reason), describeEnd(mutedUntil));
    });
  }

  unmute(by: Actor, name: string): Outcome {
    return this.#upon(by, 'moderate', name, (target) => {
      if (!isMuted(target)) return fail('no_change', `${target.name} is not muted.`);
      this.#parts.accounts.update(target.id, { mutedUntil: 0 });
      this.#parts.presence.tell(target.id, 'You may chat again.');
      return this.#record(by, 'unmute', target, 'may chat again');
    });
  }

  ban(by: Actor, name: string, sanction: Sanction = {}): Outcome {
    return this.#upon(by, 'moderate', name, (target) => this.#ban(by, target, sanction, undefined));
  }

  /** Bans the player, and keeps out newcomers and spectators from the address that they last came from. */
  banWithAddress(by: Actor, name: string, sanction: Sanction = {}): Outcome {
    return this.#upon(by, 'moderate', name, (target) => {
      const address = this.#parts.addressBans.lastAddressOf(target.id);
      if (address === undefined)
        return fail('no_address', `${target.name} has not connected since the server started. Use a plain ban.`);
      if (isLoopback(address))
        return fail(
          'no_address',
          `${target.name} seems to be on the server's own machine, as all players do behind a proxy that --trust-proxy does not name. Use a plain ban.`,
        );
      return this.#ban(by, target, sanction, address);
    });
  }

  unban(by: Actor, name: string): Outcome {
    return this.#upon(by, 'moderate', name, (target) => {
      if (!isBanned(target)) return fail('no_change', `${target.name} is not banned.`);
      this.#parts.accounts.update(target.id, { bannedUntil: 0, banReason: '' });
      this.#parts.addressBans.set(target.id, undefined);
      return this.#record(by, 'unban', target, 'may come back');
    });
  }

  grant(by: Actor, name: string, role: Role): Outcome {
    return this.#upon(by, 'admin', name, (target) => {
      this.#parts.accounts.update(target.id, { role });
      this.#parts.presence.tell(target.id, `Your role is now ${role}.`);
      return this.#record(by, 'grant', target, 'now has the role', '', ` ${role}`);
    });
  }

  #ban(by: Actor, target: Account, { reason = '', durationMs }: Sanction, address: string | undefined): Outcome {
    const { accounts, addressBans, presence } = this.#parts;
    const ban = { bannedUntil: endAfter(durationMs), banReason: tidyNote(reason) };
    accounts.update(target.id, ban);
    addressBans.set(target.id, address);
    presence.dismiss(target.id, 'banned', banNotice(ban));
    const terms = `${address === undefined ? '' : ' with their address'}${describeEnd(ban.bannedUntil)}`;
    return this.#record(by, 'ban', target, 'is banned', ban.banReason, terms);
  }

  #upon(by: Actor, permission: string, name: string, act: (target: Account) => Outcome): Outcome {
    if (by !== CONSOLE && !roleCan(by.role, permission)) return fail('forbidden', 'Your role does not allow that.');
    const target = this.#parts.accounts.byName(name);
    if (!target) return noSuchPlayer(name);
    if (by === CONSOLE || outranks(by.role, target.role)) return act(target);
    return fail('outranked', `You can only do that to a lower role than yours, and ${target.name} is ${target.role}.`);
  }

  #record(by: Actor, action: string, { name }: Account, result: string, reason = '', terms = ''): Outcome {
    this.#parts.audit.record(by, action, name, [terms.trim(), reason].filter(Boolean).join(': '));
    return { ok: true, message: `${name} ${result}${terms}.` };
  }

  #summarize(account: Account): PlayerSummary {
    const { id, name, role } = account;
    return { name, role, online: this.#parts.presence.has(id), banned: isBanned(account), muted: isMuted(account) };
  }
}
