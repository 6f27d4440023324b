// MToon's parameters: `VRMC_materials_mtoon`, and VRM 0.x's `materialProperties`, which are Unity's.
import type { Material } from '@gltf-transform/core';
import { lerp, type Vec3 } from '@portalspace/space';
import type { z } from 'zod';
import type { ToonSource } from '../materials.ts';
import { fields, flag, index, listOf, number, numbers, text, type VrmFile, word } from './json.ts';

export interface Toons {
  toonOf(material: Material): ToonSource | undefined;
  /** Blended materials are drawn in the order of this. */
  queueOf(material: Material | null): number;
}

const black = numbers(0, 0, 0);
const texture = fields({ index });
const CURRENT = fields({
  transparentWithZWrite: flag,
  renderQueueOffsetNumber: number(0),
  shadeColorFactor: black,
  shadeMultiplyTexture: texture,
  shadingShiftFactor: number(0),
  shadingToonyFactor: number(0.9),
  matcapFactor: numbers(1, 1, 1),
  matcapTexture: texture,
  parametricRimColorFactor: black,
  parametricRimFresnelPowerFactor: number(5),
  parametricRimLiftFactor: number(0),
  rimLightingMixFactor: number(1),
  outlineWidthMode: word('none', 'worldCoordinates', 'screenCoordinates'),
  outlineWidthFactor: number(0),
  outlineWidthMultiplyTexture: texture,
  outlineColorFactor: black,
  outlineLightingMixFactor: number(1),
});
const EARLY_MATERIAL = fields({
  shader: text,
  renderQueue: number(0),
  keywordMap: fields({ _ALPHABLEND_ON: flag, _ALPHATEST_ON: flag }),
  floatProperties: fields({
    _Cutoff: number(0.5),
    _CullMode: number(2),
    _ShadeShift: number(0),
    _ShadeToony: number(0.9),
    _RimLightingMix: number(0),
    _RimFresnelPower: number(1),
    _RimLift: number(0),
    _OutlineWidthMode: number(0),
    _OutlineWidth: number(0),
    _OutlineColorMode: number(0),
    _OutlineLightingMix: number(1),
  }),
  vectorProperties: fields({
    _Color: numbers(1, 1, 1, 1),
    _ShadeColor: numbers(0.97, 0.81, 0.86),
    _EmissionColor: black,
    _RimColor: black,
    _OutlineColor: black,
  }),
  textureProperties: fields({
    _MainTex: index,
    _ShadeTexture: index,
    _EmissionMap: index,
    _SphereAdd: index,
    _OutlineWidthTexture: index,
  }),
});
const EARLY = fields({ materialProperties: listOf(EARLY_MATERIAL) });
type EarlyMaterial = z.output<typeof EARLY_MATERIAL>;
/** Unity's queues for blended materials that write depth, and for those that do not. */
const QUEUES = { writingDepth: 2501, other: 3000 };

const rgbOf = ([red, green, blue]: number[]): Vec3 => [red, green, blue];

/** Unity's colours are sRGB. */
export const toLinear = (color: number[]): Vec3 =>
  rgbOf(color.map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)));

/** The glTF material beside a 0.x one is only a rough copy, for other viewers. */
function correct(file: VrmFile, material: Material, early: EarlyMaterial): void {
  const { shader, keywordMap, floatProperties: floats, vectorProperties: colors, textureProperties: textures } = early;
  const isBlended = keywordMap._ALPHABLEND_ON || shader.startsWith('VRM/UnlitTransparent');
  const isCut = keywordMap._ALPHATEST_ON || shader === 'VRM/UnlitCutout';
  material.setAlphaMode(isBlended ? 'BLEND' : isCut ? 'MASK' : 'OPAQUE').setAlphaCutoff(floats._Cutoff);
  material.setBaseColorTexture(material.getBaseColorTexture() ?? file.texture(textures._MainTex) ?? null);
  if (shader !== 'VRM/MToon') return;
  material.setDoubleSided(floats._CullMode === 0).setBaseColorFactor([...toLinear(colors._Color), colors._Color[3]]);
  material
    .setEmissiveFactor(toLinear(colors._EmissionColor))
    .setEmissiveTexture(file.texture(textures._EmissionMap) ?? null);
}

/** As UniVRM migrates it. */
function migrate({
  floatProperties: floats,
  vectorProperties: colors,
  textureProperties: textures,
}: EarlyMaterial): object {
  const toony = lerp(floats._ShadeToony, 1, 0.5 + 0.5 * floats._ShadeShift);
  return {
    shadeColorFactor: toLinear(colors._ShadeColor),
    shadeMultiplyTexture: { index: textures._ShadeTexture },
    shadingShiftFactor: toony - 1 - floats._ShadeShift,
    shadingToonyFactor: toony,
    matcapTexture: { index: textures._SphereAdd },
    parametricRimColorFactor: toLinear(colors._RimColor),
    parametricRimFresnelPowerFactor: floats._RimFresnelPower,
    parametricRimLiftFactor: floats._RimLift,
    rimLightingMixFactor: floats._RimLightingMix,
    outlineWidthMode: ['none', 'worldCoordinates', 'screenCoordinates'][floats._OutlineWidthMode],
    outlineWidthFactor: floats._OutlineWidth / 100,
    outlineWidthMultiplyTexture: { index: textures._OutlineWidthTexture },
    outlineColorFactor: toLinear(colors._OutlineColor),
    outlineLightingMixFactor: floats._OutlineColorMode === 1 ? floats._OutlineLightingMix : 0,
  };
}

function sourceOf(file: VrmFile, toon: z.output<typeof CURRENT>): ToonSource {
  const [shade, matcap, outlineWidth] = [
    toon.shadeMultiplyTexture,
    toon.matcapTexture,
    toon.outlineWidthMultiplyTexture,
  ].map((use) => file.texture(use.index) ?? null);
  const outline = {
    width: toon.outlineWidthFactor,
    isOnScreen: toon.outlineWidthMode === 'screenCoordinates',
    color: rgbOf(toon.outlineColorFactor),
    lightingMix: toon.outlineLightingMixFactor,
  };
  return {
    shade: rgbOf(toon.shadeColorFactor),
    shift: toon.shadingShiftFactor,
    toony: toon.shadingToonyFactor,
    matcap: matcap ? rgbOf(toon.matcapFactor) : [0, 0, 0],
    rim: {
      color: rgbOf(toon.parametricRimColorFactor),
      power: toon.parametricRimFresnelPowerFactor,
      lift: toon.parametricRimLiftFactor,
      lightingMix: toon.rimLightingMixFactor,
    },
    outline: toon.outlineWidthMode !== 'none' && outline.width > 0 ? outline : undefined,
    textures: { shade, matcap, outlineWidth },
  };
}

/** It also corrects a VRM 0.x's materials. */
export function readToons(file: VrmFile): Toons {
  const toons = new Map<Material, ToonSource>();
  const queues = new Map<Material | null, number>();
  const earlyOnes = EARLY.parse(file.early).materialProperties;
  file.materials.forEach((material, i) => {
    const early = earlyOnes.at(i);
    if (early && /^VRM\/(?:MToon|Unlit)/.test(early.shader)) correct(file, material, early);
    const given =
      early?.shader === 'VRM/MToon' ? migrate(early) : file.json.materials?.[i].extensions?.VRMC_materials_mtoon;
    if (!given) return;
    const toon = CURRENT.parse(given);
    toons.set(material, sourceOf(file, toon));
    const queue = QUEUES[toon.transparentWithZWrite ? 'writingDepth' : 'other'] + toon.renderQueueOffsetNumber;
    queues.set(material, early?.renderQueue ?? queue);
  });
  return { toonOf: (material) => toons.get(material), queueOf: (material) => queues.get(material) ?? QUEUES.other };
}
