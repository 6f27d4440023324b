import { type ClientMessage, inviteCodeIn, NAME_LENGTH_MAX, tidyName } from '@portalspace/protocol';
import { type Identity, roleCan } from '@portalspace/runtime';
import type { Account } from '@portalspace/store';
import { isBanned, isMuted } from './accounts.ts';
import { Attempts } from './attempts.ts';
import type { Community } from './community.ts';
import { type Decision, fail, type Failure } from './decision.ts';
import { describeEnd } from './durations.ts';
import { atHome } from './errands.ts';
import { learnUrl } from './links.ts';
import { banNotice } from './moderation.ts';
import type { Source } from './source.ts';

export interface Credentials extends Source {
  invite: string | undefined;
  token: string | undefined;
}

export interface AdmissionPolicy {
  /** The code that the settings give, if any. */
  invite: string | undefined;
  /** An operator's own files stay private unless they say otherwise. */
  hasPrivateFiles: boolean;
}

export type Hello = Pick<ClientMessage<'hello'>, 'name' | 'invite' | 'token'>;

export interface Pass {
  /** The id of their account. A spectator has none, and an empty token. */
  key: string | undefined;
  token: string;
  isNew: boolean;
  /** The code that lets them in, if they need one. */
  invite?: string;
}

/** Room for several load tests in a row. Guests who do nothing are forgotten, and so are not counted. */
export const NEWCOMERS_PER_ADDRESS = { burst: 10_000, perSecond: 0.5 };

const SIGNED_OUT = fail(
  'bad_token',
  'You have been signed out. Sign in with your password, or ask the host for a sign-in link.',
);

/** Decides who may come into the world, and who they are. */
export class Admission {
  readonly #fixedInvite: string | undefined;
  readonly #isOpen: boolean;
  readonly #barBrowser: (bar: { id: string; browser: string }) => Promise<void>;
  readonly #community: Community;
  readonly #hasPrivateFiles: boolean;
  readonly #avatars: readonly string[];
  readonly #newcomers = new Attempts(NEWCOMERS_PER_ADDRESS);

  constructor(community: Community, { invite, hasPrivateFiles }: AdmissionPolicy, avatars: readonly string[]) {
    this.#community = community;
    this.#avatars = avatars;
    this.#hasPrivateFiles = hasPrivateFiles;
    this.#fixedInvite = invite;
    this.#isOpen = invite === undefined && !hasPrivateFiles;
    this.#barBrowser = atHome(community.peers, 'barBrowser', { repeatable: true }, ({ id, browser }) =>
      community.bars.addBrowser(id, browser),
    );
  }

  /** Whether strangers need no invite. */
  get isOpen(): boolean {
    return this.#isOpen;
  }

  /** The code for the printed link, which the home node may have to make. Nothing if anyone may come in. */
  printedInvite(): string | undefined {
    return this.#isOpen ? undefined : (this.#fixedInvite ?? this.#community.invites.standing());
  }

  /**
   * Whether their token alone lets them see this world. A world can keep its id while its files change, so having come
   * through an open door is no way to private ones. No role makes up for an invite.
   */
  admits({ id }: Account): boolean {
    const { admissions } = this.#community;
    if (this.#hasPrivateFiles) return admissions.inviteOf(id) !== undefined;
    return this.#isOpen || admissions.has(id);
  }

  /** Why they may not see the world, if so. The token of a player who is admitted counts for more than all else. */
  check({ invite, token, ...source }: Credentials): Failure | undefined {
    const { accounts, bars, invites } = this.#community;
    const account = accounts.byToken(token);
    if (account && isBanned(account)) {
      const { browser } = source;
      if (browser && bars.takesBrowser(account.id, browser))
        this.#barBrowser({ id: account.id, browser }).catch(() => {});
      return fail('banned', banNotice(account));
    }
    if (account && this.admits(account)) return undefined;
    const bar = bars.find(source);
    if (bar)
      return fail('banned', `Newcomers from your ${bar.what} are banned from this server${describeEnd(bar.until)}.`);
    if (this.#isOpen || invites.admits(inviteCodeIn(invite ?? ''))) return undefined;
    if (token && !account) return SIGNED_OUT;
    if (invite) return fail('bad_invite', 'That invite is not valid here. Ask the host for a new link.');
    const advice = account ? `and you will come in as ${account.name}` : 'or sign in if you have played here';
    return fail('invite_required', `This world is invite-only. Ask the host for their link, ${advice}.`);
  }

  /**
   * For the home node. A token decides who someone is. Without a known one, a free name makes a new guest, who gets the
   * `offered` token, and no name makes a spectator.
   */
  judge({ name, invite, token }: Hello, source: Source, offered: string): Decision<Pass> {
    const refusal = this.check({ ...source, invite, token });
    if (refusal) return refusal;
    const { accounts, tokens } = this.#community;
    const code = this.#isOpen ? undefined : inviteCodeIn(invite ?? '');
    const known = accounts.byToken(token);
    if (known) return this.#pass(known, { token: token!, isNew: false, invite: code }, source);
    const enrolled = accounts.byToken(offered);
    if (enrolled) return this.#pass(enrolled, { token: offered, isNew: true, invite: code }, source);
    if (name === undefined)
      return token === undefined ? { ok: true, key: undefined, token: '', isNew: false, invite: code } : SIGNED_OUT;
    const guest = this.#enrol(name, source);
    if (!guest.ok) return guest.code === 'name_taken' && token && accounts.byName(name) ? SIGNED_OUT : guest;
    const { account } = guest;
    tokens.issue(account.id, source.browser, offered);
    return this.#pass(account, { token: offered, isNew: true, invite: code }, source);
  }

  /** For the home node. The player has moved, spoken or acted, and so is never forgotten. */
  noteDeed(accountId: string): void {
    const { accounts, tokens } = this.#community;
    if (accounts.byId(accountId)?.kept) return;
    accounts.keep(accountId);
    const source = tokens.lastSourceOf(accountId);
    if (source) this.#newcomers.take(source.address);
  }

  /** The account must be known here. */
  identityOf(id: string): Identity {
    const { accounts, avatars: uploads } = this.#community;
    const { name, avatar } = accounts.byId(id)!;
    return {
      key: id,
      name,
      model: this.#avatars[avatar % this.#avatars.length],
      mayUpload: uploads !== undefined,
      get avatar() {
        return uploads?.of(id);
      },
      get role() {
        return accounts.byId(id)?.role ?? 'player';
      },
      can(permission) {
        const now = accounts.byId(id);
        return now !== undefined && roleCan(now.role, permission) && !(permission === 'chat' && isMuted(now));
      },
    };
  }

  #enrol(typed: string, { address, browser }: Source): Decision<{ account: Account }> {
    const { accounts } = this.#community;
    const name = tidyName(typed);
    if (name === undefined) return fail('bad_name', `A name needs 1 to ${NAME_LENGTH_MAX} visible characters.`);
    const holder = accounts.byName(name);
    if (holder && !accounts.isUnclaimed(holder, browser))
      return fail('name_taken', `The name ${name} belongs to someone here. Choose another, or sign in if it is yours.`);
    if (accounts.hasLookAlike(name))
      return fail('name_taken', `The name ${name} looks too much like someone else's here. Choose another.`);
    if (holder) return { ok: true, account: accounts.reclaim(holder, name) };
    if (!this.#newcomers.allows(address))
      return fail('too_many_newcomers', 'Too many new players have come from your address. Try again later.');
    const account = accounts.createGuest(name);
    return account
      ? { ok: true, account }
      : fail('accounts_full', 'This server has no room for new players. Tell the host.');
  }

  #pass(account: Account, pass: Omit<Pass, 'key'>, source: Source): Decision<Pass> {
    const { accounts, admissions, store, tokens } = this.#community;
    const { id, role } = account;
    if (!admissions.has(id) || !this.admits(account)) admissions.add(id, pass.invite);
    accounts.noteVisit(id);
    tokens.noteVisit(pass.token, source);
    if (role === 'admin') learnUrl(store, source.origin);
    return { ok: true, key: id, ...pass };
  }
}
