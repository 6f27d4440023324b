import {
  brokenImage,
  type SceneHost,
  type ImageQuality,
  INDEXED_ALPHA_CUTOFF,
  type LazyImage,
  type MeshLibrary,
  solidImage,
  type SourceImage,
} from '@portalspace/space/scene';
import { createDatModels } from '../collision.ts';
import type { Records } from '../records.ts';
import { loadDyedPixels } from './dye.ts';
import type { ImageUse, MeshSource } from './materials.ts';
import { meshModel } from './model.ts';
import { loadCommand } from './rig.ts';

async function loadImage(
  records: Records,
  host: SceneHost,
  use: ImageUse,
  quality: ImageQuality,
): Promise<SourceImage> {
  const dyed = use.dye && (await loadDyedPixels(records, use, quality.pixels));
  if (dyed) {
    const { width, height, rgba, hasLarger } = dyed;
    if (use.alpha === 'ignore') for (let at = 3; at < rgba.length; at += 4) rgba[at] = 255;
    const alphaCutoff = use.alpha === 'cut' ? INDEXED_ALPHA_CUTOFF : undefined;
    return { width, height, rgba, alphaCutoff, fullPixels: (hasLarger ? 2 : 1) * Math.max(width, height) };
  }
  if (use.textureId === 0) return solidImage(255, 255, 255);
  const image = await host.fetchTexture(use, quality);
  if (!image) records.report('SurfaceTexture', use.textureId, 'is missing or damaged');
  return image ?? brokenImage();
}

/** Texture 0 is white. One that is missing or damaged is magenta, and is reported. */
export function imageOf(records: Records, host: SceneHost, use: ImageUse): LazyImage {
  return { repeats: use.repeats, load: (quality) => loadImage(records, host, use, quality) };
}

export function meshSourceOf(records: Records, host: SceneHost): MeshSource {
  return { records, numberImage: (use) => host.numberImage(JSON.stringify(use), imageOf(records, host, use)) };
}

/** The GfxObjs and Setups of some records, without their sounds and particles. */
export function createDatMeshes(records: Records, host: SceneHost): MeshLibrary {
  const source = meshSourceOf(records, host);
  return {
    loadModel: (address, role) => meshModel(source, { ...address, role }),
    loadMotion: (address, command) => loadCommand(records, address, command),
    loadBounds: createDatModels(records).loadBounds,
  };
}
