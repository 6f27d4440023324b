import { type Camera, pictureToWorldOf, type TerrainDraw, type WaterPass } from '@portalspace/frame';
import { TERRAIN_VERTEX_LAYOUT } from '@portalspace/space/scene';
import type { VertexArrayObject } from 'regl';
import { type BufferCache, locationsOf } from './buffers.ts';
import { createDraws, type Draws, type PassKit, props } from './pass.ts';
import { programOf } from './shaders/common.ts';
import { RIPPLES, waterShaders } from './shaders/water.ts';

type SheetProps = { vao: VertexArrayObject; origin: number[]; count: number };

const NO_RIPPLE = [0, 0, 0];

export function createWaterPass(kit: PassKit, buffers: BufferCache): (camera: Camera, pass: WaterPass) => void {
  const { regl, preset } = kit;
  const [drawFar, drawNear, drawFromBelow] = [
    { NEAR: false, BELOW: false },
    { NEAR: true, BELOW: false },
    { NEAR: true, BELOW: true },
  ].map((switches): Draws<SheetProps> =>
    createDraws(kit, {
      ...programOf(kit, waterShaders, switches),
      ...props(regl, 'vao'),
      primitive: 'triangles',
      offset: 0,
      attributes: locationsOf(TERRAIN_VERTEX_LAYOUT),
      uniforms: props(regl, 'origin'),
    }),
  );
  const withNearWater = regl({
    uniforms: {
      ...props(regl, 'pictureToWorld', 'plane', 'height', 'strength', ...RIPPLES),
      reach: preset.water.meters,
    },
  });
  const propsOf = ({ mesh, matrix }: TerrainDraw): SheetProps => ({
    vao: buffers.of(mesh),
    origin: matrix.slice(12, 15),
    count: mesh.indices.length,
  });

  return (camera, { sheets, near }) => {
    if (!near) return drawFar(sheets.map(propsOf));
    const { height, strength, through, ripples } = near;
    const isNear = ({ meters }: TerrainDraw): boolean => height > 0 || meters < preset.water.meters;
    const rings = Object.fromEntries(RIPPLES.map((name, i) => [name, ripples[i] ?? NO_RIPPLE]));
    withNearWater({ pictureToWorld: pictureToWorldOf(camera), plane: through.plane, height, strength, ...rings }, () =>
      (height > 0 ? drawFromBelow : drawNear)(sheets.filter(isNear).map(propsOf)),
    );
    drawFar(sheets.filter((sheet) => !isNear(sheet)).map(propsOf));
  };
}
