import { compileTree, type Tree, TreeFault } from '@portalspace/animation';
import { treeSchema } from '@portalspace/animation/shape';
import { check, messageOf } from '@portalspace/plugin-host';
import type { AnimationTree } from '@portalspace/sdk';
import type { Sounds } from '../assets/sounds.ts';
import { readSound } from '../ui/senses.ts';

export const TREES_MAX = 1024;
/** As JSON. Each page that sees a figure is sent its whole tree. */
const TREE_LENGTH_MAX = 64 * 1024;

const NO_SOUND_FILES: Sounds = {
  urlOf(_plugin, file) {
    throw new TypeError(`only a plugin's tree can play a file such as ${file}, so give the sound notes`);
  },
};

/** A tree, and the data as it was written, in which sounds do not yet have the form that pages are sent. */
export interface ReadTree extends Tree {
  written: AnimationTree;
}

/** Throws a `TreeFault`. */
export function readTree(given: unknown, wireSound: (sound: unknown) => object): ReadTree {
  let json: string;
  let written: AnimationTree;
  try {
    const checked = check(treeSchema, given, 'tree');
    const read = checked.sounds && Object.entries(checked.sounds).map(([event, sound]) => [event, wireSound(sound)]);
    json = JSON.stringify({ ...checked, sounds: read && Object.fromEntries(read) });
    written = JSON.parse(JSON.stringify(checked)) as AnimationTree;
  } catch (error) {
    throw new TreeFault(messageOf(error).replace(/^tree[.:] ?/, ''), { cause: error });
  }
  if (json.length > TREE_LENGTH_MAX) throw new TreeFault(`it comes to over ${TREE_LENGTH_MAX} characters of JSON`);
  return { ...compileTree(JSON.parse(json) as AnimationTree), written };
}

/** One that a builder has saved, and so belongs to no plugin. */
export const readSavedTree = (given: unknown): ReadTree =>
  readTree(given, (sound) => readSound(sound, NO_SOUND_FILES, undefined as never));

export function faultInSavedTree(given: unknown): string | undefined {
  try {
    readSavedTree(given);
    return undefined;
  } catch (error) {
    return `The tree cannot be used: ${messageOf(error).replace(/\.$/, '')}`;
  }
}
