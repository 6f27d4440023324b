// Spring bones: `VRMC_springBone`, and VRM 0.x's `secondaryAnimation`.
import type { Node } from '@gltf-transform/core';
import {
  clamp,
  magnitude,
  normalize,
  type SpringCollider,
  type SpringJoint,
  times,
  type Vec3,
} from '@portalspace/space';
import { mat4, vec3 } from 'gl-matrix';
import { depthOf } from '../hierarchy.ts';
import { expectWithin } from '../limits.ts';
import { fields, index, listOf, maybe, number, numbers, toOurAxes, type VrmFile } from './json.ts';

const origin = numbers(0, 0, 0);
const settings = { hitRadius: number(0), gravityPower: number(0), dragForce: number(0.5) };
const CURRENT = fields({
  colliders: listOf(
    fields({
      node: index,
      shape: fields({
        sphere: maybe(fields({ offset: origin, radius: number(0) })),
        capsule: maybe(fields({ offset: origin, radius: number(0), tail: origin })),
      }),
    }),
  ),
  colliderGroups: listOf(fields({ colliders: listOf(index) })),
  springs: listOf(
    fields({
      center: index,
      colliderGroups: listOf(index),
      joints: listOf(fields({ node: index, ...settings, stiffness: number(1), gravityDir: numbers(0, -1, 0) })),
    }),
  ),
});
/** `stiffiness` is the specification's spelling. Vectors are Unity's, whose z is the opposite of the file's. */
const EARLY = fields({
  secondaryAnimation: fields({
    colliderGroups: listOf(
      fields({
        node: index,
        colliders: listOf(fields({ offset: fields({ x: number(0), y: number(0), z: number(0) }), radius: number(0) })),
      }),
    ),
    boneGroups: listOf(
      fields({
        ...settings,
        stiffiness: number(1),
        gravityDir: fields({ x: number(0), y: number(-1), z: number(0) }),
        center: index,
        bones: listOf(index),
        colliderGroups: listOf(index),
      }),
    ),
  }),
});
/** In VRM 0.x, the last bone of a chain is this long. */
const LAST_BONE_METERS = 0.07;

/** Where one node is in another's space. */
function placeWithin(node: Node, other: Node): Vec3 {
  const inverse = mat4.invert(mat4.create(), other.getWorldMatrix()) ?? mat4.create();
  return toOurAxes(Array.from(vec3.transformMat4(vec3.create(), node.getWorldTranslation(), inverse)));
}

function readCurrent(file: VrmFile): SpringJoint[] {
  const { colliders, colliderGroups, springs } = CURRENT.parse(file.json.extensions?.VRMC_springBone);
  const shapes = colliders.map(({ node: part, shape: { sphere, capsule } }): SpringCollider[] => {
    const shape = sphere ?? capsule;
    if (!shape || !file.hasNode(part)) return [];
    return [{ part, offset: toOurAxes(shape.offset), radius: shape.radius, tail: capsule && toOurAxes(capsule.tail) }];
  });
  return springs.flatMap((spring) => {
    const met = new Set(spring.colliderGroups.flatMap((group) => colliderGroups[group]?.colliders ?? []));
    const shared = { colliders: [...met].flatMap((collider) => shapes[collider] ?? []), center: spring.center };
    const joints = spring.joints.filter(({ node }) => file.hasNode(node));
    return joints.slice(0, -1).map((joint, i) => ({
      ...shared,
      part: joint.node,
      tail: placeWithin(file.nodes[joints[i + 1].node], file.nodes[joint.node]),
      stiffness: joint.stiffness,
      drag: joint.dragForce,
      gravity: times(normalize(toOurAxes(joint.gravityDir)), joint.gravityPower),
      radius: joint.hitRadius,
    }));
  });
}

function readEarly(file: VrmFile): SpringJoint[] {
  const { colliderGroups, boneGroups } = EARLY.parse(file.early).secondaryAnimation;
  const shapes = colliderGroups.map(({ node: part, colliders }) =>
    file.hasNode(part)
      ? colliders.map(({ offset: { x, y, z }, radius }) => ({ part, offset: toOurAxes([x, y, -z]), radius }))
      : [],
  );
  const swinging = new Set<Node>();
  return boneGroups.flatMap(({ bones, gravityDir: { x, y, z }, ...group }) => {
    const shared = {
      stiffness: group.stiffiness,
      drag: group.dragForce,
      gravity: times(normalize(toOurAxes([-x, y, z])), group.gravityPower),
      radius: group.hitRadius,
      colliders: [...new Set(group.colliderGroups)].flatMap((each) => shapes[each] ?? []),
      center: group.center,
    };
    const joints: SpringJoint[] = [];
    for (const root of bones.filter((bone) => file.hasNode(bone))) {
      file.nodes[root].traverse((node) => {
        if (swinging.has(node)) return;
        swinging.add(node);
        const child = node.listChildren().at(0);
        const way = toOurAxes((child ?? node).getTranslation());
        joints.push({
          ...shared,
          part: file.nodes.indexOf(node),
          tail: child ? way : times(normalize(way), LAST_BONE_METERS),
        });
      });
    }
    return joints;
  });
}

export function readSprings(file: VrmFile): SpringJoint[] {
  const joints = (file.early ? readEarly(file) : readCurrent(file)).filter(({ tail }) => magnitude(tail) > 0);
  expectWithin('spring joints', joints.length);
  const pairs = joints.reduce((sum, { colliders }) => sum + colliders.length, 0);
  expectWithin('pairs of a spring joint and a collider', pairs, 'Give each spring only the colliders that it can meet');
  return joints
    .map((joint) => ({
      ...joint,
      drag: clamp(joint.drag, 0, 1),
      center: file.hasNode(joint.center!) ? joint.center : undefined,
    }))
    .toSorted((a, b) => depthOf(file.nodes[a.part]) - depthOf(file.nodes[b.part]));
}
