import {
  describeEnd,
  formatTime,
  hashSecret,
  isBanned,
  isMuted,
  linkTo,
  newSecret,
  noSuchPlayer,
} from '@portalspace/accounts';
import { Refusal } from '@portalspace/common';
import { LinkKey } from '@portalspace/protocol';
import { ROLES } from '@portalspace/runtime';
import type { Account } from '@portalspace/store';
import type { Flags } from '../serve/settings.ts';
import { atDesk, type Desk } from './desk.ts';
import { formatColumns, print, warn } from './output.ts';

function findPlayer({ community }: Desk, name: string): Account {
  const account = community.accounts.byName(name);
  if (account) return account;
  throw new Refusal(`${noSuchPlayer(name).message} They must join once first; "portalspace user list" shows who has.`);
}

function describe({ admissions, invites }: Desk['community'], account: Account): string[] {
  const notes = [
    account.passwordHash && 'password',
    isBanned(account) && `banned${describeEnd(account.bannedUntil)}`,
    isMuted(account) && `muted${describeEnd(account.mutedUntil)}`,
  ];
  const invite = invites.describe(admissions.inviteOf(account.id))?.label ?? '';
  return [account.name, account.role, formatTime(account.seenAt), invite, notes.filter(Boolean).join(', ')];
}

export function listUsers(flags: Flags): Promise<void> {
  return atDesk(flags, ({ community }) => {
    const accounts = community.accounts.all().toSorted((a, b) => a.createdAt - b.createdAt);
    const rows = accounts.map((account) => describe(community, account));
    return print(formatColumns([['NAME', 'ROLE', 'LAST JOINED', 'CAME IN BY', 'NOTES'], ...rows]));
  });
}

export function grantRole(name: string, typedRole: string, flags: Flags): Promise<void> {
  const role = ROLES.find((known) => known === typedRole.toLowerCase());
  if (!role) throw new Refusal(`${JSON.stringify(typedRole)} is not a role. Choose one of ${ROLES.join(', ')}.`);
  return atDesk(flags, async (desk) => {
    const account = findPlayer(desk, name);
    await desk.order({ type: 'grant', name: account.name, role });
    await print(`${account.name} now has the role ${role}.\n`);
  });
}

export function resetUser(name: string, flags: Flags): Promise<void> {
  return atDesk(flags, async (desk) => {
    const account = findPlayer(desk, name);
    const secret = newSecret();
    await desk.order({ type: 'reset', name: account.name, linkHash: hashSecret(secret) });
    if (isBanned(account)) warn(`${account.name} is banned, and the link works only when that has ended.`);
    await print(
      `${linkTo(desk.url(), undefined, [LinkKey.signIn, secret])}\n` +
        `That link signs ${account.name} in, once, within a day. Their password and earlier sign-ins have ended.\n`,
    );
  });
}
