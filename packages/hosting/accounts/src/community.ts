import type { Logger } from '@portalspace/common';
import type { Store } from '@portalspace/store';
import { Accounts, isBanned } from './accounts.ts';
import { Admissions } from './admissions.ts';
import { AuditLog } from './audit.ts';
import { Bars } from './bars.ts';
import { Invites } from './invites.ts';
import { banNotice, Moderation, type ModerationParts } from './moderation.ts';
import { ALONE, type Peers } from './peers.ts';
import { type Presence, presenceAcross, spectatorsAcross } from './presence.ts';
import { Register } from './register.ts';
import { SignIn } from './sign-in.ts';
import { Sockets } from './sockets.ts';
import { Tokens } from './tokens.ts';

/** The people of one server or cluster. Only the home node may change anything, and the others keep a copy. */
export interface Community extends ModerationParts {
  store: Store;
  log: Logger;
  peers: Peers;
  register: Register;
  sockets: Sockets;
  moderation: Moderation;
  signIn: SignIn;
  send: Venue['send'];
}

/** The game that they meet in. */
export interface Venue {
  /** Of its first world, under which admissions are kept. */
  worldId: string;
  /** The code that the settings give, if any. */
  fixedInvite: string | undefined;
  /** It need tell and dismiss only those whose avatars are on this node. */
  presence: Presence;
  /** Absent on a plain server. */
  peers?: Peers;
  whereIs?: ModerationParts['whereIs'];
  avatars?: ModerationParts['avatars'];
  /** Takes those of the players who are present to a world. */
  send?: (ids: string[], world: string) => void;
  /** Drops what the running world holds of a player who is not in it. */
  forgetPlayer(id: string): void;
}

export const NOT_SAVED = 'The server cannot save just now, so this may not last. Tell the host.';
const SAVE_WAIT_MS = 2000;

/** Resolves with whether what staff have just done is saved. It does not keep them waiting for a store that is failing. */
export async function isKept({ store }: Community): Promise<boolean> {
  return store.health.problem === undefined && store.savedWithin(SAVE_WAIT_MS);
}

export function createCommunity(
  store: Store,
  { worldId, fixedInvite, presence: local, peers = ALONE, whereIs, avatars, send, forgetPlayer }: Venue,
  log: Logger,
): Community {
  const { tables } = store;
  const reach = { peers, register: new Register(), sockets: new Sockets() };
  const presence = presenceAcross(reach, local);
  const tokens = new Tokens(tables.tokens, presence);
  const admissions = new Admissions(tables.admissions, worldId);
  const accounts = new Accounts(tables.accounts, { tokens, admissions, presence, forgetPlayer });
  const audit = new AuditLog(tables.audit, peers, log);
  const spectators = spectatorsAcross(reach);
  const invites = new Invites(tables.invites, { audit, spectators, worldId, fixedInvite });
  const bars = new Bars(tables.bars, accounts);
  // The home node's word of a ban or a sign-out may be lost, and the ledger's cannot.
  tables.tokens.watch((row, before) => !row && before && reach.sockets.review(before.accountId));
  tables.accounts.watch((row, before) => {
    if (!row || !isBanned(row) || row.bannedUntil === before?.bannedUntil) return;
    local.dismiss(row.id, 'banned', banNotice(row));
    reach.sockets.review(row.id);
  });
  const parts = { accounts, admissions, audit, bars, invites, presence, spectators, tokens, whereIs, avatars };
  return {
    ...parts,
    ...reach,
    store,
    log,
    send,
    moderation: new Moderation(parts),
    signIn: new SignIn({ ...parts, peers }, tables),
  };
}
