import type { Role } from '@portalspace/runtime';

// Times are milliseconds since 1970. No column is a boolean: binding one aborts the process inside libsql.

export interface Account {
  id: string;
  name: string;
  role: Role;
  passwordHash: string | null;
  /** Picks one of the world's avatars. */
  avatar: number;
  createdAt: number;
  seenAt: number;
  /** In the past for a player in good standing. */
  bannedUntil: number;
  banReason: string;
  mutedUntil: number;
  muteReason: string;
  /** 0 for a guest who has done nothing yet, and may be forgotten. */
  kept: 0 | 1;
}

/** `id` is the hash of the secret. */
export interface Token {
  /** The token's hash. A row whose id starts with `former ` has no token, and only remembers a browser. */
  id: string;
  accountId: string;
  usedAt: number;
  /** A hash of the cookie of the browser that last used it. */
  browser: string | null;
}

/** A link that signs in once. `id` is the account's, so a newer link replaces an older. */
export interface SignInLink {
  id: string;
  hash: string;
  expiresAt: number;
}

/** `id` is the code itself, since it has to be printed again. */
export interface Invite {
  id: string;
  /** The server makes the `standing` one for itself, and prints it at every start. */
  kind: 'standing' | 'made';
  note: string;
  createdAt: number;
  expiresAt: number;
  /** The one world that it leads into. Those that the host made have none, and lead into whichever is served. */
  world: string | null;
}

/** That a player has come into a world. `id` is `world` and `accountId`, with a space between. */
export interface Admission {
  id: string;
  world: string;
  accountId: string;
  /** The code that they came in by, or null for an open door. It is empty where store format 2 did not record it. */
  invite: string | null;
}

/** An address or a browser that is barred for as long as the account is banned. `id` is `accountId` and `mark`. */
export interface Bar {
  id: string;
  accountId: string;
  mark: string;
}

export interface AuditEntry {
  id: number;
  at: number;
  /** A player's name, or empty for the console. */
  actor: string;
  action: string;
  target: string;
  detail: string;
}

/** A pair of dats in one folder, and the world that they are. `id` is the hash and the folder. */
export interface KnownDats {
  id: string;
  world: string;
  /** Of their bytes. */
  hash: string;
  /** Relative to the data folder if it lies inside. Format 2 did not record it. */
  folder: string | null;
  /** What the file system said of the files when they were hashed, to save hashing them at every start. */
  stamp: string;
  name: string;
  /** The flags of `world generate` that made them, if they lay in the data folder. */
  recipe: string | null;
  /** 0 if they have not been served. */
  servedAt: number;
}

export interface Fact {
  id: string;
  value: string;
}

/** Something that a command has asked of whoever holds the data folder. */
export interface Order {
  id: string;
  json: string;
}

/** The tables that belong to the server rather than to one world. */
export interface Ledger {
  accounts: Account;
  tokens: Token;
  signInLinks: SignInLink;
  invites: Invite;
  admissions: Admission;
  bars: Bar;
  audit: AuditEntry;
  dats: KnownDats;
  facts: Fact;
  orders: Order;
}

export const LEDGER_TABLES = [
  'accounts',
  'tokens',
  'signInLinks',
  'invites',
  'admissions',
  'bars',
  'audit',
  'dats',
  'facts',
  'orders',
] as const satisfies (keyof Ledger)[];
