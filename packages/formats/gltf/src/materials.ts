import { type Material, type Texture, TextureInfo, type vec4 } from '@gltf-transform/core';
import type { PBRSpecularGlossiness, Transform, Transmission } from '@gltf-transform/extensions';
import {
  clamp,
  type Finish,
  type FinishMap,
  type MapRole,
  type ModelPiece,
  NEUTRAL_MAPS,
  times,
  type Vec3,
  type Wrap,
} from '@portalspace/space';
import { compileImage, type ModelImage, plainImage, type StoredImage } from './images.ts';
import { expectWithin, type Limits, MODEL_LIMITS } from './limits.ts';
import { emissiveOf, type MapSource, readFinish, type ToonSource } from './materials-finish.ts';

export type { ToonSource };

/** Where a texture lies on a mesh. */
export interface UvPlacing {
  uvAttribute: string;
  placeUv(u: number, v: number): [number, number];
}

export interface Paint extends UvPlacing, Pick<ModelPiece, 'image' | 'repeats' | 'wraps' | 'alpha' | 'luminosity'> {
  isTwoSided: boolean;
  /** Nothing for a matte or unlit material. */
  finish?: Finish;
  /** For those of its maps that lie otherwise than its colour. */
  second?: UvPlacing;
  /** Of a vertex whose own colour is this, in linear light. */
  colorOf(rgba: ArrayLike<number>): number[];
}

const ALPHA_MODES = { OPAQUE: 'ignore', MASK: 'cut', BLEND: 'keep' } as const;
const { CLAMP_TO_EDGE, MIRRORED_REPEAT } = TextureInfo.WrapMode;
/** Glass that lets all light through is drawn this opaque, since we do not bend what is behind it. */
const GLASS_OPACITY = 0.3;
/** A renderer that knows no finishes lightens a toon's shade by this much. */
const TOON_LUMINOSITY = 0.15;
/** For each texture that the limits allow. */
const MAPS_EACH = 4;

const toSrgb = (light: number): number => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
const toByte = (share: number): number => Math.round(255 * clamp(share, 0, 1));

const wrapOf = (mode: number | undefined): Wrap =>
  mode === CLAMP_TO_EDGE ? 'clamp' : mode === MIRRORED_REPEAT ? 'mirror' : 'repeat';

/** Where a material has its colour, which depends on the kind of tool that made it. */
function colorSourceOf(
  material: Material,
  isToon: boolean,
): {
  factor: vec4;
  texture: Texture | null;
  use: TextureInfo | null;
  isUnlit: boolean;
  isOwnGlow?: boolean;
} {
  const isUnlit = !isToon && material.getExtension('KHR_materials_unlit') !== null;
  const glossy = material.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  const [factor, texture, use] = glossy
    ? [glossy.getDiffuseFactor(), glossy.getDiffuseTexture(), glossy.getDiffuseTextureInfo()]
    : [material.getBaseColorFactor(), material.getBaseColorTexture(), material.getBaseColorTextureInfo()];
  const isBlack = Math.max(factor[0], factor[1], factor[2]) === 0;
  if (!isBlack || isToon || !material.getEmissiveTexture()) return { factor, texture, use, isUnlit };
  // Scans and baked scenes are often black, and glow with their picture.
  return {
    factor: [...material.getEmissiveFactor(), factor[3]],
    texture: material.getEmissiveTexture(),
    use: material.getEmissiveTextureInfo(),
    isUnlit,
    isOwnGlow: true,
  };
}

function uvPlacer(transform: Transform | null | undefined): Paint['placeUv'] {
  if (!transform) return (u, v) => [u, v];
  const [[right, down], [wide, high]] = [transform.getOffset(), transform.getScale()];
  const [sine, cosine] = [Math.sin(transform.getRotation()), Math.cos(transform.getRotation())];
  return (u, v) => [right + cosine * wide * u + sine * high * v, down - sine * wide * u + cosine * high * v];
}

/** Two textures that have the same `key` lie alike. */
function placingOf(use: TextureInfo | null | undefined): UvPlacing & { key: string } {
  const transform = use?.getExtension<Transform>('KHR_texture_transform');
  const uvAttribute = `TEXCOORD_${transform?.getTexCoord() ?? use?.getTexCoord() ?? 0}`;
  const placeUv = uvPlacer(transform);
  return { uvAttribute, placeUv, key: [uvAttribute, placeUv(0, 0), placeUv(1, 0), placeUv(0, 1)].join() };
}

/** Reads materials, and lists the images that they use. */
export class Palette {
  readonly images: StoredImage[] = [];
  /** Each completes "The model …". */
  readonly warnings = new Set<string>();
  readonly #limits: Limits;
  readonly #toonOf: ((material: Material) => ToonSource | undefined) | undefined;
  readonly #hasSecondUvs: boolean;

  /** Without `hasSecondUvs`, a map must lie as its material's colour does. */
  constructor(limits = MODEL_LIMITS, toonOf?: (material: Material) => ToonSource | undefined, hasSecondUvs = true) {
    this.#limits = limits;
    this.#toonOf = toonOf;
    this.#hasSecondUvs = hasSecondUvs;
  }

  paintOf(material: Material): Paint {
    const toon = this.#toonOf?.(material);
    const { factor, texture, use, isUnlit, isOwnGlow } = colorSourceOf(material, toon !== undefined);
    const glass = material.getExtension<Transmission>('KHR_materials_transmission');
    // A texture may leave any part of it solid.
    const clearness = glass && !glass.getTransmissionTexture() ? glass.getTransmissionFactor() : 0;
    const opacity = factor[3] * (1 - clearness * (1 - GLASS_OPACITY));
    const alpha = clearness > 0 ? 'keep' : (ALPHA_MODES[material.getAlphaMode()] ?? 'ignore');
    const isPixelated = use?.getMagFilter() === TextureInfo.MagFilter.NEAREST;
    // With a texture, the factor is white wherever anything glows, so it says nothing of the whole.
    const emissive: Vec3 = material.getEmissiveTexture() ? [0, 0, 0] : emissiveOf(material);
    const glow = times(emissive, 1 / Math.max(1, ...emissive));
    const cutoff = alpha === 'cut' ? (255 * material.getAlphaCutoff()) / factor[3] : undefined;
    const image = texture ? this.#number(texture, { cutoff, isPixelated, isOpaque: alpha === 'ignore' }) : 0;

    const read = isUnlit ? undefined : readFinish(material, toon, isOwnGlow ? material.getEmissiveFactor() : glow);
    const sources = read?.sources ?? [];
    const mainUse = texture ? use : sources.find((source) => source.use)?.use;
    const wraps: [Wrap, Wrap] = [wrapOf(mainUse?.getWrapS()), wrapOf(mainUse?.getWrapT())];
    const { key, ...placing } = placingOf(mainUse);
    const { maps, second } = this.#numberMaps(material, sources, key, { texture, image });
    // With its map left out, the whole surface would glow.
    if (read && material.getEmissiveTexture() && !maps.emissive) read.finish.emissive = [0, 0, 0];
    return {
      ...placing,
      alpha,
      image,
      repeats: wraps.includes('repeat'),
      wraps,
      luminosity: isUnlit || isOwnGlow ? 1 : Math.max(toSrgb(Math.max(...glow)), toon ? TOON_LUMINOSITY : 0),
      isTwoSided: material.getDoubleSided(),
      finish: read && { ...read.finish, maps },
      second,
      colorOf: (own) => [
        ...[0, 1, 2].map((i) => toByte(toSrgb(factor[i] * (own[i] ?? 1) + glow[i]))),
        toByte(alpha === 'keep' ? opacity * (own[3] ?? 1) : 1),
      ],
    };
  }

  /** Rejects with a `BadModel` for a colour texture that cannot be read. A map that cannot is only warned of. */
  async compile(): Promise<ModelImage[]> {
    const compiled: ModelImage[] = [];
    for (const image of this.images) {
      const standIn = (error: Error): Promise<ModelImage> => {
        if (!image.role) throw error;
        this.warnings.add(`is drawn without a map, as ${error.message}`);
        return plainImage(NEUTRAL_MAPS[image.role]);
      };
      compiled.push(await compileImage(image).catch(standIn));
    }
    return compiled;
  }

  #numberMaps(
    material: Material,
    sources: MapSource[],
    mainKey: string,
    color: { texture: Texture | null; image: number },
  ): { maps: Partial<Record<MapRole, FinishMap>>; second?: UvPlacing } {
    const maps: Partial<Record<MapRole, FinishMap>> = {};
    const mapsMax = MAPS_EACH * this.#limits.textures;
    let second: ReturnType<typeof placingOf> | undefined;
    for (const { role, texture, use } of sources) {
      const placing = use && placingOf(use);
      const isSecond = placing ? placing.key !== mainKey : false;
      if (placing && isSecond && this.#hasSecondUvs) second ??= placing;
      if (isSecond && placing?.key !== second?.key) {
        const name = JSON.stringify(material.getName());
        this.warnings.add(
          `is drawn without the ${role} map of material ${name}, which needs its colour's UV map and transform`,
        );
      } else if (texture === color.texture) maps[role] = { image: color.image, isSecond };
      else if (this.images.filter((image) => image.role).length < mapsMax)
        maps[role] = { image: this.#number(texture, { isPixelated: false, isOpaque: true, role }), isSecond };
      else this.warnings.add(`has over ${mapsMax} maps beside its colour textures, and is drawn without the rest`);
    }
    return { maps, second };
  }

  #number(texture: Texture, use: Omit<StoredImage, 'name' | 'bytes'>): number {
    const bytes = texture.getImage() ?? new Uint8Array();
    const known = this.images.findIndex(
      (image) =>
        image.bytes === bytes &&
        image.cutoff === use.cutoff &&
        image.isPixelated === use.isPixelated &&
        image.isOpaque === use.isOpaque &&
        !image.role === !use.role,
    );
    if (known >= 0) return known + 1;
    const name = JSON.stringify(texture.getURI() || texture.getName() || this.images.length + 1);
    this.images.push({ name, bytes, ...use });
    expectWithin('textures', this.images.filter(({ role }) => !role).length, undefined, this.#limits);
    return this.images.length;
  }
}
