import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { type ClientMessage, NAME_LENGTH_MAX } from '@portalspace/protocol';
import { type Identity, roleCan } from '@portalspace/runtime';
import { LRUCache } from 'lru-cache';

export type Verdict =
  /** A spectator has no identity, and an empty token. */
  { ok: true; identity: Identity | undefined; token: string } | { ok: false; code: string; message: string };

export interface AdmissionOptions {
  /** Without one, anyone may come in. */
  invite: string | undefined;
  avatars: readonly string[];
  /** Whether the player with this key has an avatar in the world. */
  isPresent(key: string): boolean;
}

/** Beyond this the token that was used longest ago is forgotten, and its owner comes back as a newcomer. */
const GUESTS_MAX = 10_000;
/** A name stays taken for this long while its owner's surroundings load. */
const ARRIVAL_MS = 2000;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
const foldName = (name: string): string => name.normalize('NFKC').toUpperCase().toLowerCase();
const refuse = (code: string, message: string): Verdict => ({ ok: false, code, message });

/** Decides who may come in, and who they are. Players are remembered for as long as the server runs. */
export class Admission {
  readonly #options: AdmissionOptions;
  readonly #byToken = new LRUCache<string, Identity>({ max: GUESTS_MAX });
  readonly #byName = new LRUCache<string, { key: string; admittedMs: number }>({ max: GUESTS_MAX });
  #guests = 0;

  constructor(options: AdmissionOptions) {
    this.#options = options;
  }

  isInvited(code: string | undefined): boolean {
    const { invite } = this.#options;
    return invite === undefined || timingSafeEqual(digest(code ?? ''), digest(invite));
  }

  judge({ name, invite, token }: ClientMessage<'hello'>): Verdict {
    const known = token === undefined ? undefined : this.#byToken.get(token);
    if (!known && !this.isInvited(invite)) {
      return invite
        ? refuse('bad_invite', 'That invite is not valid here. Ask the host for a new link.')
        : refuse('invite_required', 'This world is invite-only. Ask the host for their link.');
    }
    if (known) return this.#seat(known, token!);
    if (name !== undefined) return this.#welcomeGuest(name.normalize('NFC').replace(/\s+/g, ' ').trim());
    return token === undefined
      ? { ok: true, identity: undefined, token: '' }
      : refuse('bad_token', 'This server does not know that token. Join with a name.');
  }

  #welcomeGuest(name: string): Verdict {
    if (
      !/[\p{L}\p{N}\p{S}\p{P}]/u.test(name) ||
      /\p{Cc}|\p{Bidi_Control}/u.test(name) ||
      name.length > NAME_LENGTH_MAX
    ) {
      return refuse('bad_name', `A name needs 1 to ${NAME_LENGTH_MAX} visible characters.`);
    }
    const { avatars } = this.#options;
    const identity: Identity = {
      key: String(this.#guests),
      name,
      model: avatars[this.#guests++ % avatars.length],
      role: 'player',
      can: (permission) => roleCan('player', permission),
    };
    return this.#seat(identity, randomBytes(24).toString('base64url'));
  }

  #seat(identity: Identity, token: string): Verdict {
    const holder = this.#byName.get(foldName(identity.name));
    if (
      holder &&
      holder.key !== identity.key &&
      (this.#options.isPresent(holder.key) || performance.now() - holder.admittedMs < ARRIVAL_MS)
    ) {
      return refuse('name_taken', `Someone called ${identity.name} is already here. Choose another name.`);
    }
    this.#byName.set(foldName(identity.name), { key: identity.key, admittedMs: performance.now() });
    this.#byToken.set(token, identity);
    return { ok: true, identity, token };
  }
}
