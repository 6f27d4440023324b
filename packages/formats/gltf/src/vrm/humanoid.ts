import { type BoneMap, HUMAN_BONES } from '@portalspace/space';
import { quat, vec3 } from 'gl-matrix';
import { fields, index, listOf, recordOf, text, type VrmFile } from './json.ts';

const CURRENT = fields({ humanoid: fields({ humanBones: recordOf(fields({ node: index })) }) });
const EARLY = fields({ humanoid: fields({ humanBones: listOf(fields({ bone: text, node: index })) }) });
const HALF_TURN: quat = [0, 1, 0, 0];

/** The bones that a VRM or a VRM animation declares. Nothing for any other file. */
export function readBones(file: VrmFile): BoneMap | undefined {
  const { early, current, animation } = file;
  if (!(early ?? current ?? animation)) return undefined;
  const declared = early
    ? EARLY.parse(early).humanoid.humanBones.map(({ bone, node }) => ({
        bone: bone.replace('ThumbProximal', 'ThumbMetacarpal').replace('ThumbIntermediate', 'ThumbProximal'),
        node,
      }))
    : Object.entries(CURRENT.parse(current ?? animation).humanoid.humanBones).map(([bone, { node }]) => ({
        bone,
        node,
      }));
  const bones: BoneMap = {};
  for (const bone of HUMAN_BONES) {
    const node = declared.find((each) => each.bone === bone)?.node ?? -1;
    if (file.hasNode(node) && !Object.values(bones).includes(node)) bones[bone] = node;
  }
  return bones;
}

/** A VRM 0.x faces −z, and is turned to face +z as every other file does. */
export function turnEarlyVrm({ early, nodes }: VrmFile): void {
  for (const node of early ? nodes.filter((each) => !each.getParentNode()) : []) {
    const [x, y, z] = vec3.transformQuat(vec3.create(), node.getTranslation(), HALF_TURN);
    const [i, j, k, w] = quat.multiply(quat.create(), HALF_TURN, node.getRotation());
    node.setTranslation([x, y, z]).setRotation([i, j, k, w]);
  }
}
