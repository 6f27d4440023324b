// What staff are shown of players and spectators.
import type { AdminPlayer, AdminSpectator } from '@portalspace/protocol';
import type { Account } from '@portalspace/store';
import { isBanned, isMuted } from './accounts.ts';
import { NEVER } from './durations.ts';
import type { ModerationParts } from './moderation.ts';

export type PlayerSummary = Omit<AdminPlayer, 'outranked'>;

const endOf = (until: number): number | undefined => (until === NEVER ? undefined : until);

export function summarize(parts: ModerationParts, account: Account): PlayerSummary {
  const { admissions, avatars, bars, invites, presence, whereIs } = parts;
  const { id, name, role, seenAt, bannedUntil, banReason, mutedUntil, muteReason } = account;
  return {
    name,
    role,
    online: presence.has(id),
    world: whereIs?.(id),
    seenAt,
    ban: isBanned(account)
      ? { until: endOf(bannedUntil), reason: banReason, withAddress: bars.hasAddress(id) }
      : undefined,
    mute: isMuted(account) ? { until: endOf(mutedUntil), reason: muteReason } : undefined,
    invite: invites.describe(admissions.inviteOf(id)),
    avatar: avatars?.of(id)?.credit,
  };
}

/**
 * Those whose names contain `search`, or without one all who are present, banned, muted or have uploaded an avatar.
 * Whoever has that very name comes first, then those in the world, then the others from the latest to have joined.
 */
export function findPlayers({ accounts, avatars, presence }: ModerationParts, search: string): Account[] {
  const found = search.trim()
    ? accounts.search(search)
    : accounts
        .all()
        .filter(
          (account) => presence.has(account.id) || isBanned(account) || isMuted(account) || avatars?.of(account.id),
        );
  const named = accounts.byName(search);
  const present = found.filter((account) => account !== named && presence.has(account.id));
  const absent = found.filter((account) => account !== named && !presence.has(account.id));
  const { compare } = new Intl.Collator('en', { numeric: true });
  return [
    ...(named ? [named] : []),
    ...present.toSorted((a, b) => compare(a.name, b.name)),
    ...absent.toSorted((a, b) => b.seenAt - a.seenAt),
  ];
}

export function listSpectators({ invites, spectators }: ModerationParts): AdminSpectator[] {
  return spectators.list().map(({ number, since, invite }) => ({ number, since, invite: invites.describe(invite) }));
}
