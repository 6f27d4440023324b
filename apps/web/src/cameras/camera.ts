import type { ClientEntity, View } from '@portalspace/client';
import type { CollisionSpace } from '@portalspace/mover';
import { type Bounds, clamp, cosDegrees, headingOf, type Point, type Position, sinDegrees } from '@portalspace/space';
import type { Intent } from '../input/intent.ts';

export type CameraMode = 'follow' | 'orbit' | 'fly';

/** Degrees: a compass heading, and how far above the horizon. */
export interface Aim {
  heading: number;
  pitch: number;
}

/** What a camera needs to know of the world. A session is one. */
export interface Scene {
  readonly me:
    | {
        readonly position: Position;
        readonly heading: number;
        readonly ride?: ClientEntity['ride'];
        readonly turned?: number;
      }
    | undefined;
  readonly world: { readonly bounds: Bounds; readonly source?: { readonly type: string } };
  readonly space: CollisionSpace;
  readonly spaceReady: boolean;
  readonly entities?: ReadonlyMap<number, Pick<ClientEntity, 'look' | 'position'> & Partial<ClientEntity>>;
  readonly ui?: { readonly view: View };
}

/** Where a camera is. Its cell is its own: it may be in the street while the avatar is in a room. */
export interface Shot {
  eye: Position;
  aim: Aim;
  /** The eye is so close to the avatar that it would see the inside of its head. */
  hidesAvatar: boolean;
  /** The ids of the entities that stand between the eye and the avatar, and are not drawn. */
  seesThrough?: number[];
  /** The eye moves too fast for what is around it to be worth loading. */
  isPassing?: boolean;
}

export interface Camera {
  readonly mode: CameraMode;
  readonly aim: Readonly<Aim>;
  /** The avatar faces along the aim, and steps sideways and backwards. */
  readonly leadsAvatar?: boolean;
  /** The player cannot turn it where they like, or it is not on their avatar, so they aim the way that the avatar faces. */
  readonly isAloof?: boolean;
  /** Degrees to the right and up. */
  look(right: number, up: number): void;
  /** In notches of a mouse wheel; positive is away. */
  zoom(notches: number): void;
  /** Lets `seconds` pass, during which the player wanted `intent`. */
  update(scene: Scene, intent: Intent, seconds: number): Shot;
}

/** At 90° there would be no telling which way is up. */
export const PITCH_MAX = 89;

export function turnAim(aim: Aim, right: number, up: number): void {
  aim.heading = (((aim.heading + right) % 360) + 360) % 360;
  aim.pitch = clamp(aim.pitch + up, -PITCH_MAX, PITCH_MAX);
}

export function aimBetween(from: Point, to: Point): Aim {
  const east = to.x - from.x;
  const north = to.y - from.y;
  return {
    heading: headingOf(east, north),
    pitch: (Math.atan2(to.z - from.z, Math.hypot(east, north)) * 180) / Math.PI,
  };
}

/** The point `meters` along the aim; behind, if negative. */
export function pointAhead(from: Point, { heading, pitch }: Aim, meters: number): Point {
  const level = meters * cosDegrees(pitch);
  return {
    x: from.x + level * sinDegrees(heading),
    y: from.y + level * cosDegrees(heading),
    z: from.z + meters * sinDegrees(pitch),
  };
}

export const metersBetween = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

export { easing } from '@portalspace/stage';
