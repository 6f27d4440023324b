import type { Logger } from '@portalspace/plugin-host';
import type { Store } from '@portalspace/store';
import { Accounts } from './accounts.ts';
import { AddressBans } from './address-bans.ts';
import { AuditLog } from './audit.ts';
import { Invites } from './invites.ts';
import { Moderation, type ModerationParts, type Presence } from './moderation.ts';
import { SignIn } from './sign-in.ts';

/** The people of one server, whichever world it serves. */
export interface Community extends ModerationParts {
  store: Store;
  invites: Invites;
  moderation: Moderation;
  signIn: SignIn;
}

export function createCommunity(store: Store, presence: Presence, log: Logger): Community {
  const { tables } = store;
  const accounts = new Accounts(tables);
  const audit = new AuditLog(tables.audit, log);
  const parts = { accounts, audit, presence, addressBans: new AddressBans(tables.addressBans, accounts) };
  return {
    ...parts,
    store,
    invites: new Invites(tables.invites, audit),
    moderation: new Moderation(parts),
    signIn: new SignIn(parts, tables.signInLinks),
  };
}
