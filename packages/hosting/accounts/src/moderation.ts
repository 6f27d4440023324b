import { outranks, type Role, roleCan } from '@portalspace/runtime';
import type { Account } from '@portalspace/store';
import { type Accounts, isBanned, isMuted } from './accounts.ts';
import { isShared } from './addresses.ts';
import type { Admissions } from './admissions.ts';
import { type Actor, type AuditLog, CONSOLE, tidyNote } from './audit.ts';
import type { Avatars } from './avatars.ts';
import type { Bars } from './bars.ts';
import { type Decision, fail, type Failure } from './decision.ts';
import { describeEnd, endAfter, NEVER } from './durations.ts';
import { type Invites, REVOKED } from './invites.ts';
import type { Presence, Spectators } from './presence.ts';
import type { Tokens } from './tokens.ts';

export interface Sanction {
  reason?: string;
  /** Without one, it lasts until it is lifted. */
  durationMs?: number;
  /** With a ban, or a spectator's removal: also revoke the invite that they came in by. */
  revokeInvite?: boolean;
}

export interface ModerationParts {
  accounts: Accounts;
  admissions: Admissions;
  audit: AuditLog;
  /** Absent unless the host takes uploaded avatars. */
  avatars?: Avatars;
  bars: Bars;
  invites: Invites;
  presence: Presence;
  /** The id of the world that a player is in, if the game has several. */
  whereIs?: (id: string) => string | undefined;
  spectators: Spectators;
  tokens: Tokens;
}

export const FORBIDDEN = fail('forbidden', 'Your role does not allow that.');
const may = (by: Actor, permission: string): boolean => by === CONSOLE || roleCan(by.role, permission);

const withReason = (sentence: string, reason: string): string => (reason ? `${sentence}: ${reason}` : `${sentence}.`);

/** So that a time that was left out does not go unnoticed. */
const noteNoEnd = (sanction: string, until: number): string => (until === NEVER ? ` The ${sanction} has no end.` : '');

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

  kick(by: Actor, name: string, { reason = '' }: Sanction = {}): Decision {
    return this.#upon(by, 'moderate', name, (target) => {
      const { presence } = this.#parts;
      if (!presence.has(target.id)) return fail('no_change', `${target.name} is not in the world.`);
      presence.dismiss(target.id, 'kicked', withReason('A moderator removed you', tidyNote(reason)));
      return this.#record(by, 'kick', target, 'was kicked', tidyNote(reason));
    });
  }

  mute(by: Actor, name: string, { reason = '', durationMs }: Sanction = {}): Decision {
    return this.#upon(by, 'moderate', name, (target) => {
      const mutedUntil = endAfter(durationMs);
      this.#parts.accounts.update(target.id, { mutedUntil, muteReason: tidyNote(reason) });
      this.#parts.presence.tell(target.id, withReason(`You are muted${describeEnd(mutedUntil)}`, tidyNote(reason)));
      const { message } = this.#record(by, 'mute', target, 'is muted', tidyNote(reason), describeEnd(mutedUntil));
      return { ok: true, message: message + noteNoEnd('mute', mutedUntil) };
    });
  }

  unmute(by: Actor, name: string): Decision {
    return this.#upon(by, 'moderate', name, (target) => {
      if (!isMuted(target)) return fail('no_change', `${target.name} is not muted.`);
      this.#parts.accounts.update(target.id, { mutedUntil: 0, muteReason: '' });
      this.#parts.presence.tell(target.id, 'You may chat again.');
      return this.#record(by, 'unmute', target, 'may chat again');
    });
  }

  /** It also keeps out newcomers and spectators from the browsers in which the player is or was signed in. */
  ban(by: Actor, name: string, sanction: Sanction = {}): Decision {
    return this.#upon(by, 'moderate', name, (target) => this.#ban(by, target, sanction, undefined));
  }

  /** Bans the player, and keeps out newcomers and spectators from the address that they last came from. */
  banWithAddress(by: Actor, name: string, sanction: Sanction = {}): Decision {
    return this.#upon(by, 'moderate', name, (target) => {
      const { tokens } = this.#parts;
      const address = tokens.lastSourceOf(target.id)?.address;
      if (address === undefined)
        return fail('no_address', `${target.name} has not connected since the server started. Use a plain ban.`);
      if (isShared(address) || (by !== CONSOLE && tokens.lastSourceOf(by.id)?.address === address))
        return fail(
          'no_address',
          `${target.name} comes from a local address or from yours, which may be a gateway or a proxy with everyone behind it. Nobody was banned. Use a plain ban, which bars their browser too.`,
        );
      return this.#ban(by, target, sanction, address);
    });
  }

  unban(by: Actor, name: string): Decision {
    return this.#upon(by, 'moderate', name, (target) => {
      if (!isBanned(target)) return fail('no_change', `${target.name} is not banned.`);
      this.#parts.accounts.update(target.id, { bannedUntil: 0, banReason: '' });
      this.#parts.bars.sweep();
      return this.#record(by, 'unban', target, 'may come back');
    });
  }

  removeAvatar(by: Actor, name: string, { reason = '' }: Sanction = {}): Decision {
    return this.#upon(by, 'moderate', name, (target) => {
      const { audit, avatars, presence } = this.#parts;
      const avatar = avatars?.of(target.id);
      if (!avatar) return fail('no_change', `${target.name} has no uploaded avatar.`);
      avatars!.withdraw(target.id);
      presence.tell(target.id, withReason('A moderator removed your avatar', tidyNote(reason)));
      audit.record(by, 'remove avatar', target.name, [avatar.title, reason].map(tidyNote).filter(Boolean).join(': '));
      return { ok: true, message: `${target.name}'s avatar was removed.` };
    });
  }

  grant(by: Actor, name: string, role: Role): Decision {
    return this.#upon(by, 'admin', name, (target) => {
      this.#parts.accounts.update(target.id, { role });
      this.#parts.presence.tell(target.id, `Your role is now ${role}.`);
      return this.#record(by, 'grant', target, 'now has the role', '', ` ${role}`);
    });
  }

  /** The one that they came in by. A moderator may revoke that of a banned player, and an admin anyone's. */
  revokeInviteOf(by: Actor, name: string): Decision {
    return this.#upon(by, 'moderate', name, (target) => {
      if (!isBanned(target) && !may(by, 'admin'))
        return fail('forbidden', `${target.name} is not banned, so only an admin may revoke their invite.`);
      return this.#revoke(by, this.#parts.admissions.inviteOf(target.id));
    });
  }

  removeSpectator(by: Actor, number: number, { reason = '', revokeInvite }: Sanction = {}): Decision {
    if (!may(by, 'moderate')) return FORBIDDEN;
    const { audit, spectators } = this.#parts;
    const spectator = spectators.list().find((each) => each.number === number);
    if (!spectator) return fail('no_change', `There is no spectator ${number}.`);
    spectators.dismiss(spectator, 'kicked', withReason('A moderator removed you', tidyNote(reason)));
    audit.record(by, 'kick', `spectator ${number}`, tidyNote(reason));
    const revoked = revokeInvite ? ` ${this.#revoke(by, spectator.invite).message}` : '';
    return { ok: true, message: `Spectator ${number} was removed.${revoked}` };
  }

  #revoke(by: Actor, code: string | undefined): Decision {
    const { invites } = this.#parts;
    const invite = invites.describe(code);
    if (code === undefined || !invite) return fail('no_change', 'No invite of theirs is known.');
    if (!invite.revocable) return fail('no_change', `They came in by ${invite.label}, which cannot be revoked.`);
    invites.revoke(by, code);
    return { ok: true, message: `Their ${invite.label} is revoked. ${REVOKED}` };
  }

  /** A ban that replaces one in force keeps its bars. */
  #ban(by: Actor, target: Account, sanction: Sanction, address: string | undefined): Decision {
    const { accounts, admissions, bars, presence, spectators, tokens } = this.#parts;
    const ban = { bannedUntil: endAfter(sanction.durationMs), banReason: tidyNote(sanction.reason ?? '') };
    bars.sweep();
    accounts.update(target.id, ban);
    for (const browser of [...tokens.browsersOf(target.id), ...tokens.formerBrowsersOf(target.id)])
      bars.addBrowser(target.id, browser);
    if (address !== undefined) bars.addAddress(target.id, address);
    presence.dismiss(target.id, 'banned', banNotice(ban));
    spectators.review();
    const terms = `${bars.hasAddress(target.id) ? ' with their address' : ''}${describeEnd(ban.bannedUntil)}`;
    const { message } = this.#record(by, 'ban', target, 'is banned', ban.banReason, terms);
    const revoked = sanction.revokeInvite ? ` ${this.#revoke(by, admissions.inviteOf(target.id)).message}` : '';
    return { ok: true, message: message + noteNoEnd('ban', ban.bannedUntil) + revoked };
  }

  #upon(by: Actor, permission: string, name: string, act: (target: Account) => Decision): Decision {
    if (!may(by, permission)) return FORBIDDEN;
    const target = this.#parts.accounts.byName(name);
    if (!target) return noSuchPlayer(name);
    if (by === CONSOLE || outranks(by.role, target.role)) return act(target);
    return fail('outranked', `You can only do that to a lower role than yours, and ${target.name} is ${target.role}.`);
  }

  #record(by: Actor, action: string, { name }: Account, result: string, reason = '', terms = ''): Decision {
    this.#parts.audit.record(by, action, name, [terms.trim(), reason].filter(Boolean).join(': '));
    return { ok: true, message: `${name} ${result}${terms}.` };
  }
}
