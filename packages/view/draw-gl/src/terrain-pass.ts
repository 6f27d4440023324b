import type { TerrainDraw, TerrainPass } from '@portalspace/frame';
import { TERRAIN_VERTEX_LAYOUT } from '@portalspace/space/scene';
import type { VertexArrayObject } from 'regl';
import { type BufferCache, locationsOf } from './buffers.ts';
import { createDraws, type Draws, type PassKit, props } from './pass.ts';
import { programOf } from './shaders/common.ts';
import { landShaders } from './shaders/land.ts';
import { terrainShaders } from './shaders/terrain.ts';
import { tileShaders } from './shaders/tile.ts';

type TerrainProps = Pick<TerrainDraw, 'matrix' | 'slide'> & {
  vao: VertexArrayObject;
  count: number;
  waterHeight: number | undefined;
};
type Style = TerrainDraw['mesh']['style'];
/** Each has shaders of its own because software rendering pays for a branch that is not taken. */
type Wetness = 'dry' | 'painted' | 'sunken';
type Variant = { style: Style; detailed: boolean; wetness: Wetness; draw: Draws<TerrainProps> };

const SHADERS = { land: landShaders, painted: landShaders, tile: tileShaders };

export function createTerrainPass(kit: PassKit, buffers: BufferCache): (pass: TerrainPass) => void {
  // WebGL takes a typed array much faster than a plain one.
  const floats = new Float32Array(16);
  const createVariant = (style: Style, detailed: boolean, wetness: Wetness): Draws<TerrainProps> =>
    createDraws(kit, {
      ...programOf(kit, style ? SHADERS[style] : terrainShaders, {
        DETAILED: detailed,
        WET: wetness === 'painted',
        SUNKEN: wetness === 'sunken',
        PAINTED: style === 'painted',
      }),
      ...props(kit.regl, 'vao'),
      primitive: 'triangles',
      offset: 0,
      attributes: locationsOf(TERRAIN_VERTEX_LAYOUT),
      uniforms: {
        matrix: (_: unknown, { matrix }: TerrainProps) => (floats.set(matrix), floats),
        ...props(kit.regl, 'waterHeight', 'slide'),
        treeMeters: kit.preset.propsMeters,
      },
      cull: { enable: true },
    });
  /** A pair, for near and far, is compiled when a world first has its style and wetness. */
  const variants: Variant[] = [];

  return ({ chunks, waterHeight }) => {
    function wetnessOf({ hasWater }: TerrainDraw['mesh']): Wetness {
      if (waterHeight !== undefined) return 'sunken';
      return hasWater && !kit.flat ? 'painted' : 'dry';
    }
    for (const { mesh } of chunks) {
      const [style, wetness] = [mesh.style, wetnessOf(mesh)];
      if (variants.some((it) => it.style === style && it.wetness === wetness)) continue;
      for (const detailed of [true, false])
        variants.push({ style, detailed, wetness, draw: createVariant(style, detailed, wetness) });
    }
    for (const { style, detailed, wetness, draw } of variants) {
      const chosen = chunks.filter(
        (it) => it.mesh.style === style && it.detailed === detailed && wetnessOf(it.mesh) === wetness,
      );
      draw(
        chosen.map(({ mesh, matrix, slide }) => ({
          vao: buffers.of(mesh),
          matrix,
          slide,
          count: mesh.indices.length,
          waterHeight,
        })),
      );
    }
  };
}
