import type { Logger } from '@portalspace/common';
import type { Store } from '@portalspace/store';
import { Accounts } from './accounts.ts';
import { Admissions } from './admissions.ts';
import { AuditLog } from './audit.ts';
import { Bars } from './bars.ts';
import { Invites } from './invites.ts';
import { Moderation, type ModerationParts } from './moderation.ts';
import type { Presence } from './presence.ts';
import { SignIn } from './sign-in.ts';
import { Spectators } from './spectators.ts';
import { Tokens } from './tokens.ts';

/** The people of one server. */
export interface Community extends ModerationParts {
  store: Store;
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
  presence: Presence;
  whereIs?: ModerationParts['whereIs'];
  /** Takes those of the players who are present to a world. */
  send?: (ids: string[], world: string) => void;
  /** Drops what the running world holds of a player who is not in it. */
  forgetPlayer(id: string): void;
}

export function createCommunity(
  store: Store,
  { worldId, fixedInvite, presence, whereIs, send, forgetPlayer }: Venue,
  log: Logger,
): Community {
  const { tables } = store;
  const tokens = new Tokens(tables.tokens, presence);
  const admissions = new Admissions(tables.admissions, worldId);
  const accounts = new Accounts(tables.accounts, { tokens, admissions, presence, forgetPlayer });
  const audit = new AuditLog(tables.audit, log);
  const spectators = new Spectators();
  const invites = new Invites(tables.invites, { audit, spectators, worldId, fixedInvite });
  const bars = new Bars(tables.bars, accounts);
  const parts = { accounts, admissions, audit, bars, invites, presence, spectators, tokens, whereIs };
  return { ...parts, store, send, moderation: new Moderation(parts), signIn: new SignIn(parts, tables.signInLinks) };
}
