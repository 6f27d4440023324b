// A model that uses every map: an enamelled urn with a band of glowing runes, between balls of plain materials.
import type { Material, Mesh, Texture } from '@gltf-transform/core';
import { KHRMaterialsEmissiveStrength } from '@gltf-transform/extensions';
import { clamp, lerp, mixBits, type Vec3 } from '@portalspace/space';
import sharp from 'sharp';
import { Glb } from '../../../../tests/models/glbs.ts';

const PIXELS = 512;
/** The pattern goes round the urn so many times. */
const REPEATS = 3;
const TAU = 2 * Math.PI;
const GOLD: Vec3 = [1, 0.85, 0.5];
const COPPER: Vec3 = [0.96, 0.68, 0.55];

type Point = [radius: number, height: number];

/** From the top down. The texture's v is spread evenly over these points. */
const URN: Point[] = [
  [0, 1.72],
  [0.06, 1.67],
  [0.04, 1.58],
  [0.17, 1.52],
  [0.27, 1.44],
  [0.2, 1.36],
  [0.21, 1.26],
  [0.33, 1.17],
  [0.44, 1.08],
  [0.5, 0.97],
  [0.51, 0.86],
  [0.49, 0.74],
  [0.44, 0.62],
  [0.37, 0.5],
  [0.28, 0.4],
  [0.17, 0.31],
  [0.12, 0.22],
  [0.17, 0.13],
  [0.29, 0.08],
  [0.34, 0.03],
  [0.34, 0],
];

/** Colours are linear here, as glTF's factors are. */
const BALLS: [east: number, south: number, color: Vec3, metal: number, roughness: number][] = [
  [-1.55, 0, [0.95, 0.95, 0.95], 1, 0.04],
  [-0.85, 0.45, [1, 0.74, 0.3], 1, 0.28],
  [0.85, 0.45, [0.6, 0.02, 0.02], 0, 0.12],
  [1.55, 0, [0.93, 0.5, 0.36], 1, 0.5],
];

interface Texel {
  color: Vec3;
  metal: number;
  roughness: number;
  /** In pixels. */
  height: number;
  glow: number;
}

const dice = (a: number, b: number): number => (mixBits(1 + a * 977 + b * 31) >>> 8) / 2 ** 24;
const wrap = (share: number): number => share - Math.floor(share);
/** The height of a half-round wire, at so many pixels from its middle. */
const wire = (pixels: number, radius: number): number => Math.sqrt(Math.max(0, radius ** 2 - pixels ** 2));

function hammered(x: number, y: number): Texel {
  let nearest = Infinity;
  for (let cell = 0; cell < 9; cell++) {
    const [column, row] = [Math.floor(x / 32) + (cell % 3) - 1, Math.floor(y / 16) + Math.floor(cell / 3) - 1];
    const [across, down] = [0, 100].map((seed) => dice(column & 15, row + seed));
    nearest = Math.min(nearest, Math.hypot(x / 32 - column - across, y / 16 - row - down));
  }
  return { color: COPPER, metal: 1, roughness: 0.22 + 0.15 * nearest, height: 3 * nearest ** 2, glow: 0 };
}

/** Each rune is a stave with two twigs. */
function runes(x: number, y: number): Texel {
  const [rune, across, down] = [Math.floor(x / 32), (x % 32) - 16, y - 243];
  const twigs = [0, 1].map((twig) => {
    const [from, side, slope] = [0, 2, 4].map((seed) => dice(rune, twig + seed));
    const along = clamp(across * Math.sign(side - 0.5), 0, 9);
    const rise = 9 * (twig - 0.5) + 4 * (from - 0.5) + (slope < 0.5 ? 0.7 : -0.7) * along;
    return Math.hypot(across - along * Math.sign(side - 0.5), down - rise);
  });
  const stroke = clamp(2 - Math.min(Math.hypot(across, Math.max(0, Math.abs(down) - 11)), ...twigs), 0, 1);
  return { color: [0.2, 0.21, 0.24], metal: 1, roughness: 0.45, height: -1.5 * stroke, glow: stroke };
}

/** Scales of enamel, held in gold wire. */
function enamelled(x: number, y: number): Texel {
  const toRow = (row: number): number => Math.hypot(64 * (wrap(x / 64 + row / 2) - 0.5), 1.33 * (y - 24 * row)) - 32;
  const above = Math.floor(y / 24);
  const row = toRow(above) < 0 ? above : above + 1;
  const height = wire(Math.min(Math.abs(toRow(above)), Math.abs(toRow(row))), 3.2);
  if (height > 0) return { color: GOLD, metal: 1, roughness: 0.25, height, glow: 0 };
  const depth = clamp(-toRow(row) / 22, 0, 1);
  const color: Vec3 = [0.04, lerp(0.5, 0.14, depth), lerp(0.6, 0.48, depth)];
  return { color, metal: 0, roughness: 0.1, height: 1.5 * Math.sqrt(depth), glow: 0 };
}

function texelAt(x: number, y: number): Texel {
  const band = Math.max(...[104, 156, 220, 266, 380].map((middle) => wire(y - middle, 5.5)));
  if (band > 0) return { color: GOLD, metal: 1, roughness: 0.2, height: band, glow: 0 };
  if (y < 156) return { color: GOLD, metal: 1, roughness: 0.3, height: 0.3 * wire((x % 64) - 32, 32), glow: 0 };
  if (y > 380) return hammered(x, y);
  return y > 220 && y < 266 ? runes(x, y) : enamelled(x, y);
}

async function urnMaterial(glb: Glb): Promise<Material> {
  const texels = Array.from({ length: PIXELS ** 2 }, (_, at) => texelAt(at % PIXELS, Math.floor(at / PIXELS)));
  const heightAt = (x: number, y: number): number =>
    texels[clamp(y, 0, PIXELS - 1) * PIXELS + (x & (PIXELS - 1))].height;
  async function paint(colorAt: (texel: Texel, x: number, y: number) => number[]): Promise<Texture> {
    const shares = texels.flatMap((texel, at) => colorAt(texel, at % PIXELS, Math.floor(at / PIXELS)));
    const raw = { width: PIXELS, height: PIXELS, channels: 3 } as const;
    const png = await sharp(
      Uint8ClampedArray.from(shares, (share) => 255 * share),
      { raw },
    )
      .png()
      .toBuffer();
    return glb.document.createTexture().setImage(png).setMimeType('image/png');
  }
  const normals = await paint((_, x, y) => {
    const normal = [heightAt(x - 1, y) - heightAt(x + 1, y), heightAt(x, y + 1) - heightAt(x, y - 1), 2.5];
    return normal.map((part) => 0.5 + (0.5 * part) / Math.hypot(...normal));
  });
  const packed = await paint(({ height, roughness, metal }, x, y) => {
    const around = heightAt(x - 3, y) + heightAt(x + 3, y) + heightAt(x, y - 3) + heightAt(x, y + 3);
    return [1 - clamp(0.15 * (around - 4 * height), 0, 0.7), roughness, metal];
  });
  const strength = glb.document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
  return glb
    .material()
    .setBaseColorTexture(await paint(({ color }) => color))
    .setNormalTexture(normals)
    .setMetallicRoughnessTexture(packed)
    .setOcclusionTexture(packed)
    .setEmissiveTexture(await paint(({ glow }) => [glow, glow, glow]))
    .setEmissiveFactor([1, 0.24, 0.02])
    .setExtension(strength.extensionName, strength.setEmissiveStrength(12));
}

/** Turns a curve, which runs from the top at 0 to the foot at 1, about the upright axis. */
function lathe(glb: Glb, curve: (share: number) => Point, rings: number, material: Material): Mesh {
  const sides = 48;
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  for (let ring = 0; ring <= rings; ring++) {
    const [[radius, height], before, after] = [0, -0.5, 0.5].map((step) => curve(clamp((ring + step) / rings, 0, 1)));
    const slope = Math.atan2(after[0] - before[0], before[1] - after[1]);
    for (let side = 0; side <= sides; side++) {
      const [east, south] = [Math.sin((TAU * side) / sides), Math.cos((TAU * side) / sides)];
      const at = positions.push(radius * east, height, radius * south) / 3 - 1;
      normals.push(Math.cos(slope) * east, Math.sin(slope), Math.cos(slope) * south);
      uvs.push((REPEATS * side) / sides, ring / rings);
      if (ring < rings && side < sides)
        indices.push(at, at + sides + 1, at + 1, at + 1, at + sides + 1, at + sides + 2);
    }
  }
  return glb.mesh(
    { POSITION: ['VEC3', positions], NORMAL: ['VEC3', normals], TEXCOORD_0: ['VEC2', uvs] },
    indices,
    material,
  );
}

/** A Catmull-Rom spline through the urn's points. */
function urnAt(share: number): Point {
  const along = share * (URN.length - 1);
  const t = wrap(along);
  const [a, b, c, d] = [-1, 0, 1, 2].map((step) => URN[clamp(Math.floor(along) + step, 0, URN.length - 1)]);
  const blend = (i: number): number =>
    b[i] +
    0.5 * t * (c[i] - a[i] + t * (2 * a[i] - 5 * b[i] + 4 * c[i] - d[i] + t * (3 * (b[i] - c[i]) + d[i] - a[i])));
  return [blend(0), blend(1)];
}

const ballAt = (share: number): Point => [0.3 * Math.sin(Math.PI * share), 0.3 + 0.3 * Math.cos(Math.PI * share)];

export async function showpiece(): Promise<Uint8Array> {
  const glb = new Glb();
  glb.node('urn').setMesh(lathe(glb, urnAt, 80, await urnMaterial(glb)));
  for (const [east, south, color, metal, roughness] of BALLS) {
    const material = glb
      .material([...color, 1])
      .setMetallicFactor(metal)
      .setRoughnessFactor(roughness);
    glb
      .node('ball')
      .setTranslation([east, 0, south])
      .setMesh(lathe(glb, ballAt, 24, material));
  }
  return glb.bytes();
}
