import type { Invite, Tables } from '@portalspace/store';
import type { Actor, AuditLog } from './audit.ts';
import { NEVER } from './durations.ts';
import { fail, type Outcome } from './outcome.ts';
import { isSameSecret, newSecret } from './secrets.ts';

/** At the limit, one must expire or be revoked before another is made. */
export const INVITES_MAX = 1000;

export const newInviteCode = (): string => newSecret(12);

/** Enough of a code to tell it from the others, and too little to use. */
const hintOf = (code: string): string => `${code.slice(0, 4)}…`;

/** The codes that let a newcomer into a private world. */
export class Invites {
  readonly #table: Tables['invites'];
  readonly #audit: AuditLog;

  constructor(table: Tables['invites'], audit: AuditLog) {
    this.#table = table;
    this.#audit = audit;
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
      this.#table.put({ id, kind: 'standing', note: 'printed by serve', createdAt: Date.now(), expiresAt: NEVER });
    return id;
  }

  /** A `fixed` code, from the settings, takes the place of the standing one. */
  admits(code: string, fixed: string | undefined): boolean {
    if (fixed !== undefined && isSameSecret(code, fixed)) return true;
    const invite = this.#table.get(code);
    return invite !== undefined && invite.expiresAt > Date.now() && (invite.kind === 'made' || fixed === undefined);
  }

  /** Takes a code, or a link that carries one. */
  find(typed: string): Outcome<{ invite: Invite }> {
    const code = (URL.canParse(typed) && new URL(typed).searchParams.get('invite')) || typed.trim();
    const invite = this.#table.get(code);
    if (invite) return { ok: true, invite };
    return fail('no_such_invite', 'There is no such invite. One that --invite gave ends when that setting changes.');
  }

  /** Why no more can be made, if so. */
  checkRoom(): Outcome<object> {
    if (this.list().length < INVITES_MAX) return { ok: true };
    return fail('too_many', `There are already ${INVITES_MAX} invites. Revoke one first.`);
  }

  add(by: Actor, { id, note, expiresAt }: Pick<Invite, 'id' | 'note' | 'expiresAt'>): Outcome<object> {
    const now = Date.now();
    for (const invite of this.#table.all()) if (invite.expiresAt <= now) this.#table.delete(invite.id);
    const room = this.checkRoom();
    if (!room.ok) return room;
    this.#table.put({ id, kind: 'made', note, createdAt: now, expiresAt });
    this.#audit.record(by, 'invite', hintOf(id), note);
    return room;
  }

  /** Those who came in by it stay. */
  revoke(by: Actor, code: string): void {
    const invite = this.#table.get(code);
    if (!invite) return;
    this.#table.delete(code);
    this.#audit.record(by, 'revoke', hintOf(code), invite.note);
  }
}
