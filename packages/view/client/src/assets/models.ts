import { decodeModelFile, modelFilePath } from '@portalspace/protocol';
import { type ModelNode, type PackedModel, revisionOfModel, shownCollision, splitVariant } from '@portalspace/space';
import type { WorldInfo } from '../session-types.ts';
import { download } from './download.ts';
import type { AssetLibrary } from './library.ts';

/** Each revision of a plugin's model is a library of its own. Any other model has none. */
export function libraryOfModel({ world }: WorldInfo['libraries'], name: string): AssetLibrary | undefined {
  const revision = revisionOfModel(name);
  return revision === undefined ? undefined : { ...world, url: new URL(`../${revision}/`, world.url).href };
}

export async function fetchModel(library: AssetLibrary): Promise<PackedModel> {
  return decodeModelFile(await download(library, modelFilePath('model'))) as PackedModel;
}

/** Three corners for each triangle, of the nodes that the model's name leaves shown. */
export async function fetchCollision(library: AssetLibrary, name: string): Promise<Float32Array> {
  const [collision, nodes] = await Promise.all(
    (['collision', 'nodes'] as const).map(async (file) =>
      decodeModelFile(await download(library, modelFilePath(file))),
    ),
  );
  return shownCollision(collision as Float32Array, nodes as ModelNode[], splitVariant(name).variant);
}
