import { type Material, type Texture, TextureInfo, type vec4 } from '@gltf-transform/core';
import type { PBRSpecularGlossiness, Transform, Transmission } from '@gltf-transform/extensions';
import { clamp, type ModelPiece, type Wrap } from '@portalspace/space';
import type { StoredImage } from './images.ts';
import { expectWithin, type Limits } from './limits.ts';

export interface Paint extends Pick<ModelPiece, 'image' | 'repeats' | 'wraps' | 'alpha' | 'luminosity'> {
  isTwoSided: boolean;
  uvAttribute: string;
  placeUv(u: number, v: number): [number, number];
  /** Of a vertex whose own colour is this, in linear light. */
  colorOf(rgba: ArrayLike<number>): number[];
}

const ALPHA_MODES = { OPAQUE: 'ignore', MASK: 'cut', BLEND: 'keep' } as const;
const { CLAMP_TO_EDGE, MIRRORED_REPEAT } = TextureInfo.WrapMode;
/** Glass that lets all light through is drawn this opaque, since we have no reflections to show it by. */
const GLASS_OPACITY = 0.3;

const toSrgb = (light: number): number => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
const toByte = (share: number): number => Math.round(255 * clamp(share, 0, 1));

const wrapOf = (mode: number | undefined): Wrap =>
  mode === CLAMP_TO_EDGE ? 'clamp' : mode === MIRRORED_REPEAT ? 'mirror' : 'repeat';

/** Where a material has its colour, which depends on the kind of tool that made it. */
function colorSourceOf(material: Material): {
  factor: vec4;
  texture: Texture | null;
  use: TextureInfo | null;
  isUnlit: boolean;
} {
  const isUnlit = material.getExtension('KHR_materials_unlit') !== null;
  const glossy = material.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  const [factor, texture, use] = glossy
    ? [glossy.getDiffuseFactor(), glossy.getDiffuseTexture(), glossy.getDiffuseTextureInfo()]
    : [material.getBaseColorFactor(), material.getBaseColorTexture(), material.getBaseColorTextureInfo()];
  const isBlack = Math.max(factor[0], factor[1], factor[2]) === 0;
  if (!isBlack || !material.getEmissiveTexture()) return { factor, texture, use, isUnlit };
  // Scans and baked scenes are often black, and glow with their picture.
  return {
    factor: [...material.getEmissiveFactor(), factor[3]],
    texture: material.getEmissiveTexture(),
    use: material.getEmissiveTextureInfo(),
    isUnlit: true,
  };
}

function uvPlacer(transform: Transform | null | undefined): Paint['placeUv'] {
  if (!transform) return (u, v) => [u, v];
  const [[right, down], [wide, high]] = [transform.getOffset(), transform.getScale()];
  const [sine, cosine] = [Math.sin(transform.getRotation()), Math.cos(transform.getRotation())];
  return (u, v) => [right + cosine * wide * u + sine * high * v, down - sine * wide * u + cosine * high * v];
}

/** Reads materials, and lists the images that they use. Our lighting has no use for metal, roughness or normal maps. */
export class Palette {
  readonly images: StoredImage[] = [];
  readonly #limits: Limits | undefined;

  constructor(limits?: Limits) {
    this.#limits = limits;
  }

  paintOf(material: Material): Paint {
    const { factor, texture, use, isUnlit } = colorSourceOf(material);
    const glass = material.getExtension<Transmission>('KHR_materials_transmission');
    // A texture may leave any part of it solid.
    const clearness = glass && !glass.getTransmissionTexture() ? glass.getTransmissionFactor() : 0;
    const opacity = factor[3] * (1 - clearness * (1 - GLASS_OPACITY));
    const alpha = clearness > 0 ? 'keep' : (ALPHA_MODES[material.getAlphaMode()] ?? 'ignore');
    const wraps: [Wrap, Wrap] = [wrapOf(use?.getWrapS()), wrapOf(use?.getWrapT())];
    const isPixelated = use?.getMagFilter() === TextureInfo.MagFilter.NEAREST;
    const transform = use?.getExtension<Transform>('KHR_texture_transform');
    // With a texture, the factor is white wherever anything glows, so it says nothing of the whole.
    const glow = material.getEmissiveTexture() ? [0, 0, 0] : material.getEmissiveFactor();
    const cutoff = alpha === 'cut' ? (255 * material.getAlphaCutoff()) / factor[3] : undefined;
    return {
      alpha,
      image: texture ? this.#number(texture, { cutoff, isPixelated, isOpaque: alpha === 'ignore' }) : 0,
      repeats: wraps.includes('repeat'),
      wraps,
      luminosity: isUnlit ? 1 : toSrgb(Math.max(...glow)),
      isTwoSided: material.getDoubleSided(),
      uvAttribute: `TEXCOORD_${transform?.getTexCoord() ?? use?.getTexCoord() ?? 0}`,
      placeUv: uvPlacer(transform),
      colorOf: (own) => [
        ...[0, 1, 2].map((i) => toByte(toSrgb(factor[i] * (own[i] ?? 1) + glow[i]))),
        toByte(alpha === 'keep' ? opacity * (own[3] ?? 1) : 1),
      ],
    };
  }

  #number(texture: Texture, { cutoff, isPixelated, isOpaque }: Omit<StoredImage, 'name' | 'bytes'>): number {
    const bytes = texture.getImage() ?? new Uint8Array();
    const known = this.images.findIndex(
      (image) =>
        image.bytes === bytes &&
        image.cutoff === cutoff &&
        image.isPixelated === isPixelated &&
        image.isOpaque === isOpaque,
    );
    if (known >= 0) return known + 1;
    const name = JSON.stringify(texture.getURI() || texture.getName() || this.images.length + 1);
    expectWithin('textures', this.images.push({ name, bytes, cutoff, isPixelated, isOpaque }), undefined, this.#limits);
    return this.images.length;
  }
}
