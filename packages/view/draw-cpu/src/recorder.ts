// Turns frames into drawings. It is all of the rasteriser that runs on the thread that describes frames.
import type { Batch, DrawCounts, Frame, Images, Mipmaps, Pass, Preset, TerrainDraw } from '@portalspace/frame';
import { type Mesh, type Range, TERRAIN_VERTEX_BYTES, type TerrainMesh, VERTEX_BYTES } from '@portalspace/space/scene';
import type { Change, Drawing, MeshData, Step } from './drawing.ts';
import { FIRST_TERRAIN_IMAGE, LAND, PAINTED_LAND, PAINTED_SQUARES, PIECE, RIGID, SKINNED, TILE } from './layout.ts';

export interface Recorder {
  readonly images: Images;
  /** Each drawing builds on the last, so a strip must be given all of them, in order. */
  record(frame: Frame, width: number, height: number): { drawing: Drawing; counts: DrawCounts };
}

/** A mesh is dropped when it has not been drawn for between one and two such stretches of frames. */
const SWEEP_FRAMES = 240;
const SKETCH_VERTEX_BYTES = 12;
const STYLES = { land: LAND, painted: PAINTED_LAND, tile: TILE };
const NO_SLIDE = [0, 0, 0, 0];

const dataOfModel = ({ vertices, indices, morphs, skinned, isPiece }: Mesh): MeshData => ({
  kind: skinned ? SKINNED : isPiece ? PIECE : RIGID,
  vertexBytes: VERTEX_BYTES,
  vertices,
  indices,
  morphs,
});

const dataOfTerrain = ({ vertices, indices, style }: TerrainMesh): MeshData => ({
  kind: style ? STYLES[style] : PAINTED_SQUARES,
  vertexBytes: TERRAIN_VERTEX_BYTES,
  vertices,
  indices,
});

const dataOfSketch = (vertices: Float32Array): MeshData => ({
  kind: RIGID,
  vertexBytes: SKETCH_VERTEX_BYTES,
  vertices,
  indices: new Uint16Array(),
});

/** An image may be in several tiers, and only its sharpest is passed on. */
function createImages({ imageTiers }: Preset, change: (image: number, mipmaps: Mipmaps | undefined) => void): Images {
  const tiers = imageTiers.map(() => new Map<number, Mipmaps>());
  const sharpestOf = (image: number): Mipmaps | undefined => tiers.findLast((tier) => tier.has(image))?.get(image);
  function edit(image: number, apply: () => unknown): void {
    const before = sharpestOf(image);
    apply();
    if (sharpestOf(image) !== before) change(image, sharpestOf(image));
  }
  return {
    capacities: imageTiers.map(({ layers }) => layers),
    put: (image, tier, mipmaps) => edit(image, () => tiers[tier].set(image, mipmaps)),
    remove: (image, tier) => edit(image, () => tiers[tier].delete(image)),
    putTerrain: (layer, mipmaps) => change(FIRST_TERRAIN_IMAGE + layer, mipmaps),
  };
}

/** Water is drawn over its bed, so it follows the terrain. */
function inOrder(passes: Pass[]): Pass[] {
  const water = passes.findIndex(({ kind }) => kind === 'water');
  return passes[water + 1]?.kind === 'terrain' ? passes.toSpliced(water, 2, passes[water + 1], passes[water]) : passes;
}

export function createRecorder(preset: Preset): Recorder {
  const images = new Map<number, Mipmaps | undefined>();
  const known = new Map<object, { id: number; frame: number }>();
  let changes: Change[] = [];
  let counts: DrawCounts;
  let [frames, lastId] = [0, 0];

  function idOf<Source extends object>(source: Source, dataOf: (source: Source) => MeshData): number {
    let entry = known.get(source);
    if (!entry) {
      known.set(source, (entry = { id: ++lastId, frame: frames }));
      changes.push({ mesh: entry.id, data: dataOf(source) });
    }
    entry.frame = frames;
    return entry.id;
  }

  function sweep(): void {
    const isDue = frames % SWEEP_FRAMES === 0;
    for (const [source, { id, frame }] of known) {
      // A tool may make new sketches for every frame.
      const isIdle = source instanceof Float32Array ? frame < frames : isDue && frame < frames - SWEEP_FRAMES;
      if (isIdle && known.delete(source)) changes.push({ mesh: id });
    }
  }

  function listBatches(batches: Batch[], rangeOf: (batch: Batch) => Range): number[] {
    const numbers: number[] = [];
    for (const batch of batches) {
      const { first, count } = rangeOf(batch);
      const { mesh, firstTexel, texelsEach, instances, isMorphed } = batch;
      numbers.push(idOf(mesh, dataOfModel), first, count, firstTexel, texelsEach, instances, isMorphed ? 1 : 0);
      counts.drawCalls++;
      counts.triangles += (count / 3) * instances;
    }
    return numbers;
  }

  function listChunks(chunks: TerrainDraw[]): number[] {
    const numbers: number[] = [];
    for (const { mesh, matrix, slide = NO_SLIDE, sheet } of chunks) {
      numbers.push(idOf(mesh, dataOfTerrain), matrix[12], matrix[13], matrix[14], ...slide, sheet ? 1 : 0);
      counts.drawCalls++;
      counts.triangles += mesh.indices.length / 3;
    }
    return numbers;
  }

  function stepsOf(pass: Pass): Step[] {
    const { kind, mask } = pass;
    switch (kind) {
      case 'shadows':
        return [{ kind, map: pass.map, matrix: pass.matrix, batches: listBatches(pass.casters, ({ solid }) => solid) }];
      case 'models': {
        const batches = listBatches(pass.batches, (batch) => batch[pass.surfaces]);
        return [{ kind, mask, baked: pass.baked, isBlended: pass.surfaces === 'blended', batches }];
      }
      case 'terrain':
        return [{ kind, mask, chunks: listChunks(pass.chunks) }];
      case 'water':
        return [{ kind, mask, chunks: listChunks(pass.sheets) }];
      case 'sky': {
        const whole = ({ mesh }: Batch): Range => ({ first: 0, count: mesh.indices.length });
        const objects = pass.objects.map(({ batch, state }) => ({ batches: listBatches([batch], whole), state }));
        return [{ kind, mask, objects }];
      }
      case 'sketch': {
        const { vertices, ...sketch } = pass;
        return [{ ...sketch, mesh: idOf(vertices, dataOfSketch) }];
      }
      case 'picture':
        return [];
      default:
        return [pass];
    }
  }

  return {
    images: createImages(preset, (image, mipmaps) => images.set(image, mipmaps)),
    record({ camera, seconds, lighting, lamps, shadowMatrices, ...frame }, width, height) {
      frames++;
      counts = { drawCalls: 0, triangles: 0 };
      changes = Array.from(images, ([image, mipmaps]) => ({ image, mipmaps }));
      images.clear();
      const steps = inOrder(frame.passes).flatMap(stepsOf);
      sweep();
      const instances = frame.instances.slice(0, frame.instanceFloats);
      const view = { camera, seconds, lighting, lamps, shadowMatrices, width, height, treeMeters: preset.propsMeters };
      return { counts, drawing: { ...view, instances, portalVertices: frame.portalVertices.slice(), changes, steps } };
    },
  };
}
