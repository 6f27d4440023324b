import { foldName, PASSWORD_LENGTH } from '@portalspace/protocol';
import type { Account, Tables } from '@portalspace/store';
import { isBanned } from './accounts.ts';
import { isShared } from './addresses.ts';
import { Attempts } from './attempts.ts';
import { CONSOLE } from './audit.ts';
import { type Decision, fail, type Failure } from './decision.ts';
import { DAY_MS } from './durations.ts';
import { banNotice, type ModerationParts } from './moderation.ts';
import { Passwords } from './passwords.ts';
import type { Peers } from './peers.ts';
import { hashSecret, isSameSecret, newSecret } from './secrets.ts';
import type { Source } from './source.ts';

export type SignedIn = Decision<{ name: string; token: string }>;

type SignInParts = ModerationParts & { peers: Peers };

export const ATTEMPTS_PER_ACCOUNT = { burst: 10, perSecond: 1 / 60 };
export const ATTEMPTS_PER_ADDRESS = { burst: 30, perSecond: 1 / 10 };
const LINK_LIFE_MS = DAY_MS;

const TOO_MANY = fail('too_many_attempts', 'Too many attempts. Wait a minute, and try again.');
const WRONG = fail('wrong_password', 'That name and password do not go together.');
/** Hashing takes long enough for the home node to change. */
const MOVED = fail('moving', 'The accounts have just moved to another node. Nothing was done. Try again.');
const BAD_LINK = fail('bad_link', 'This link has been used or has expired. Ask the host for a new one.');

/** The ways to come by a token other than as a newcomer, and to become the first admin. */
export class SignIn {
  readonly #parts: SignInParts;
  readonly #links: Tables['signInLinks'];
  readonly #passwords = new Passwords();
  readonly #byAccount = new Attempts(ATTEMPTS_PER_ACCOUNT);
  readonly #byAddress = new Attempts(ATTEMPTS_PER_ADDRESS);
  /** It is never saved, so it is replaced once every node has stopped. */
  #adminSecret = newSecret();
  #adminSecretIsUsed = false;

  constructor(parts: SignInParts, { accounts, signInLinks }: Tables) {
    this.#parts = parts;
    this.#links = signInLinks;
    accounts.watch((row) => (this.#adminSecretIsUsed ||= row?.role === 'admin'));
  }

  /** For the one-time link that makes an admin, while there is none. */
  get adminSecret(): string | undefined {
    const isNeeded = !this.#adminSecretIsUsed && !this.#parts.accounts.all().some(({ role }) => role === 'admin');
    return isNeeded ? this.#adminSecret : undefined;
  }

  /** Takes the home node's, so that the link still works if this node becomes home. */
  adoptAdminSecret(secret: string): void {
    this.#adminSecret = secret;
  }

  claimAdmin(account: Account, secret: string, source: Source): Decision<object> {
    if (!this.#attempt(source, account.id)) return TOO_MANY;
    if (!isSameSecret(secret, this.#adminSecret) || this.adminSecret === undefined)
      return fail('bad_link', 'This admin link has been used, or the server has restarted since it was printed.');
    const { accounts, audit, presence } = this.#parts;
    this.#adminSecretIsUsed = true;
    accounts.update(account.id, { role: 'admin' });
    audit.record(CONSOLE, 'grant', account.name, 'admin: by the one-time link');
    presence.tell(account.id, 'Your role is now admin.');
    return { ok: true };
  }

  async withPassword(name: string, password: string, source: Source): Promise<SignedIn> {
    if (!this.#attempt(source, foldName(name))) return TOO_MANY;
    const account = this.#parts.accounts.byName(name);
    // Answering at once gives nothing away, since joining already says whether a name is taken.
    if (!account) return WRONG;
    return (await this.#check(account, password)) ?? this.#issue(account.id, source);
  }

  /** Changing one takes the current one, and signs every other browser out. */
  async setPassword(
    { account, token, source }: { account: Account; token: string; source: Source },
    { password, current = '' }: { password: string; current?: string },
  ): Promise<Decision<object>> {
    const { accounts, audit, tokens } = this.#parts;
    const { length } = Array.from(password);
    if (length < PASSWORD_LENGTH.min || length > PASSWORD_LENGTH.max)
      return fail('bad_password', `A password needs ${PASSWORD_LENGTH.min} to ${PASSWORD_LENGTH.max} characters.`);
    if (!this.#attempt(source, account.id) || this.#passwords.isBusy) return TOO_MANY;
    const refusal = account.passwordHash === null ? undefined : await this.#check(account, current);
    if (refusal) return refusal === WRONG ? fail(WRONG.code, 'That is not your current password.') : refusal;
    const passwordHash = await this.#passwords.hash(password);
    if (!this.#parts.peers.isHome) return MOVED;
    // A reset may have come while that was worked out.
    if (!accounts.authenticate(token)) return fail('signed_out', 'You have been signed out.');
    accounts.update(account.id, { passwordHash });
    tokens.revokeAll(account.id, token);
    if (account.role !== 'player') audit.record(account, 'password', account.name);
    return { ok: true };
  }

  /** Whoever may have stolen the account loses it now: its password and tokens end, and only the link leads back in. */
  reset({ id, name }: Account, linkHash: string): void {
    const { accounts, audit, presence, tokens } = this.#parts;
    accounts.update(id, { passwordHash: null });
    presence.dismiss(id, 'signed_out', 'The host has reset your sign-in. Ask them for your link.');
    tokens.revokeAll(id);
    this.#links.put({ id, hash: linkHash, expiresAt: Date.now() + LINK_LIFE_MS });
    audit.record(CONSOLE, 'reset', name);
  }

  withLink(secret: string, source: Source): SignedIn {
    if (!this.#attempt(source, secret)) return TOO_MANY;
    const hash = hashSecret(secret);
    const link = this.#links.all().find((row) => row.hash === hash && row.expiresAt > Date.now());
    if (!link) return BAD_LINK;
    const outcome = this.#issue(link.id, source);
    if (outcome.ok) this.#links.delete(link.id);
    return outcome;
  }

  /** Everyone may be behind a shared address, so there each `subject` has a limit of its own. */
  #attempt({ address }: Source, subject: string): boolean {
    return this.#byAddress.take(isShared(address) ? hashSecret(`${address} ${subject}`) : address);
  }

  async #check({ id, passwordHash }: Account, password: string): Promise<Failure | undefined> {
    if (passwordHash === null) return WRONG;
    if (this.#passwords.isBusy || !this.#byAccount.take(id)) return TOO_MANY;
    const matches = await this.#passwords.matches(password, passwordHash);
    if (!matches || this.#parts.accounts.byId(id)?.passwordHash !== passwordHash) return WRONG;
    this.#byAccount.forgive(id);
    return undefined;
  }

  /** A token says who someone is. Whether they may see this world is decided each time that they show it. */
  #issue(id: string, { browser }: Source): SignedIn {
    const { accounts, bars, tokens } = this.#parts;
    if (!this.#parts.peers.isHome) return MOVED;
    const account = accounts.byId(id)!;
    if (!isBanned(account)) return { ok: true, name: account.name, token: tokens.issue(id, browser) };
    if (browser) bars.addBrowser(id, browser);
    return fail('banned', banNotice(account));
  }
}
