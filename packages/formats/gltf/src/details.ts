// Coarser forms of a model, which use fewer of the same vertices.
import { JOINTS_PER_VERTEX, mixBits, type ModelPiece, type PackedModel } from '@portalspace/space';
import type { mat4 } from 'gl-matrix';
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { posedPositions } from './extent.ts';

/** How far each may stray, as shares of the model's radius. */
const ERROR_SHARES = [0.008, 0.02, 0.05, 0.125];
/** A detail is worth a draw call if it has at most this share of the triangles of the one before. */
const SHARE_MAX = 0.7;
const TRIANGLES_MIN = 200;
/** Of a normal, a colour, a place in the texture, and the joints that a vertex follows. */
const WEIGHTS = [0.05, 0.05, 0.05, 0.2, 0.2, 0.2, 0.2, 0.2, 0.05, 0.05, 0.05];

function attributesOf({ normals, colors, uvs, joints, weights }: ModelPiece): Float32Array {
  const attributes = new Float32Array((WEIGHTS.length * normals.length) / 3);
  for (let vertex = 0, to = 0; to < attributes.length; vertex++, to += 3) {
    for (let i = 0; i < 3; i++) attributes[to++] = normals[3 * vertex + i];
    for (let i = 0; i < 3; i++) attributes[to++] = colors[4 * vertex + i] / 255;
    for (let i = 0; i < 2; i++) attributes[to++] = uvs[2 * vertex + i];
    // Each joint counts as a colour of its own, so that a straight limb keeps the vertices at which it bends.
    for (let slot = JOINTS_PER_VERTEX * vertex; slot < JOINTS_PER_VERTEX * (vertex + 1); slot++)
      for (let i = 0; i < 3; i++)
        attributes[to + i] += (((mixBits(joints[slot] + 1) >>> (8 * i)) & 255) * weights[slot]) / 255 ** 2;
  }
  return attributes;
}

const countTriangles = (lists: Uint32Array[]): number => lists.reduce((sum, { length }) => sum + length / 3, 0);

/** Gives each piece its `details`. `resting` has the matrix of each joint. */
export async function addDetails(
  pieces: ModelPiece[],
  resting: mat4[],
  radius: number,
): Promise<Pick<PackedModel, 'detailErrors'>> {
  let before = countTriangles(pieces.map(({ indices }) => indices));
  if (before < TRIANGLES_MIN) return {};
  await MeshoptSimplifier.ready;
  const inputs = pieces.map((piece) => ({ points: posedPositions(piece, resting), attributes: attributesOf(piece) }));
  const detailErrors: number[] = [];
  for (const errorMeters of ERROR_SHARES.map((share) => share * radius)) {
    if (before < TRIANGLES_MIN) break;
    const lists = inputs.map(
      ({ points, attributes }, i) =>
        MeshoptSimplifier.simplifyWithAttributes(
          pieces[i].indices,
          points,
          3,
          attributes,
          WEIGHTS.length,
          WEIGHTS,
          null,
          0,
          errorMeters,
          ['ErrorAbsolute', 'Permissive', 'Prune'],
        )[0],
    );
    const triangles = countTriangles(lists);
    if (triangles === 0 || triangles > SHARE_MAX * before) continue;
    before = triangles;
    detailErrors.push(errorMeters);
    pieces.forEach((piece, i) => (piece.details = [...(piece.details ?? []), lists[i]]));
  }
  return { detailErrors };
}
