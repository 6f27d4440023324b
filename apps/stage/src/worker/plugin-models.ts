import { type AssetLibrary, fetchModel } from '@portalspace/client';
import { brokenImage, type MeshedModel, meshPackedModel, numberMapsThrough } from '@portalspace/space/scene';
import { createSceneHost } from './images.ts';

export async function loadPluginModel(library: AssetLibrary): Promise<MeshedModel> {
  const host = createSceneHost(library);
  return meshPackedModel(
    await fetchModel(library),
    ({ image: textureId, alpha, repeats }) =>
      host.numberImage(`${textureId} ${alpha} ${repeats}`, {
        repeats,
        async load(quality) {
          const image = await host.fetchTexture({ textureId, paletteId: 0, clipMap: false, alpha }, quality);
          if (!image) host.onProblem(`Image ${textureId} of the model at ${library.url} is missing or damaged.`);
          return image ?? brokenImage();
        },
      }),
    numberMapsThrough(host),
  );
}
