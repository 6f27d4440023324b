export type { PlacementSource, ScriptList, StoredPlacement } from '@portalspace/sdk';
export type { Connection } from './connections.ts';
export { Game, INSTANCES_MAX, WORLDS_MAX } from './game/game.ts';
export type { Presence } from './game/presence.ts';
export type { GameConnection } from './game/session.ts';
export type { GameOptions, GameSettings, GameWorld, ListedWorld, WorldName, WorldOptions } from './game/types.ts';
export { NoSpawn } from './game/worlds.ts';
export type { Journal } from './inbox.ts';
export { type ChunkSupply, loadChunkContents } from './chunks.ts';
export type { DrawPicture } from './pictures.ts';
export { outranks, type Role, roleCan, ROLES } from './roles.ts';
export type { Identity } from './roster.ts';
export { Runtime, type RuntimeOptions } from './runtime.ts';
export { checkKey, encodeValue } from './saving/encode.ts';
export { SavedPlayers } from './saving/players.ts';
export {
  createMemoryGameStorage,
  createMemoryStorage,
  type GameStorage,
  type LoadedWorld,
  type Save,
  type SavedPlayer,
  type SavedValue,
  type WorldStorage,
} from './saving/storage.ts';
export type { Link } from './downlink.ts';
export { type Clock, startTickLoop, systemClock } from './tick-loop.ts';
export type { UploadedAvatar } from '@portalspace/plugin-api';
