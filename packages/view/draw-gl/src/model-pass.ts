import type { Batch, ModelsPass } from '@portalspace/frame';
import { type Mesh, type Range, VERTEX_LAYOUT } from '@portalspace/space/scene';
import type { VertexArrayObject } from 'regl';
import { type BufferCache, locationsOf } from './buffers.ts';
import { traitsOf } from './mesh-data.ts';
import { createDraws, type Draws, type PassKit, PREMULTIPLIED_BLEND, props } from './pass.ts';
import { programOf } from './shaders/common.ts';
import { modelShaders } from './shaders/model.ts';

/** The switches that a mesh may turn on in its shader. Each is a bit of its variant. */
const SWITCHES = ['PAINTED', 'SKINNED', 'PIECE', 'MORPHED', 'FINISHED', 'PHYSICAL', 'TOON', 'MAPPED'] as const;
const Bit = Object.fromEntries(SWITCHES.map((name, i) => [name, 1 << i])) as Record<(typeof SWITCHES)[number], number>;
const ATTRIBUTES = locationsOf({ ...VERTEX_LAYOUT, finish: {} });
/** Further away, an outline is thinner than a pixel. */
const OUTLINE_METERS = 25;

interface Shaders {
  vert: string;
  frag: string;
}

export interface BatchProps extends Pick<Batch, 'firstTexel' | 'texelsEach' | 'instances'> {
  vao: VertexArrayObject;
  offset: number;
  count: number;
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
    attributes: ATTRIBUTES,
    uniforms: props(kit.regl, 'firstTexel', 'texelsEach', ...uniforms),
    ...pipeline,
  });
}

function variantOf({ skinned, isPiece, morphs, finishes }: Mesh, withFinishes: boolean): number {
  if (!skinned && !isPiece) return 0;
  const shape = Bit.PAINTED | (skinned ? Bit.SKINNED : Bit.PIECE) | (morphs ? Bit.MORPHED : 0);
  if (!finishes || !withFinishes) return shape;
  const { hasPhysical, hasToon, hasMaps } = traitsOf(finishes);
  return (
    shape | Bit.FINISHED | (hasPhysical ? Bit.PHYSICAL : 0) | (hasToon ? Bit.TOON : 0) | (hasMaps ? Bit.MAPPED : 0)
  );
}

/**
 * Draws one kind of the batches' surfaces, in the order given. Each variant of the shaders is compiled when a mesh first
 * needs it. `finished` names the shaders for meshes that have finishes, which are otherwise ignored.
 */
export function createModelDraws(
  kit: PassKit,
  buffers: BufferCache,
  shaders: { plain: Shaders; finished?: 'finishShaders' | 'outlineShaders'; defines?: Record<string, boolean> },
  pipeline: object,
): (batches: Batch[], surfaces: ModelsPass['surfaces']) => void {
  const { plain, finished, defines } = shaders;
  const draws = new Map<number, Draws<BatchProps & { morphsAt?: number; weightsAt?: number }>>();

  function drawsOf(variant: number): NonNullable<ReturnType<typeof draws.get>> {
    if (!draws.has(variant)) {
      const switches = Object.fromEntries(SWITCHES.filter((name) => variant & Bit[name]).map((name) => [name, true]));
      const program = programOf(kit, variant & Bit.FINISHED ? kit.finishing![finished!] : plain, {
        ...defines,
        ...switches,
      });
      const uniforms = variant & Bit.MORPHED ? ['morphsAt', 'weightsAt'] : [];
      draws.set(variant, createBatchDraws(kit, { ...program, ...pipeline }, uniforms));
    }
    return draws.get(variant)!;
  }

  function drawWithData(variant: number, batch: Batch, range: Range): void {
    const { bind, morphsAt } = buffers.dataOf(batch.mesh)!;
    const weightsAt = batch.isMorphed ? batch.texelsEach - Math.ceil((batch.mesh.morphs?.targets ?? 0) / 4) : 0;
    bind();
    drawsOf(variant)([{ ...propsOf(buffers, batch, range), morphsAt, weightsAt }]);
  }

  return (batches, surfaces) => {
    const withFinishes = finished !== undefined && kit.finishing !== undefined;
    let run: BatchProps[] = [];
    batches.forEach((batch, i) => {
      const variant = variantOf(batch.mesh, withFinishes);
      if (variant & (Bit.FINISHED | Bit.MORPHED)) return drawWithData(variant, batch, batch[surfaces]);
      run.push(propsOf(buffers, batch, batch[surfaces]));
      if (i + 1 < batches.length && variantOf(batches[i + 1].mesh, withFinishes) === variant) return;
      drawsOf(variant)(run);
      run = [];
    });
  };
}

const isOutlined = ({ mesh: { finishes }, nearestMeters }: Batch): boolean =>
  finishes !== undefined && nearestMeters < OUTLINE_METERS && traitsOf(finishes).hasOutline;

export function createModelPass(kit: PassKit, buffers: BufferCache): (pass: ModelsPass) => void {
  const cull = { enable: true };
  // Glass often lies in the plane of its frame.
  const depth = { mask: false, func: 'lequal' };
  const [lit, prelit] = [false, true].map((BAKED) => {
    const shaders = { plain: modelShaders, finished: 'finishShaders', defines: { BAKED } } as const;
    return {
      solid: createModelDraws(kit, buffers, shaders, { cull }),
      blended: createModelDraws(kit, buffers, shaders, { cull, depth, blend: PREMULTIPLIED_BLEND }),
    };
  });
  const hulls = { plain: modelShaders, finished: 'outlineShaders' } as const;
  const drawOutlines = createModelDraws(kit, buffers, hulls, { cull: { enable: true, face: 'front' } });
  return ({ baked, surfaces, batches }) => {
    (baked ? prelit : lit)[surfaces](batches, surfaces);
    if (surfaces === 'solid' && kit.finishing) drawOutlines(batches.filter(isOutlined), surfaces);
  };
}
