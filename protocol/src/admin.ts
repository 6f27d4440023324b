// What the admin page and the server say to each other. They ship together, so this is not a stable interface.

/** Relative to the page. */
export const ADMIN_API_PATH = 'api/admin';
/** Ten minutes, at one a second. */
export const SAMPLES_MAX = 600;

/** One second of the server's life. */
export interface VitalsSample {
  atMs: number;
  tickMs: number;
  tickMsMax: number;
  players: number;
  entities: number;
  bytesSent: number;
  bytesReceived: number;
  /** The longest that any change waited. */
  storeLagMs: number;
  refusals: number;
}

/** The invite that someone came in by. */
export interface AdminInvite {
  /** Follows "came in by". It holds too little of the code to use. */
  label: string;
  revocable: boolean;
}

export interface AdminSanction {
  /** Absent if it lasts until it is lifted. */
  until?: number;
  reason: string;
  withAddress?: boolean;
}

export interface AdminSpectator {
  number: number;
  since: number;
  invite?: AdminInvite;
}

export interface AdminPlayer {
  name: string;
  role: string;
  online: boolean;
  /** The id of the world that they are in, if the game has several. */
  world?: string;
  /** In a cluster, the name of the node that holds their socket. */
  node?: string;
  /** When they last joined. */
  seenAt: number;
  ban?: AdminSanction;
  mute?: AdminSanction;
  invite?: AdminInvite;
  /** The title, authors and licence of the avatar that they have uploaded. */
  avatar?: string;
  /** Whether whoever asked may moderate them. */
  outranked: boolean;
}

export interface AdminNode {
  name: string;
  state: 'serving' | 'draining' | 'silent';
  /** Whether it keeps the accounts. */
  isHome: boolean;
  /** The share of its ticks' time that it uses. */
  load: number;
  /** In the worlds that it runs. */
  players: number;
  worlds: number;
  sockets: number;
  /** These two are absent until it has been heard from. */
  edges: number | undefined;
  uptimeSeconds: number | undefined;
}

export interface AdminOverview {
  you: { name: string; role: string; hasPassword: boolean };
  worldName: string;
  /** The open worlds and instances, if the game can have several or is a cluster's. `node` is a node's name. */
  worlds: { id: string; players: number; entities: number; node?: string }[];
  /** Those of a cluster. */
  nodes: AdminNode[];
  version: string;
  uptimeSeconds: number;
  /** Why nothing is being saved. */
  storeProblem: string | undefined;
  /** Those since the request's `after`, oldest first. */
  samples: VitalsSample[];
  /** The first of those who fit the request's `search`. Without one: those in the world, then the muted and banned. */
  players: AdminPlayer[];
  playerCount: number;
  spectators: AdminSpectator[];
  spectatorCount: number;
  /** Newest first. An empty actor is the server's console. */
  audit: { id: number; at: number; actor: string; action: string; target: string; detail: string }[];
  refusals: [code: string, count: number][];
  plugins: { name: string; running: boolean; tickMs: number; problem: string | undefined }[];
}

/** Those that name a player. */
export const ADMIN_ACTIONS = [
  'kick',
  'mute',
  'unmute',
  'ban',
  'banWithAddress',
  'unban',
  'revokeInviteOf',
  'removeAvatar',
] as const;

export type AdminOrder = (
  | { action: (typeof ADMIN_ACTIONS)[number]; name: string }
  | { action: 'removeSpectator'; number: number }
) & {
  reason?: string;
  /** Without one, a mute or a ban lasts until it is lifted. */
  durationMs?: number;
  /** With a ban, or a spectator's removal. */
  revokeInvite?: boolean;
};
