import type { TerrainDraw } from '@portalspace/frame';
import { TERRAIN_VERTEX_LAYOUT } from '@portalspace/space/scene';
import type { VertexArrayObject } from 'regl';
import { type BufferCache, locationsOf } from './buffers.ts';
import { createDraws, type Draws, type PassKit, props } from './pass.ts';
import { programOf } from './shaders/common.ts';
import { terrainShaders } from './shaders/terrain.ts';

type TerrainProps = { vao: VertexArrayObject; matrix: number[]; count: number };

export function createTerrainPass(kit: PassKit, buffers: BufferCache): (draws: TerrainDraw[]) => void {
  // WebGL takes a typed array much faster than a plain one.
  const floats = new Float32Array(16);
  const createVariant = (DETAILED: boolean, WET: boolean): Draws<TerrainProps> =>
    createDraws(kit, {
      ...programOf(kit, terrainShaders, { DETAILED, WET }),
      ...props(kit.regl, 'vao'),
      primitive: 'triangles',
      offset: 0,
      attributes: locationsOf(TERRAIN_VERTEX_LAYOUT),
      uniforms: { matrix: (_: unknown, { matrix }: TerrainProps) => (floats.set(matrix), floats) },
      cull: { enable: true },
    });
  // Dry ground has shaders of its own because software rendering pays for a branch that is not taken.
  const variants = [true, false].flatMap((detailed) =>
    (kit.flat ? [false] : [false, true]).map((wet) => ({ detailed, wet, draw: createVariant(detailed, wet) })),
  );

  return (draws) => {
    for (const { detailed, wet, draw } of variants) {
      const chosen = draws.filter((it) => it.detailed === detailed && (it.mesh.hasWater && !kit.flat) === wet);
      draw(chosen.map(({ mesh, matrix }) => ({ vao: buffers.of(mesh), matrix, count: mesh.indices.length })));
    }
  };
}
