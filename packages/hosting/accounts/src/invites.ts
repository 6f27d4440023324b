import { type AdminInvite, inviteCodeIn } from '@portalspace/protocol';
import type { Invite, Tables } from '@portalspace/store';
import { type Actor, type AuditLog, CONSOLE } from './audit.ts';
import { type Decision, fail } from './decision.ts';
import { NEVER } from './durations.ts';
import { isSameSecret, newSecret } from './secrets.ts';
import type { Spectators } from './presence.ts';

/** At the limit, one must expire or be revoked before another is made. */
export const INVITES_MAX = 1000;

export const REVOKED = 'Players who came in by it stay, and its spectators are dropped.';

export const newInviteCode = (): string => newSecret(12);

/** Enough of a code to tell it from the others, and too little to use. */
const hintOf = (code: string): string => `${code.slice(0, 4)}…`;

interface InvitesParts {
  audit: AuditLog;
  spectators: Spectators;
  worldId: string;
  /** A code from the settings, which takes the place of the standing one. */
  fixedInvite: string | undefined;
}

/** The codes that let someone into a private world. */
export class Invites {
  readonly #table: Tables['invites'];
  readonly #parts: InvitesParts;

  constructor(table: Tables['invites'], parts: InvitesParts) {
    this.#table = table;
    this.#parts = parts;
  }

  /** Those that have not expired, oldest first. */
  list(): Invite[] {
    const now = Date.now();
    return this.#table
      .all()
      .filter(({ expiresAt }) => expiresAt > now)
      .toSorted((a, b) => a.createdAt - b.createdAt);
  }

  /** The code that the server prints. It is made on first use, and again after it has been revoked. */
  standing(): string {
    const found = this.list().find(({ kind }) => kind === 'standing');
    const id = found?.id ?? newInviteCode();
    if (!found)
      this.#table.put({
        id,
        kind: 'standing',
        note: 'printed by serve',
        createdAt: Date.now(),
        expiresAt: NEVER,
        world: null,
      });
    return id;
  }

  admits(code: string): boolean {
    const fixed = this.#parts.fixedInvite;
    if (fixed !== undefined && isSameSecret(code, fixed)) return true;
    const invite = this.#table.get(code);
    if (!invite || invite.expiresAt <= Date.now() || this.leadsElsewhere(invite)) return false;
    return invite.kind === 'made' || fixed === undefined;
  }

  leadsElsewhere({ world }: Invite): boolean {
    return world !== null && world !== this.#parts.worldId;
  }

  /** For staff, who are not shown the code itself. */
  describe(code: string | undefined): AdminInvite | undefined {
    if (!code) return undefined;
    if (code === this.#parts.fixedInvite) return { label: "the server's own invite", revocable: false };
    const invite = this.#table.get(code);
    if (!invite || invite.expiresAt <= Date.now()) return { label: 'an invite that has ended', revocable: false };
    return { label: `invite ${hintOf(code)}${invite.note && ` (${invite.note})`}`, revocable: true };
  }

  /** Takes a code, or a link that carries one. */
  find(typed: string): Decision<{ invite: Invite }> {
    const invite = this.#table.get(inviteCodeIn(typed));
    if (invite) return { ok: true, invite };
    return fail('no_such_invite', 'There is no such invite. One that --invite gave ends when that setting changes.');
  }

  /** Why no more can be made, if so. */
  checkRoom(): Decision<object> {
    if (this.list().length < INVITES_MAX) return { ok: true };
    return fail('too_many', `There are already ${INVITES_MAX} invites. Revoke one first.`);
  }

  /** Staff invite people to the world that they are in, so a role on an open island is no way into later, private ones. */
  add(by: Actor, { id, note, expiresAt }: Pick<Invite, 'id' | 'note' | 'expiresAt'>): Decision<object> {
    const now = Date.now();
    for (const invite of this.#table.all()) if (invite.expiresAt <= now) this.#table.delete(invite.id);
    const room = this.checkRoom();
    if (!room.ok) return room;
    const world = by === CONSOLE ? null : this.#parts.worldId;
    this.#table.put({ id, kind: 'made', note, createdAt: now, expiresAt, world });
    this.#parts.audit.record(by, 'invite', hintOf(id), note);
    return room;
  }

  /** Players who came in by it stay, and spectators are dropped. */
  revoke(by: Actor, code: string): void {
    const invite = this.#table.get(code);
    if (!invite) return;
    this.#table.delete(code);
    this.#parts.audit.record(by, 'revoke', hintOf(code), invite.note);
    this.#parts.spectators.review();
  }
}
