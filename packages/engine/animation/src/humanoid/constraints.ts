// `VRMC_node_constraint`, which turns sleeves and twist bones as the limbs move.
import {
  type Constraint,
  framesOfPose,
  inverseRotation,
  normalize,
  normalizeRotation,
  POSE_FLOATS,
  type Quat,
  type Rig,
  rotate,
  rotationAt,
  rotationBetween,
  subtract,
} from '@portalspace/space';
import { mixRotations, type Pose, product, setRotation, turnFrom } from './poses.ts';

/** Its local rotation at a weight of 1. */
function wantedBy({ kind, part, source, axis }: Constraint, rig: Rig, pose: Pose, atRest: Quat): Quat {
  if (kind === 'aim') {
    const frameOf = framesOfPose(rig, pose);
    const parent = frameOf(rig.parents![part]).rotation;
    const towards = normalize(subtract(frameOf(source).origin, frameOf(part).origin));
    return product(rotationBetween(rotate(atRest, axis), rotate(inverseRotation(parent), towards)), atRest);
  }
  const sourceAtRest = rotationAt(rig.rest, source * POSE_FLOATS);
  const turned = turnFrom(sourceAtRest, rotationAt(pose, source * POSE_FLOATS));
  if (kind === 'rotation') return product(atRest, turned);
  const across = turnFrom(atRest, sourceAtRest);
  const here = normalizeRotation(product(across, turned, inverseRotation(across)));
  return product(atRest, turnFrom(rotationBetween(axis, rotate(here, axis)), here));
}

export function applyConstraints(rig: Rig, pose: Pose): void {
  for (const constraint of rig.constraints ?? []) {
    const atRest = rotationAt(rig.rest, constraint.part * POSE_FLOATS);
    setRotation(
      pose,
      constraint.part,
      mixRotations(atRest, wantedBy(constraint, rig, pose, atRest), constraint.weight),
    );
  }
}
