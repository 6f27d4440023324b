import type { TerrainDraw } from '@portalspace/frame';
import { TERRAIN_VERTEX_LAYOUT } from '@portalspace/space/scene';
import type { VertexArrayObject } from 'regl';
import { type BufferCache, locationsOf } from './buffers.ts';
import { createDraws, type Draws, type PassKit, props } from './pass.ts';
import { programOf } from './shaders/common.ts';
import { landShaders } from './shaders/land.ts';
import { terrainShaders } from './shaders/terrain.ts';

type TerrainProps = { vao: VertexArrayObject; matrix: number[]; count: number };
type Style = TerrainDraw['mesh']['style'];
type Variant = { style: Style; detailed: boolean; wet: boolean; draw: Draws<TerrainProps> };

export function createTerrainPass(kit: PassKit, buffers: BufferCache): (draws: TerrainDraw[]) => void {
  // WebGL takes a typed array much faster than a plain one.
  const floats = new Float32Array(16);
  const createVariant = (style: Style, DETAILED: boolean, WET: boolean): Draws<TerrainProps> =>
    createDraws(kit, {
      ...programOf(kit, style ? landShaders : terrainShaders, { DETAILED, WET, PAINTED: style === 'painted' }),
      ...props(kit.regl, 'vao'),
      primitive: 'triangles',
      offset: 0,
      attributes: locationsOf(TERRAIN_VERTEX_LAYOUT),
      uniforms: { matrix: (_: unknown, { matrix }: TerrainProps) => (floats.set(matrix), floats) },
      cull: { enable: true },
    });
  // Dry ground has shaders of its own because software rendering pays for a branch that is not taken.
  const createVariants = (style: Style): Variant[] =>
    [true, false].flatMap((detailed) =>
      (kit.flat ? [false] : [false, true]).map((wet) => ({
        style,
        detailed,
        wet,
        draw: createVariant(style, detailed, wet),
      })),
    );
  /** A style's shaders are compiled when a world first has it. */
  const variants = new Map<Style, Variant[]>();

  return (draws) => {
    for (const { mesh } of draws) if (!variants.has(mesh.style)) variants.set(mesh.style, createVariants(mesh.style));
    for (const { style, detailed, wet, draw } of [...variants.values()].flat()) {
      const chosen = draws.filter(
        (it) => it.mesh.style === style && it.detailed === detailed && (it.mesh.hasWater && !kit.flat) === wet,
      );
      draw(chosen.map(({ mesh, matrix }) => ({ vao: buffers.of(mesh), matrix, count: mesh.indices.length })));
    }
  };
}
