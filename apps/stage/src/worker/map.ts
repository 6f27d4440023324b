import { importPlanetMap, type PlanetMap } from '@portalspace/catalog/scenes';
import { openAssets, type WorldInfo } from '@portalspace/client';
import type { ChunkKey } from '@portalspace/space';
import type { WorldAddress } from './world.ts';

export interface MapOrder {
  job: keyof PlanetMap;
  args: unknown[];
  /** All of the world's, unless they are as the last order gave them. */
  revisions?: WorldInfo['revisions'];
}

/** A long job, such as a route, lets others run this often. */
const SLICE_MS = 50;

const revisions = new Map<ChunkKey, string>();
let opening: Promise<PlanetMap> | undefined;
let resumedMs = 0;

function pause(): Promise<void> | undefined {
  if (performance.now() - resumedMs < SLICE_MS) return undefined;
  return new Promise<void>((resolve) => setTimeout(resolve)).then(() => void (resumedMs = performance.now()));
}

async function open({ source, libraries }: WorldAddress): Promise<PlanetMap> {
  const openMap = await importPlanetMap(source).catch((error: unknown) => {
    reportError(error); // as for a scene, so that the page starts another worker
    throw error;
  });
  return openMap(openAssets(libraries.world, revisions), pause);
}

/** A worker has one world. */
export async function askMap(world: WorldAddress, order: MapOrder): Promise<unknown> {
  if (order.revisions) revisions.clear();
  for (const [chunk, revision] of order.revisions ?? []) revisions.set(chunk, revision);
  const map = await (opening ??= open(world));
  return (map[order.job] as (...args: unknown[]) => Promise<unknown>)(...order.args);
}
