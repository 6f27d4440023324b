export type { PlacementSource, StoredPlacement } from '@portalspace/sdk';
export type { Connection } from './connections.ts';
export type { Journal } from './inbox.ts';
export { type ChunkSupply, loadChunkContents } from './chunks.ts';
export { outranks, type Role, roleCan, ROLES } from './roles.ts';
export type { Identity } from './roster.ts';
export { Runtime, type RuntimeOptions } from './runtime.ts';
export { checkKey, encodeValue } from './saving/encode.ts';
export { SavedPlayers } from './saving/players.ts';
export {
  createMemoryStorage,
  type LoadedWorld,
  type Save,
  type SavedPlayer,
  type SavedValue,
  type WorldStorage,
} from './saving/storage.ts';
export type { Link } from './downlink.ts';
export { type Clock, startTickLoop } from './tick-loop.ts';
