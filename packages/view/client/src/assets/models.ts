import { decodeModelFile, type ModelFile, modelFilePath, ShelfKey } from '@portalspace/protocol';
import { type ModelNode, type PackedModel, revisionOfModel, shownCollision, splitVariant } from '@portalspace/space';
import type { WorldInfo } from '../session-types.ts';
import { download } from './download.ts';
import type { AssetLibrary } from './library.ts';
import { readShelf } from './shelf.ts';

/** Each revision of a plugin's model is a library of its own. Any other model has none. */
export function libraryOfModel({ world }: WorldInfo['libraries'], name: string): AssetLibrary | undefined {
  const revision = revisionOfModel(name);
  return revision === undefined ? undefined : { ...world, url: new URL(`../${revision}/`, world.url).href };
}

async function fetchModelFile<Contents>(library: AssetLibrary, file: ModelFile): Promise<Contents> {
  const bytes = library.isStatic
    ? readShelf<Uint8Array>(library, ShelfKey.model(file))
    : download(library, modelFilePath(file));
  return decodeModelFile((await bytes)!) as Contents;
}

export const fetchModel = (library: AssetLibrary): Promise<PackedModel> => fetchModelFile(library, 'model');

/** Three corners for each triangle, of the nodes that the model's name leaves shown. */
export async function fetchCollision(library: AssetLibrary, name: string): Promise<Float32Array> {
  const [collision, nodes] = await Promise.all([
    fetchModelFile<Float32Array>(library, 'collision'),
    fetchModelFile<ModelNode[]>(library, 'nodes'),
  ]);
  return shownCollision(collision, nodes, splitVariant(name).variant);
}
