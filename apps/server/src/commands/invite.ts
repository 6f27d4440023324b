import {
  DURATION_EXAMPLES,
  endAfter,
  formatTime,
  linkTo,
  NEVER,
  newInviteCode,
  parseTerms,
  REVOKED,
  tidyNote,
} from '@portalspace/accounts';
import { Refusal } from '@portalspace/common';
import type { Flags } from '../serve/settings.ts';
import { atDesk } from './desk.ts';
import { formatColumns, print } from './output.ts';

export function createInvite(note: string | undefined, flags: Flags & { expires?: string }): Promise<void> {
  const { expires } = flags;
  const terms = parseTerms(expires === undefined || /^never$/i.test(expires) ? 'forever' : expires);
  if (terms?.rest !== '' || expires?.trim() === '')
    throw new Refusal(`--expires must be a time such as ${DURATION_EXAMPLES}, not ${JSON.stringify(expires)}.`);
  return atDesk(flags, async (desk) => {
    const room = desk.community.invites.checkRoom();
    if (!room.ok) throw new Refusal(room.message);
    const id = newInviteCode();
    await desk.order({ type: 'invite', id, note: tidyNote(note ?? ''), expiresAt: endAfter(terms.durationMs) });
    await print(`${linkTo(desk.url(), id)}\n`);
  });
}

export function listInvites(flags: Flags): Promise<void> {
  return atDesk(flags, ({ community: { invites } }) => {
    const rows = invites.list().map((invite) => {
      const { id, expiresAt, note, world } = invite;
      const where = invites.leadsElsewhere(invite) ? `(only for the world ${world})` : '';
      return [id, expiresAt === NEVER ? 'never' : formatTime(expiresAt), `${note} ${where}`.trim()];
    });
    return print(formatColumns([['CODE', 'EXPIRES', 'NOTE'], ...rows]));
  });
}

export function revokeInvite(codeOrLink: string, flags: Flags): Promise<void> {
  return atDesk(flags, async (desk) => {
    const found = desk.community.invites.find(codeOrLink);
    if (!found.ok) throw new Refusal(found.message);
    await desk.order({ type: 'revoke', code: found.invite.id });
    const next = found.invite.kind === 'standing' ? ' The server prints a new one when it next starts.' : '';
    await print(`That invite is revoked. ${REVOKED}${next}\n`);
  });
}
