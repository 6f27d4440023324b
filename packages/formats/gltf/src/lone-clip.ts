import { parse } from 'node:path';
import { chooseClips, isCyclic } from '@portalspace/space';
import type { CompiledModel } from './compiled.ts';

/** What exporters call a clip that its author has not named. Mixamo's files often have an empty take beside theirs. */
const [NAMELESS, EMPTY_TAKE] = [/^0$|mixamo\.com/i, /(?:^|\|)Take 001/];

/**
 * Lets a file's only clip answer to the file's name as well, if it has no name of its own or the file holds nothing
 * else. The cache knows no file's name, so this comes after it.
 */
export function nameLoneClip({ model: { motions }, summary }: CompiledModel, path: string): void {
  const [own, ...others] = summary.clips.filter((name) => summary.clips.length === 1 || !EMPTY_TAKE.test(name));
  const { name: stem } = parse(path);
  if (own === undefined || others.length > 0 || own === stem) return;
  const isNameless = NAMELESS.test(own) || EMPTY_TAKE.test(own);
  if (!isNameless && summary.triangles > 0) return;
  const { clips } = motions.find(({ name }) => name === own)!;
  const add = (name: string): void => {
    if (!motions.some((motion) => motion.name === name))
      motions.push({ name, clips: isCyclic(name) ? clips.slice(0, 1) : clips });
  };
  add(stem);
  const isRenamed = isNameless && (own !== '0' || summary.triangles === 0);
  if (isRenamed) summary.clips = summary.clips.map((name) => (name === own ? stem : name));
  if (Object.keys(summary.motions).length > 0) return;
  for (const motion of chooseClips([stem]).keys()) {
    add(motion);
    summary.motions[motion] = isRenamed ? stem : own;
  }
}
