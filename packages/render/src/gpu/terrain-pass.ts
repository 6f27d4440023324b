import type { TerrainDraw } from '../frame/frame.ts';
import { TERRAIN_VERTEX_LAYOUT } from '../mesh/terrain.ts';
import { type BufferCache, locationsOf, type MeshBuffers } from './buffers.ts';
import { createDraws, type Draws, type PassKit, props } from './pass.ts';
import { programOf } from './shaders/common.ts';
import { terrainShaders } from './shaders/terrain.ts';

type TerrainProps = MeshBuffers & { matrix: number[]; count: number };

export function createTerrainPass(kit: PassKit, buffers: BufferCache): (draws: TerrainDraw[]) => void {
  const createVariant = (DETAILED: boolean, WET: boolean): Draws<TerrainProps> =>
    createDraws(kit, {
      ...programOf(kit, terrainShaders, { DETAILED, WET, LIVE_SHADOWS: true }),
      ...props(kit.regl, 'vao', 'elements'),
      primitive: 'triangles',
      offset: 0,
      attributes: locationsOf(TERRAIN_VERTEX_LAYOUT),
      uniforms: props(kit.regl, 'matrix'),
      cull: { enable: true },
    });
  // Dry ground has shaders of its own because software rendering pays for a branch that is not taken.
  const variants = [true, false].flatMap((detailed) =>
    (kit.flat ? [false] : [false, true]).map((wet) => ({ detailed, wet, draw: createVariant(detailed, wet) })),
  );

  return (draws) => {
    for (const { detailed, wet, draw } of variants) {
      const chosen = draws.filter((it) => it.detailed === detailed && (it.mesh.hasWater && !kit.flat) === wet);
      draw(
        chosen.map(({ mesh, matrix }) => {
          const { vao, elements } = buffers.of(mesh);
          return { vao, elements, matrix, count: mesh.indices.length };
        }),
      );
    }
  };
}
