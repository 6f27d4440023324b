// Puts a skinned piece on a body's skeleton.
import { composePose, poseParts, withAncestors } from '@portalspace/animation';
import {
  combineRotations,
  HUMAN_BONES,
  inverseRotation,
  MATRIX_FLOATS,
  multiplyMatrices,
  POSE_FLOATS,
  type Rig,
  scaleOf,
} from '@portalspace/space';
import type { MeshedModel } from '@portalspace/space/scene';
import { atRest } from './sockets.ts';

/** By the piece's part: the body's part that moves it, and its pose in that part's space. */
type Matches = Map<number, { part: number; pose: number[] }>;

const IN_PLACE = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];

function matchByName({ nodes = [] }: MeshedModel, body: MeshedModel): Matches {
  const parts = new Map(body.nodes?.map(({ name }, part) => [name, part]));
  // A node that has no name goes by its index, which means nothing in another file.
  const isShared = (name: string, own: number): boolean => parts.has(name) && name !== String(own);
  return new Map(
    nodes.flatMap(({ name }, own) => (isShared(name, own) ? [[own, { part: parts.get(name)!, pose: IN_PLACE }]] : [])),
  );
}

const sizeOf = (rig: Rig, part: number): number =>
  scaleOf(poseParts(rig, atRest(rig), withAncestors(rig, [part])), part * MATRIX_FLOATS);

/** For another skeleton. Each bone's share of the piece is turned to lie along the body's, and scaled as the hips are. */
function matchByBone({ rig }: MeshedModel, { rig: other }: MeshedModel): Matches {
  const [from, to] = [rig.humanoid, other.humanoid];
  const matches: Matches = new Map();
  for (const bone of from && to ? HUMAN_BONES : []) {
    const [own, part] = [from!.bones[bone], to!.bones[bone]];
    if (own === undefined || part === undefined) continue;
    const { x, y, z, w } = combineRotations(inverseRotation(to!.tPose[bone]!), from!.tPose[bone]!);
    const scale = ((to!.hipMeters / from!.hipMeters) * sizeOf(rig, own)) / sizeOf(other, part);
    matches.set(own, { part, pose: [0, 0, 0, x, y, z, w, scale, scale, scale] });
  }
  return matches;
}

/** A bone that the body lacks, such as one of a cape's, stays at rest on the nearest that it has. */
function rebind(piece: MeshedModel, body: MeshedModel, matches: Matches): MeshedModel | undefined {
  const { rig } = piece;
  const skeleton = { rest: rig.rest, parents: rig.parents?.map((parent, own) => (matches.has(own) ? -1 : parent)) };
  const anchorOf = (own: number): number | undefined => matches.get(withAncestors(skeleton, [own])[0])?.part;
  const used = piece.levels.flatMap(({ joints }) => joints.map(({ part }) => part));
  if (!used.some((own) => anchorOf(own) !== undefined)) return undefined;
  const pose = Float64Array.from(rig.rest);
  for (const [own, match] of matches) pose.set(match.pose, own * POSE_FLOATS);
  const matrices = new Float32Array((pose.length / POSE_FLOATS) * MATRIX_FLOATS);
  composePose(matrices, skeleton, pose, withAncestors(skeleton, used));
  const levels = piece.levels.map((level) => ({
    ...level,
    joints: level.joints.map(({ part: own, mode, bind }) => {
      const within = matrices.slice(own * MATRIX_FLOATS, (own + 1) * MATRIX_FLOATS);
      if (bind) multiplyMatrices(within, 0, matrices, own * MATRIX_FLOATS, bind);
      return { part: anchorOf(own) ?? body.rig.humanoid?.bones.hips ?? 0, mode, bind: within };
    }),
  }));
  const { center, radius, reach } = body;
  return { levels, rig: body.rig, center, radius, reach, images: piece.images, maps: piece.maps };
}

/** The piece as a model with the body's rig, so that the body's playback poses it. Nothing if they share no bones. */
export function fitGarment(piece: MeshedModel, body: MeshedModel): MeshedModel | undefined {
  const [byName, byBone] = [matchByName(piece, body), matchByBone(piece, body)];
  const isSameSkeleton = [...byBone.keys()].every((own) => byName.has(own));
  return rebind(piece, body, isSameSkeleton ? byName : byBone);
}
