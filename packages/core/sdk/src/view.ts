import type { Player, SpawnedEntity } from './entities.ts';
import type { Where } from './space.ts';
import type { Color } from './values.ts';

/** A number holds the camera at that value. Otherwise the player moves it from `min` to `max`, and it begins at `start`. */
export type CameraLimit = number | { min?: number; max?: number; start?: number };

/** How far a player may turn a camera. */
export interface CameraTurning {
  /** Degrees above the horizon, from −89 to 89. */
  pitch?: CameraLimit;
  /** Compass degrees, clockwise from `min` to `max`. */
  heading?: CameraLimit;
}

/** Looks from the avatar's eyes. The avatar faces where the player looks. */
export interface FirstPersonCamera extends CameraTurning {
  type: 'first-person';
}

/** Swings behind someone, and stays out of walls. */
export interface FollowCamera extends CameraTurning {
  type: 'follow';
  /** Default: the player's own avatar, as also while the target is gone or hidden from them. */
  target?: Player | SpawnedEntity<unknown>;
  /** Metres, from 0.4 to 200. Default: 5, and up to 18. */
  distance?: CameraLimit;
}

/** Stays where it is put. */
export interface FixedCamera {
  type: 'fixed';
  at: Where;
  /** A place, or an entity to keep in view. Default: the player's own avatar. */
  lookAt?: Where | Player | SpawnedEntity<unknown>;
}

export type Camera = FirstPersonCamera | FollowCamera | FixedCamera;

/** How a player sees the world. Setting a key to `undefined` takes it back. */
export interface View {
  /** In place of the usual camera. */
  camera?: Camera;
  /** Whether they may use the fly camera and the orbit camera. Default: true, unless they have a `camera`. */
  fly?: boolean;
  /** Whether they may open the world map. Default true. */
  map?: boolean;
  /** Whether they may have the minimap. Default true. */
  minimap?: boolean;
  /** `cpu` gives the 8-bit look on any device. A player's own choice comes first, and `gl` needs WebGL2. */
  renderer?: 'gl' | 'cpu';
  /** From 2 to 256 colours, to which the `cpu` renderer keeps. Default: 256 that are fitted to what the player sees. */
  palette?: readonly Color[];
}
