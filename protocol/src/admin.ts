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

export interface AdminPlayer {
  name: string;
  role: string;
  online: boolean;
  banned: boolean;
  muted: boolean;
  /** Whether whoever asked may moderate them. */
  outranked: boolean;
}

export interface AdminOverview {
  you: { name: string; role: string };
  worldName: string;
  version: string;
  uptimeSeconds: number;
  /** Why nothing is being saved. */
  storeProblem: string | undefined;
  /** Those since the request's `after`, oldest first. */
  samples: VitalsSample[];
  /** Those in the world, then absent ones who are muted or banned. */
  players: AdminPlayer[];
  /** Newest first. An empty actor is the server's console. */
  audit: { id: number; at: number; actor: string; action: string; target: string; detail: string }[];
  refusals: [code: string, count: number][];
  plugins: { name: string; running: boolean; tickMs: number; problem: string | undefined }[];
}

export const ADMIN_ACTIONS = ['kick', 'mute', 'unmute', 'ban', 'banWithAddress', 'unban'] as const;

export interface AdminOrder {
  action: (typeof ADMIN_ACTIONS)[number];
  name: string;
  reason?: string;
  /** Without one, a mute or a ban lasts until it is lifted. */
  durationMs?: number;
}
