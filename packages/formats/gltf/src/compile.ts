import type { Document, Node, Primitive } from '@gltf-transform/core';
import type { ModelNode, ModelPiece } from '@portalspace/space';
import { mat4, vec3 } from 'gl-matrix';
import { Clips } from './clips.ts';
import type { CompiledModel } from './compiled.ts';
import { addDetails } from './details.ts';
import { Bounds, cornersOfJoints, farthestFrom, posedPositions } from './extent.ts';
import { CHANGE_OF_AXES, Hierarchy, multiply } from './hierarchy.ts';
import { Joints } from './joints.ts';
import { asBadModel, BadModel } from './limits.ts';
import { Palette } from './materials.ts';
import { type Mounting, piecesOf, triangleCountOf } from './pieces.ts';
import { readDocument } from './read.ts';
import { instancesOf, isHidden, readScene } from './scene.ts';
import { movingNodesOf, rolesOfNodes, vehiclePartsOf } from './vehicle-parts.ts';

const COLLISION_NODE = /^collision|collision[\d._]*$/i;
const NAMES_LISTED_MAX = 3;

const listSome = (names: string[]): string =>
  names.slice(0, NAMES_LISTED_MAX).join(', ') + (names.length > NAMES_LISTED_MAX ? ' and others' : '');

function collisionOf(pieces: ModelPiece[], matrices: mat4[]): Float32Array {
  const corners = new Float32Array(3 * pieces.reduce((sum, { indices }) => sum + indices.length, 0));
  let at = 0;
  for (const piece of pieces) {
    const posed = posedPositions(piece, matrices);
    for (const vertex of piece.indices) corners.set(posed.subarray(3 * vertex, 3 * vertex + 3), 3 * at++);
  }
  return corners;
}

function describeNodes(hierarchy: Hierarchy, colliding: ModelPiece[]): ModelNode[] {
  const nodes = hierarchy.nodes.map((node, index) => ({
    name: node.getName() || String(index),
    parent: node.getParentNode() ? hierarchy.partOf(node.getParentNode()) : -1,
    hidden: isHidden(node),
    collisionTriangles: 0,
  }));
  for (const { node, indices } of colliding) nodes[node].collisionTriangles += indices.length / 3;
  return nodes;
}

function refuseEmpty({ names }: Clips, meshNodes: Node[]): never {
  if (names.length === 0 || meshNodes.length > 0) throw new BadModel('it has no triangles');
  throw new BadModel(
    `it holds only animation (${listSome(names)}), and no triangles. Export the figure and its clips as one file`,
  );
}

async function compileDocument(document: Document): Promise<CompiledModel> {
  const hierarchy = new Hierarchy(document.getRoot().listNodes());
  const clips = new Clips(document.getRoot().listAnimations());
  const { meshNodes, triangles } = readScene(document);
  if (triangles === 0) refuseEmpty(clips, meshNodes);
  const roles = rolesOfNodes(hierarchy.nodes);
  const joints = new Joints(hierarchy, new Set([...clips.animatedNodes, ...movingNodesOf(roles)]));
  const palette = new Palette();
  const plain = document.createMaterial();
  const atRest = hierarchy.matrices();
  const drawn: ModelPiece[] = [];
  const unseen: ModelPiece[] = [];
  const warnings = new Set<string>();

  function mount(node: Node, primitive: Primitive, instance: mat4): Mounting {
    const part = hierarchy.partOf(node);
    const common = {
      node: part,
      morphs: node.getWeights().length > 0 ? node.getWeights() : node.getMesh()!.getWeights(),
    };
    const skin = primitive.getAttribute('JOINTS_0') && node.getSkin();
    if (skin) return { ...common, matrix: CHANGE_OF_AXES, isMirrored: false, joint: joints.bonesOf(skin) };
    const { joint, within } = joints.anchorOf(node);
    const isMirrored = mat4.determinant(atRest[part]) * mat4.determinant(instance) < 0;
    return { ...common, matrix: multiply(within, multiply(CHANGE_OF_AXES, instance)), isMirrored, joint };
  }

  for (const node of meshNodes) {
    for (const primitive of node.getMesh()!.listPrimitives()) {
      if (triangleCountOf(primitive) === 0) {
        warnings.add('has points or lines, which are not drawn');
        continue;
      }
      const paint = palette.paintOf(primitive.getMaterial() ?? plain);
      const pieces = COLLISION_NODE.test(node.getName()) ? unseen : drawn;
      for (const instance of instancesOf(node))
        pieces.push(...piecesOf(primitive, paint, mount(node, primitive, instance)));
    }
  }
  if (clips.morphing.length > 0)
    warnings.add(`animates morph targets in ${listSome(clips.morphing)}, and they stay as they were saved`);
  const images = await palette.compile();

  const resting = joints.matrices(atRest);
  const points = (drawn.length > 0 ? drawn : unseen).map((piece) => posedPositions(piece, resting));
  const { center } = points.reduce((box, each) => box.include(each), new Bounds());
  const radius = points.reduce((most, each) => Math.max(most, farthestFrom(center, each)), 0);
  const details = await addDetails(drawn, resting, radius);
  const boxes = cornersOfJoints(drawn);
  let reach = radius;
  const baked = clips.bake(hierarchy, (ofParts) => {
    const matrices = joints.matrices(ofParts);
    const moved = vec3.create();
    for (const [joint, corners] of boxes)
      for (const corner of corners)
        reach = Math.max(reach, vec3.distance(center, vec3.transformMat4(moved, corner, matrices[joint])));
  });
  const colliding = unseen.length > 0 ? unseen : drawn;
  const nodes = describeNodes(hierarchy, colliding);
  return {
    model: {
      pieces: drawn,
      nodes,
      joints: joints.pack(),
      rest: hierarchy.pose(),
      ...baked,
      ...details,
      center,
      radius,
      reach,
    },
    collision: collisionOf(colliding, resting),
    nodes,
    vehicleParts: vehiclePartsOf(roles, hierarchy, drawn.length > 0 ? drawn : unseen, points),
    images,
    summary: { triangles, nodes: nodes.map(({ name }) => name), clips: clips.names, motions: clips.motions },
    warnings: [...warnings, ...palette.warnings],
  };
}

/** `resources` has the files that it refers to, by their URIs. It takes up to seconds, and rejects with a `BadModel`. */
export async function compileModel(
  bytes: Uint8Array,
  resources: ReadonlyMap<string, Uint8Array> = new Map(),
): Promise<CompiledModel> {
  try {
    return await compileDocument(await readDocument(bytes, resources));
  } catch (error) {
    throw asBadModel(error);
  }
}
