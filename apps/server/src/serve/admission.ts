import { type ClientMessage, NAME_LENGTH_MAX, tidyName } from '@portalspace/protocol';
import { type Identity, roleCan } from '@portalspace/runtime';
import type { Account } from '@portalspace/store';
import { isBanned, isMuted } from '../accounts/accounts.ts';
import { Attempts } from '../accounts/attempts.ts';
import type { Community } from '../accounts/community.ts';
import { banNotice } from '../accounts/moderation.ts';
import { fail, type Failure, type Outcome } from '../accounts/outcome.ts';
import type { Settings } from './settings.ts';

export interface Pass {
  /** A spectator has none, and an empty token. */
  identity: Identity | undefined;
  token: string;
  isNew: boolean;
}

export interface Credentials {
  invite: string | undefined;
  token: string | undefined;
  address: string;
}

/** Room for several load tests in a row, while one address would need a day to use up all accounts. */
export const NEWCOMERS_PER_ADDRESS = { burst: 10_000, perSecond: 0.5 };

/** Decides who may come in, and who they are. */
export class Admission {
  /** The code for the printed link. Absent if anyone may come in. */
  readonly invite: string | undefined;
  readonly #community: Community;
  readonly #fixedInvite: string | undefined;
  readonly #avatars: readonly string[];
  readonly #newcomers = new Attempts(NEWCOMERS_PER_ADDRESS);

  constructor(
    community: Community,
    settings: Pick<Settings, 'invite' | 'dats' | 'public'>,
    avatars: readonly string[],
  ) {
    this.#community = community;
    this.#fixedInvite = settings.invite;
    this.#avatars = avatars;
    // An operator's own dats stay private unless they say otherwise.
    const isPrivate = settings.dats !== undefined && !settings.public;
    this.invite = settings.invite ?? (isPrivate ? community.invites.standing() : undefined);
  }

  /** Why they may not see the world, if so. A player's token counts for more than an invite or an address. */
  check({ invite, token, address }: Credentials): Failure | undefined {
    const { accounts, addressBans, invites } = this.#community;
    const account = accounts.byToken(token);
    if (account) return isBanned(account) ? fail('banned', banNotice(account)) : undefined;
    if (addressBans.bars(address)) return fail('banned', 'Newcomers from your address are banned from this server.');
    if (this.invite === undefined || invites.admits(invite ?? '', this.#fixedInvite)) return undefined;
    return invite
      ? fail('bad_invite', 'That invite is not valid here. Ask the host for a new link.')
      : fail('invite_required', 'This world is invite-only. Ask the host for their link.');
  }

  /** A token decides who someone is. Without a known one, a free name makes a new guest, and no name a spectator. */
  judge({ name, invite, token }: ClientMessage<'hello'>, address: string): Outcome<Pass> {
    const refusal = this.check({ invite, token, address });
    if (refusal) return refusal;
    const { accounts } = this.#community;
    const account = accounts.byToken(token);
    if (account) {
      accounts.noteVisit(token!);
      return this.#pass(account, token!, address, false);
    }
    if (name !== undefined) return this.#welcomeGuest(name, address);
    if (token === undefined) return { ok: true, identity: undefined, token: '', isNew: false };
    return fail('bad_token', 'This server does not know that token. Join with a name.');
  }

  #welcomeGuest(typed: string, address: string): Outcome<Pass> {
    const { accounts, presence } = this.#community;
    const name = tidyName(typed);
    if (name === undefined) return fail('bad_name', `A name needs 1 to ${NAME_LENGTH_MAX} visible characters.`);
    if (accounts.byName(name))
      return fail('name_taken', `The name ${name} belongs to someone here. Choose another, or sign in if it is yours.`);
    if (!this.#newcomers.take(address))
      return fail('too_many_newcomers', 'Too many new players have come from your address. Try again later.');
    const account = accounts.createGuest(name, (id) => presence.has(id));
    if (!account) return fail('accounts_full', 'This server has no room for new players. Tell the host.');
    return this.#pass(account, accounts.issueToken(account.id), address, true);
  }

  #pass({ id, name, avatar }: Account, token: string, address: string, isNew: boolean): Outcome<Pass> {
    const { accounts, addressBans } = this.#community;
    addressBans.noteAddress(id, address);
    const identity: Identity = {
      key: id,
      name,
      model: this.#avatars[avatar % this.#avatars.length],
      get role() {
        return accounts.byId(id)?.role ?? 'player';
      },
      can(permission) {
        const account = accounts.byId(id);
        return (
          account !== undefined && roleCan(account.role, permission) && !(permission === 'chat' && isMuted(account))
        );
      },
    };
    return { ok: true, identity, token, isNew };
  }
}
