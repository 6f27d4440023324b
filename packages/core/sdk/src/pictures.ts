import type { Point } from './space.ts';

/** What `ctx.world.render` is to draw. The picture sees 60° from top to bottom. */
export interface PictureOptions {
  /** Without a `cell`, the room that holds the eye is found. A dungeon that lies outside its own chunk needs one. */
  eye: Point & { cell?: number };
  target: Point;
  /** In pixels, from 1 to 4,096 a side. Default 640 by 480. */
  size?: { width: number; height: number };
  /** The hour, from 0 to 24. Default: the world's. */
  time?: number;
  /** With `flat`, surfaces have their textures' colours, and there is no light, shadow, fog or water. */
  shading?: 'flat';
}
