import { decodeModelFile, modelFilePath } from '@portalspace/protocol';
import { type PackedModel, revisionOfModel } from '@portalspace/world';
import type { AssetLibrary, WorldInfo } from '../session-types.ts';
import { download } from './download.ts';

/** Each revision of a plugin's model is a library of its own. Any other model has none. */
export function libraryOfModel({ world }: WorldInfo['libraries'], name: string): AssetLibrary | undefined {
  const revision = revisionOfModel(name);
  return revision === undefined ? undefined : { ...world, url: new URL(`../${revision}/`, world.url).href };
}

export async function fetchModel(library: AssetLibrary): Promise<PackedModel> {
  return decodeModelFile(await download(library, modelFilePath('model'))) as PackedModel;
}

/** Three corners for each triangle. */
export async function fetchCollision(library: AssetLibrary): Promise<Float32Array> {
  return decodeModelFile(await download(library, modelFilePath('collision'))) as Float32Array;
}
