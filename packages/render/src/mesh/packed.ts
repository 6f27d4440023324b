import type { Vec3 } from '@portalspace/dat';
import { JOINTS_PER_VERTEX, type ModelPiece, type PackedModel } from '@portalspace/world';
import { MaterialFlag, type MeshSource } from './materials.ts';
import { createMeshBuilder, type MeshBuilder } from './mesh.ts';
import type { MeshedModel } from './model.ts';

const DARK: Vec3 = [0, 0, 0];

function addPiece(builder: MeshBuilder, piece: ModelPiece, source: Pick<MeshSource, 'numberImage'>): void {
  const { positions, normals, uvs, colors, joints, weights, indices, alpha, repeats, luminosity } = piece;
  const image =
    piece.image && source.numberImage({ textureId: piece.image, paletteId: 0, clipMap: false, alpha, repeats });
  const flags = (repeats ? 0 : MaterialFlag.clamps) | (alpha === 'keep' ? MaterialFlag.blended : 0);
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

/** Puts a plugin's model into the form that models from records have. */
export function meshPackedModel(source: Pick<MeshSource, 'numberImage'>, packed: PackedModel): MeshedModel {
  const { pieces, rest, clips, center, radius, reach } = packed;
  const builder = createMeshBuilder();
  for (const piece of pieces) addPiece(builder, piece, source);
  builder.endSection();
  const { mesh, sections } = builder.finish();
  const joints = packed.joints.map((joint) => ({ ...joint, mode: 1 }));
  const motions = Object.fromEntries(packed.motions.map((motion) => [motion.name, motion.clips.map((i) => clips[i])]));
  return {
    levels: [{ untilMeters: Infinity, mesh: { ...mesh, skinned: true }, joints, ...sections[0] }],
    rig: { rest, motions },
    center,
    radius,
    reach,
    images: sections[0].images,
  };
}
