// What a material has beyond its colour.
import type { Material, Texture, TextureInfo } from '@gltf-transform/core';
import type { EmissiveStrength, PBRSpecularGlossiness } from '@gltf-transform/extensions';
import { clamp, type Finish, type MapRole, times, type Toon, type Vec3 } from '@portalspace/space';

/** An MToon material as its file has it. Its textures lie as its colour does. */
export interface ToonSource extends Toon {
  textures: Partial<Record<'shade' | 'matcap' | 'outlineWidth', Texture | null>>;
}

export interface MapSource {
  role: MapRole;
  texture: Texture;
  /** Without one, it lies as the colour does. */
  use?: TextureInfo | null;
}

/** From this roughness on, a surface shows no highlight that is worth a slower shader. */
const MATTE_ROUGHNESS = 0.9;
/** Anything brighter is as white. */
const EMISSIVE_MAX = 1000;

/** A file may hold anything where it should have a number. */
const within = (value: number, least: number, most: number): number => clamp(Number(value) || 0, least, most);

const mapIf = (role: MapRole, texture: Texture | null | undefined, use?: TextureInfo | null): MapSource[] =>
  texture ? [{ role, texture, use }] : [];

export function emissiveOf(material: Material): Vec3 {
  const strength = material.getExtension<EmissiveStrength>('KHR_materials_emissive_strength')?.getEmissiveStrength();
  const factor = material.getEmissiveFactor().map((share) => within(share, 0, EMISSIVE_MAX)) as Vec3;
  return times(factor, within(strength ?? 1, 0, EMISSIVE_MAX));
}

/** The older workflow of specular colour and gloss is taken as a non-metal, and as matte if a texture sets its gloss. */
function metalAndRoughnessOf(material: Material): { metal: number; roughness: number } {
  const glossy = material.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  if (!glossy)
    return {
      metal: within(material.getMetallicFactor(), 0, 1),
      roughness: within(material.getRoughnessFactor(), 0, 1),
    };
  const isMatte = glossy.getSpecularGlossinessTexture() || Math.max(...glossy.getSpecularFactor()) === 0;
  return { metal: 0, roughness: isMatte ? 1 : 1 - within(glossy.getGlossinessFactor(), 0, 1) };
}

/** Its `maps` are yet to be filled from the sources. Nothing for a material that its colour says all about. */
export function readFinish(
  material: Material,
  toon: ToonSource | undefined,
  glowInColor: Vec3,
): { finish: Finish; sources: MapSource[] } | undefined {
  const emissive = emissiveOf(material);
  const glows = Math.max(...emissive) > 0;
  const common = { emissive, glowInColor, normalScale: within(material.getNormalScale(), -100, 100), maps: {} };
  const sources = [
    ...mapIf('normal', material.getNormalTexture(), material.getNormalTextureInfo()),
    ...mapIf('emissive', glows ? material.getEmissiveTexture() : null, material.getEmissiveTextureInfo()),
  ];
  if (toon) {
    const { textures, ...factors } = toon;
    sources.push(
      ...mapIf('shade', textures.shade),
      ...mapIf('matcap', textures.matcap),
      ...mapIf('outlineWidth', toon.outline && textures.outlineWidth),
    );
    return { finish: { kind: 'toon', ...factors, ...common }, sources };
  }
  sources.push(
    ...mapIf('metalRough', material.getMetallicRoughnessTexture(), material.getMetallicRoughnessTextureInfo()),
    ...mapIf('occlusion', material.getOcclusionTexture(), material.getOcclusionTextureInfo()),
  );
  const { metal, roughness } = metalAndRoughnessOf(material);
  if (roughness >= MATTE_ROUGHNESS && sources.length === 0 && !glows) return undefined;
  const occlusionStrength = within(material.getOcclusionStrength(), 0, 1);
  return { finish: { kind: 'physical', metal, roughness, occlusionStrength, ...common }, sources };
}
