import { writeGeneratedWorld } from '@portalspace/server';
import { readWorldFile } from '@portalspace/dats/node';
import type { Job } from './messages.ts';
import { SIDE_METERS } from './workload.ts';

/** Large enough that the scene is all land. */
const LANDBLOCKS_PER_SIDE = 32;

/** Generates a world, and returns the corner of a scene that has its town in the middle. */
export async function writeStage(folder: string): Promise<Job['origin']> {
  await writeGeneratedWorld(folder, { seed: 1, size: LANDBLOCKS_PER_SIDE });
  const { x, y } = (await readWorldFile(folder)).spawn!;
  return { x: x - SIDE_METERS / 2, y: y - SIDE_METERS / 2 };
}
