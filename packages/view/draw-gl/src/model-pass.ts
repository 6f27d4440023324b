import type { Batch, ModelsPass } from '@portalspace/frame';
import { type Range, VERTEX_LAYOUT } from '@portalspace/space/scene';
import type { VertexArrayObject } from 'regl';
import { type BufferCache, locationsOf } from './buffers.ts';
import { createDraws, type Draws, type PassKit, PREMULTIPLIED_BLEND, props } from './pass.ts';
import { programOf } from './shaders/common.ts';
import { modelShaders } from './shaders/model.ts';

/** The switches of each kind of mesh's shader. */
const VARIANTS = { rigid: {}, skinned: { PAINTED: true, SKINNED: true }, piece: { PAINTED: true, PIECE: true } };

export interface BatchProps extends Pick<Batch, 'firstTexel' | 'texelsEach' | 'instances'> {
  vao: VertexArrayObject;
  offset: number;
  count: number;
  variant: keyof typeof VARIANTS;
}

export function propsOf(buffers: BufferCache, batch: Batch, { first, count }: Range): BatchProps {
  const { firstTexel, texelsEach, instances } = batch;
  return {
    vao: buffers.of(batch.mesh),
    firstTexel,
    texelsEach,
    instances,
    offset: first,
    count,
    variant: batch.mesh.skinned ? 'skinned' : batch.mesh.isPiece ? 'piece' : 'rigid',
  };
}

/** A pipeline that draws batches. `uniforms` names further props. */
export function createBatchDraws<Extra = object>(
  kit: PassKit,
  pipeline: object,
  uniforms: string[] = [],
): Draws<BatchProps & Extra> {
  return createDraws(kit, {
    ...props(kit.regl, 'vao', 'offset', 'instances'),
    primitive: 'triangles',
    attributes: locationsOf(VERTEX_LAYOUT),
    uniforms: props(kit.regl, 'firstTexel', 'texelsEach', ...uniforms),
    ...pipeline,
  });
}

/** As `createBatchDraws`, in the order given. The shaders for skinned meshes and pieces are compiled only if one turns up. */
export function createModelDraws(
  kit: PassKit,
  shaders: { vert: string; frag: string },
  defines: Record<string, boolean>,
  pipeline: object,
): Draws<BatchProps> {
  const create = (more: Record<string, boolean>): Draws<BatchProps> =>
    createBatchDraws(kit, { ...programOf(kit, shaders, { ...defines, ...more }), ...pipeline });
  const draws: Partial<Record<BatchProps['variant'], Draws<BatchProps>>> = { rigid: create(VARIANTS.rigid) };
  return (items) => {
    let start = 0;
    items.forEach(({ variant }, i) => {
      if (items[i + 1]?.variant === variant) return;
      (draws[variant] ??= create(VARIANTS[variant]))(items.slice(start, i + 1));
      start = i + 1;
    });
  };
}

export function createModelPass(kit: PassKit, buffers: BufferCache): (pass: ModelsPass) => void {
  const cull = { enable: true };
  // Glass often lies in the plane of its frame.
  const depth = { mask: false, func: 'lequal' };
  const [lit, prelit] = [false, true].map((BAKED) => ({
    solid: createModelDraws(kit, modelShaders, { BAKED }, { cull }),
    blended: createModelDraws(kit, modelShaders, { BAKED }, { cull, depth, blend: PREMULTIPLIED_BLEND }),
  }));
  return ({ baked, surfaces, batches }) =>
    (baked ? prelit : lit)[surfaces](batches.map((batch) => propsOf(buffers, batch, batch[surfaces])));
}
