import { type Material, type Texture, TextureInfo } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import type { Pixels } from '@portalspace/dat';
import { decodeImageFile } from '@portalspace/images';
import { clamp, type ModelPiece } from '@portalspace/world';
import { BadModel, expectWithin } from './limits.ts';

/** A texture as one material uses it. */
export interface ModelImage {
  name: string;
  bytes: Uint8Array;
  /** With it, alpha below it becomes 0 and the rest 255. */
  cutoff?: number;
}

export interface Paint extends Pick<ModelPiece, 'image' | 'repeats' | 'alpha' | 'luminosity'> {
  isTwoSided: boolean;
  uvAttribute: string;
  placeUv(u: number, v: number): [number, number];
  /** Of a vertex whose own colour is this, in linear light. */
  colorOf(rgba: ArrayLike<number>): number[];
}

const ALPHA_MODES = { OPAQUE: 'ignore', MASK: 'cut', BLEND: 'keep' } as const;

const toSrgb = (light: number): number => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
const toByte = (share: number): number => Math.round(255 * clamp(share, 0, 1));

export async function decodeModelImage({ name, bytes, cutoff }: ModelImage): Promise<Pixels> {
  const pixels = await decodeImageFile(bytes).catch((error: Error) => {
    throw new BadModel(`its texture ${name} cannot be read: ${error.message}`);
  });
  const { rgba } = pixels;
  if (cutoff !== undefined) for (let at = 3; at < rgba.length; at += 4) rgba[at] = rgba[at] < cutoff ? 0 : 255;
  return pixels;
}

function uvPlacer(transform: Transform | null | undefined): Paint['placeUv'] {
  if (!transform) return (u, v) => [u, v];
  const [[right, down], [wide, high]] = [transform.getOffset(), transform.getScale()];
  const [sine, cosine] = [Math.sin(transform.getRotation()), Math.cos(transform.getRotation())];
  return (u, v) => [right + cosine * wide * u + sine * high * v, down - sine * wide * u + cosine * high * v];
}

/** Reads materials, and lists the images that they use. Our lighting has no use for metal, roughness or normal maps. */
export class Palette {
  readonly images: ModelImage[] = [];

  paintOf(material: Material): Paint {
    const alpha = ALPHA_MODES[material.getAlphaMode()] ?? 'ignore';
    const factor = material.getBaseColorFactor();
    const [texture, use] = [material.getBaseColorTexture(), material.getBaseColorTextureInfo()];
    const transform = use?.getExtension<Transform>('KHR_texture_transform');
    // With a texture, the factor is white wherever anything glows, so it says nothing of the whole.
    const glow = material.getEmissiveTexture() ? [0, 0, 0] : material.getEmissiveFactor();
    const cutoff = alpha === 'cut' ? (255 * material.getAlphaCutoff()) / factor[3] : undefined;
    return {
      alpha,
      image: texture ? this.#number(texture, cutoff) : 0,
      repeats: [use?.getWrapS(), use?.getWrapT()].some((wrap) => wrap !== TextureInfo.WrapMode.CLAMP_TO_EDGE),
      luminosity: material.getExtension('KHR_materials_unlit') ? 1 : toSrgb(Math.max(...glow)),
      isTwoSided: material.getDoubleSided(),
      uvAttribute: `TEXCOORD_${transform?.getTexCoord() ?? use?.getTexCoord() ?? 0}`,
      placeUv: uvPlacer(transform),
      colorOf: (own) => [
        ...[0, 1, 2].map((i) => toByte(toSrgb(factor[i] * (own[i] ?? 1) + glow[i]))),
        toByte(alpha === 'keep' ? factor[3] * (own[3] ?? 1) : 1),
      ],
    };
  }

  #number(texture: Texture, cutoff: number | undefined): number {
    const bytes = texture.getImage() ?? new Uint8Array();
    const known = this.images.findIndex((image) => image.bytes === bytes && image.cutoff === cutoff);
    if (known >= 0) return known + 1;
    const name = JSON.stringify(texture.getName() || this.images.length + 1);
    expectWithin('textures', this.images.push({ name, bytes, cutoff }));
    return this.images.length;
  }
}
