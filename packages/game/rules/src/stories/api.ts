import { defineService, type Player, type PluginContext, type SpawnedEntity } from 'portalspace';

export type InkValue = string | number | boolean;

/** A function that stories can call. It is given the player, and then the story's own arguments. */
export interface StoryFunction {
  /** How many arguments a story passes. */
  readonly takes: number;
  /** It only looks, and changes nothing. Ink may call such a one ahead of time, and inside a choice's text. */
  readonly pure?: boolean;
  run(player: Player, ...args: InkValue[]): InkValue | void;
}

export interface Stories {
  /**
   * Compiles the `.ink` files in a folder of the owner's, and again whenever one is saved, until `owner` ends. Each that
   * no other includes is a story, named as its file is. One with an error is reported, and keeps its last good version.
   */
  load(owner: PluginContext, folder: string, functions?: Readonly<Record<string, StoryFunction>>): Promise<void>;
  /**
   * Plays `mayor` from its top, or `mayor.rumours` from that knot, or goes on from where the player left that
   * conversation. Resolves when it is over, or when they close it or walk away from `speaker`. Rejects if there is no such story.
   */
  talk(player: Player, story: string, speaker?: SpawnedEntity): Promise<void>;
}
export const Stories = defineService<Stories>('stories');
