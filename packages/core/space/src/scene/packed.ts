import type { Vec3 } from '../math/shapes.ts';
import { isCyclic, type ModelVariant, shownNodes } from '../model-variants.ts';
import { JOINTS_PER_VERTEX, type ModelPiece, type PackedModel, rigOfPacked } from '../packed-model.ts';
import { MaterialFlag, WrapFlags } from './materials.ts';
import { mapsOf, type NumberMap } from './maps.ts';
import { createMeshBuilder, type Mesh, type MeshBuilder, type Range } from './mesh.ts';
import type { MeshedModel, ModelLevel } from './model.ts';
import { finishesOf, firstVerticesOf, morphsOf, reduceMesh } from './piece-streams.ts';

const DARK: Vec3 = [0, 0, 0];
/** How far a detail level may stray for each metre from the viewer: a pixel, in a picture 720 high. */
const ERROR_PER_METER = 0.0016;

const countOf = (ranges: Range[]): number => ranges.reduce((sum, { count }) => sum + count, 0);

/** The ranges of a mesh that has just these runs, with the solid ones first. */
function rangesOf(runs: Record<'solid' | 'blended', Range>[]): Record<'solid' | 'blended', Range> {
  const count = countOf(runs.map(({ solid }) => solid));
  return { solid: { first: 0, count }, blended: { first: count, count: countOf(runs.map(({ blended }) => blended)) } };
}

function addPiece(builder: MeshBuilder, piece: ModelPiece, numberImage: (piece: ModelPiece) => number): void {
  const { positions, normals, uvs, colors, joints, weights, indices, alpha, wraps, luminosity } = piece;
  const image = piece.image && numberImage(piece);
  const flags = WrapFlags[wraps[0]][0] | WrapFlags[wraps[1]][1] | (alpha === 'keep' ? MaterialFlag.blended : 0);
  const material = { image, color: DARK, opacity: 1, luminosity, diffuse: 1, flags };
  const added = Array.from({ length: positions.length / 3 }, (_, i) => {
    const [first, end] = [JOINTS_PER_VERTEX * i, JOINTS_PER_VERTEX * (i + 1)];
    material.color = [colors[4 * i] / 255, colors[4 * i + 1] / 255, colors[4 * i + 2] / 255];
    material.opacity = colors[4 * i + 3] / 255;
    return builder.addVertex(
      {
        position: [positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]],
        normal: [normals[3 * i], normals[3 * i + 1], normals[3 * i + 2]],
        uv: [uvs[2 * i], uvs[2 * i + 1]],
        joint: joints[first],
        light: DARK,
        skin: { joints: joints.subarray(first + 1, end), weights: weights.subarray(first + 1, end) },
      },
      material,
    );
  });
  for (let at = 0; at < indices.length; at += 3)
    builder.addPolygon([added[indices[at]], added[indices[at + 1]], added[indices[at + 2]]], material);
}

/** The triangles of one coarser detail, in a mesh of just the vertices that they use. */
function coarsen(whole: Mesh, pieces: ModelPiece[], detail: number): Required<Pick<ModelLevel, 'mesh' | 'runs'>> {
  const firstVertices = firstVerticesOf(pieces);
  const indices: number[] = [];
  const [solid, blended] = [false, true].map((isBlended) =>
    pieces.map((piece, i): Range => {
      const own = (piece.alpha === 'keep') === isBlended ? (piece.details?.[detail] ?? piece.indices) : [];
      for (const index of own) indices.push(firstVertices[i] + index);
      return { first: indices.length - own.length, count: own.length };
    }),
  );
  return {
    mesh: reduceMesh(whole, indices),
    runs: pieces.map(({ node }, i) => ({ node, solid: solid[i], blended: blended[i] })),
  };
}

/** `numberImage` is called for each piece that has an image. Without `numberMap`, the mesh gets no finishes. */
export function meshPackedModel(
  packed: PackedModel,
  numberImage: (piece: ModelPiece) => number,
  numberMap?: NumberMap,
): MeshedModel {
  const { pieces, nodes, center, radius, reach, detailErrors = [] } = packed;
  const builder = createMeshBuilder();
  for (const piece of pieces) {
    addPiece(builder, piece, numberImage);
    builder.endSection();
  }
  const { mesh: plain, sections } = builder.finish();
  const finishes = numberMap && finishesOf(pieces, numberImage, numberMap);
  const mesh: Mesh = { ...plain, skinned: true, finishes, morphs: morphsOf(pieces) };
  const joints = packed.joints.map((joint) => ({ ...joint, mode: 1 }));
  const images = [...new Set(sections.flatMap((section) => section.images))];
  const details = [
    { mesh, runs: sections.map(({ solid, blended }, i) => ({ solid, blended, node: pieces[i].node })) },
    ...detailErrors.map((_, detail) => coarsen(mesh, pieces, detail)),
  ];
  return {
    levels: details.map((detail, i) => ({
      ...detail,
      ...rangesOf(detail.runs),
      untilMeters: (detailErrors.at(i) ?? Infinity) / ERROR_PER_METER,
      joints,
      images,
    })),
    hasScaledLevels: true,
    rig: rigOfPacked(packed),
    center,
    radius,
    reach,
    images,
    maps: mapsOf(finishes),
    nodes,
  };
}

function withoutHidden(level: ModelLevel, shown: ArrayLike<unknown>): ModelLevel {
  const kept = level.runs?.filter(({ node }) => shown[node]);
  if (!kept || kept.length === level.runs?.length) return level;
  const ranges = [...kept.map(({ solid }) => solid), ...kept.map(({ blended }) => blended)];
  const indices = level.mesh.indices.slice(0, countOf(ranges));
  let at = 0;
  for (const { first, count } of ranges) {
    indices.set(level.mesh.indices.subarray(first, first + count), at);
    at += count;
  }
  return { ...level, ...rangesOf(kept), mesh: { ...level.mesh, indices }, runs: undefined };
}

/** The model without its hidden nodes, and with its motions playing the chosen clips. It shares all else. */
export function varyModel(model: MeshedModel, variant: ModelVariant): MeshedModel {
  const { nodes, rig } = model;
  if (!nodes) return model;
  const motions = { ...rig.motions };
  for (const [motion, clip] of Object.entries(variant.motions ?? {}))
    if (Object.hasOwn(rig.motions, clip))
      motions[motion] = rig.motions[clip]!.slice(0, isCyclic(motion) ? 1 : undefined);
  const shown = shownNodes(nodes, variant);
  return { ...model, rig: { ...rig, motions }, levels: model.levels.map((level) => withoutHidden(level, shown)) };
}
