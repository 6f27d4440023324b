import { SOURCES } from '@portalspace/catalog';
import { importScene } from '@portalspace/catalog/scenes';
import { withEditFiles } from '@portalspace/edits';

export const PLANET = { type: 'planet', seed: 7 } as const;
/** On that planet: beside a stream below a mountain lake, and among peaks. */
export const VALLEY = { x: 19_988_260, y: 19_984_950 };
export const PEAKS = { x: 19_984_000, y: 19_973_000 };

/** A client's view of a world, with no link between them. It fetches nothing but the edits of `built`. */
export async function clientOf(description, built?) {
  const files = withEditFiles({ read: () => Promise.reject(new Error('A planet has no files')) } as any, built);
  const revisions = new Map(built?.listRevised().map((chunk) => [chunk, built.revisionOf(chunk)]));
  const assets: any = { fetchFile: (name) => files.read(name), revisions };
  const scene = await (await importScene(description))(assets, { numberImage: () => 1 } as any);
  return { source: await SOURCES.openSource(description, assets), scene };
}
