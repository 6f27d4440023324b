import { type CompiledModel, decodeModelImage } from '@portalspace/gltf';
import { encodeModelFile, type ModelFile } from '@portalspace/protocol';
import type { ImageSource } from './image-store.ts';

/** Nothing unless that revision of a plugin's model is in use. */
export type ModelFinder = (revision: string) => Promise<CompiledModel> | undefined;

export function imagesOfModel(revision: string, model: CompiledModel): ImageSource {
  return {
    revision,
    async decode({ textureId }) {
      const image = model.images[textureId - 1];
      return image && { ...(await decodeModelImage(image)), indexed: false };
    },
  };
}

/** Compresses each file once, and keeps it for as long as its model is in use. */
export function createModelPacker(
  compress: (body: Uint8Array) => Promise<Uint8Array>,
): (model: CompiledModel, file: ModelFile) => Promise<Uint8Array> {
  const packed = new WeakMap<object, Promise<Uint8Array>>();
  return (model, file) => {
    const body = packed.get(model[file]) ?? compress(encodeModelFile(model[file]));
    packed.set(model[file], body);
    return body;
  };
}
