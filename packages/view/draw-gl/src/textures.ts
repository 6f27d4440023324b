import { type Images, INSTANCE_FLOATS_MAX, makeNoise, type Mipmaps, type Preset } from '@portalspace/frame';
import { type BoundTexture, createBoundTexture, Unit } from './context.ts';

export interface Textures extends Images {
  putInstances(floats: Float32Array, length: number): void;
  destroy(): void;
}

export const INSTANCE_TEXELS_WIDE = 1024;
/** An image's number is its place in a square table, which gives its tier and layer. */
const TABLE_SIDE = 256;
const NOISE_PIXELS = 128;

export function createTextures(gl: WebGL2RenderingContext, preset: Preset, terrainLayers: number): Textures {
  const all: BoundTexture[] = [];
  const anisotropic = gl.getExtension('EXT_texture_filter_anisotropic');

  function create(unit: number, target: number, filter: number): BoundTexture {
    const texture = createBoundTexture(gl, unit, target, [[gl.TEXTURE_MIN_FILTER, filter]]);
    if (filter === gl.NEAREST) gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, filter);
    else if (anisotropic) {
      const most = gl.getParameter(anisotropic.MAX_TEXTURE_MAX_ANISOTROPY_EXT) as number;
      gl.texParameterf(target, anisotropic.TEXTURE_MAX_ANISOTROPY_EXT, Math.min(most, preset.anisotropy));
    }
    all.push(texture);
    return texture;
  }

  function createArray(unit: number, pixels: number, layers: number): (layer: number, mipmaps: Mipmaps) => void {
    const { select } = create(unit, gl.TEXTURE_2D_ARRAY, gl.LINEAR_MIPMAP_LINEAR);
    const side = layers > 0 ? pixels : 1;
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, Math.log2(side) + 1, gl.RGBA8, side, side, Math.max(1, layers));
    return (layer, mipmaps) => {
      select();
      mipmaps.forEach((rgba, level) => {
        const size = side >> level;
        gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, level, 0, 0, layer, size, size, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
      });
    };
  }

  const instances = create(Unit.instances, gl.TEXTURE_2D, gl.NEAREST);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, INSTANCE_TEXELS_WIDE, INSTANCE_FLOATS_MAX / 4 / INSTANCE_TEXELS_WIDE);
  const table = create(Unit.imageTable, gl.TEXTURE_2D, gl.NEAREST);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RG32F, TABLE_SIDE, TABLE_SIDE);
  create(Unit.noise, gl.TEXTURE_2D, gl.LINEAR_MIPMAP_LINEAR);
  gl.texImage2D(
    gl.TEXTURE_2D,
    0,
    gl.RGBA8,
    NOISE_PIXELS,
    NOISE_PIXELS,
    0,
    gl.RGBA,
    gl.UNSIGNED_BYTE,
    makeNoise(NOISE_PIXELS),
  );
  gl.generateMipmap(gl.TEXTURE_2D);

  const layersMax = gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS) as number;
  const capacities = preset.imageTiers.map(({ layers }) => Math.min(layers, layersMax));
  const tiers = preset.imageTiers.map(({ pixels }, tier) => ({
    upload: createArray(Unit.imageTiers + tier, pixels, capacities[tier]),
    free: Array.from({ length: capacities[tier] }, (_, layer) => layer),
    layerOf: new Map<number, number>(),
  }));

  /** The table holds one more than the tier, so that 0 is "no image". */
  function point(image: number): void {
    const tier = tiers.findLastIndex(({ layerOf }) => layerOf.has(image));
    const entry = Float32Array.of(tier + 1, tiers[tier]?.layerOf.get(image) ?? 0);
    table.select();
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      image % TABLE_SIDE,
      Math.floor(image / TABLE_SIDE),
      1,
      1,
      gl.RG,
      gl.FLOAT,
      entry,
    );
  }

  return {
    capacities,
    put(image, tier, mipmaps) {
      const { upload, free, layerOf } = tiers[tier];
      const layer = layerOf.get(image) ?? free.pop();
      if (layer === undefined) throw new RangeError(`Image tier ${tier} is full.`);
      upload(layer, mipmaps);
      layerOf.set(image, layer);
      point(image);
    },
    remove(image, tier) {
      const { free, layerOf } = tiers[tier];
      const layer = layerOf.get(image);
      if (layer === undefined) return;
      free.push(layer);
      layerOf.delete(image);
      point(image);
    },
    putTerrain: createArray(Unit.terrain, preset.terrainPixels, terrainLayers),
    putInstances(floats, length) {
      const rows = Math.ceil(length / 4 / INSTANCE_TEXELS_WIDE);
      instances.select();
      if (rows > 0) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, INSTANCE_TEXELS_WIDE, rows, gl.RGBA, gl.FLOAT, floats, 0);
    },
    destroy: () => all.forEach(({ handle }) => gl.deleteTexture(handle)),
  };
}
