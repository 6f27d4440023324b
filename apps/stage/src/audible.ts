import type { SoundCue } from '@portalspace/frame';
import type { FigureSound } from './animating.ts';

/** What a frame of the view has to be heard. */
export interface Audible {
  cues: SoundCue[];
  /** Those of the events of animation trees. */
  figureSounds?: FigureSound[];
  /** How much of the land's sound reaches the viewer: 1 outdoors, and 0 in a dungeon or a world that has none. */
  ambience: number;
}
