import type { Rig } from '@portalspace/space';
import { partNamed, partsNamed } from './anatomy.ts';
import { GAIT_MOTIONS } from './playback.ts';
import type { Tree } from './tree.ts';

/** The names in a tree that a rig does not have, each once. A gait is never lacking, since another stands in for it. */
export function findLacks({ clips, layers, data }: Tree, rig: Rig): { clips: string[]; bones: string[] } {
  const bones = new Set([
    ...layers.flatMap(({ mask = [] }) => mask).filter((name) => partsNamed(rig, name).length === 0),
    ...Object.keys(data.look?.bones ?? {}).filter((name) => partNamed(rig, name) === undefined),
  ]);
  return {
    clips: clips.filter((clip) => !GAIT_MOTIONS.includes(clip) && !Object.hasOwn(rig.motions, clip)),
    bones: [...bones],
  };
}
