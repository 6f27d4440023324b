import type { Document, GLTF, Material, Node, Primitive, vec4 } from '@gltf-transform/core';
import { missingBonesOf, type ModelNode, type ModelPiece } from '@portalspace/space';
import { mat4, vec3 } from 'gl-matrix';
import { Clips } from './clips.ts';
import type { CompiledModel } from './compiled.ts';
import { readContainer } from './container.ts';
import { addDetails } from './details.ts';
import { Bounds, cornersOfJoints, farthestFrom, morphReachOf, posedPositions } from './extent.ts';
import { type FigureParts, readFigure } from './figure.ts';
import { CHANGE_OF_AXES, Hierarchy, multiply } from './hierarchy.ts';
import { Joints } from './joints.ts';
import { asBadModel, BadModel } from './limits.ts';
import { type Paint, Palette } from './materials.ts';
import { savedWeightsOf } from './morphs.ts';
import { type Mounting, piecesOf, triangleCountOf } from './pieces.ts';
import { PLACEHOLDER } from './placeholder.ts';
import { readDocument } from './read.ts';
import { instancesOf, isHidden, readScene } from './scene.ts';
import { movingNodesOf, rolesOfNodes, vehiclePartsOf } from './vehicle-parts.ts';
import { turnEarlyVrm } from './vrm/humanoid.ts';
import { VrmFile } from './vrm/json.ts';
import { readMeta } from './vrm/meta.ts';
import { readToons } from './vrm/toon.ts';

const COLLISION_NODE = /^collision|collision[\d._]*$/i;
/** A humanoid may borrow any clip, and one that lies it down takes it about this many radii from its middle. */
const HUMANOID_REACH = 2;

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

/** What only some files have. */
function summarizeFigure(
  file: VrmFile,
  { figure, bones }: FigureParts,
  nodes: ModelNode[],
): Partial<CompiledModel['summary']> {
  const { humanoid, expressions = [], morphTargets = [] } = figure;
  const shapes = [...new Set([...expressions, ...morphTargets].map(({ name }) => name))].filter(Boolean);
  const vrm = readMeta(file);
  const named = Object.fromEntries(Object.entries(bones).map(([bone, part]) => [bone, nodes[part].name]));
  return {
    ...(shapes.length > 0 && { expressions: shapes }),
    ...(vrm && { vrm }),
    ...(humanoid && (vrm ?? !file.json.meshes?.length) && { bones: named }),
  };
}

/** If it is taken for a model, it shows as the placeholder. */
function compileClipsAlone(file: VrmFile, hierarchy: Hierarchy, clips: Clips, parts: FigureParts): CompiledModel {
  const nodes = describeNodes(hierarchy, []);
  nodes[0].collisionTriangles = PLACEHOLDER.nodes[0].collisionTriangles;
  const rest = parts.dials.extend(hierarchy.pose());
  return {
    ...PLACEHOLDER,
    model: {
      ...PLACEHOLDER.model,
      nodes,
      rest,
      figure: parts.figure,
      ...clips.bake(hierarchy, parts, () => undefined),
    },
    nodes,
    missingBones: missingBonesOf(parts.bones),
    summary: {
      triangles: 0,
      nodes: nodes.map(({ name }) => name),
      clips: clips.names,
      motions: clips.motions,
      ...summarizeFigure(file, parts, nodes),
    },
  };
}

function paintIn(palette: Palette, material: Material, color: number[]): Paint {
  const own = material.getBaseColorFactor();
  // An alpha that changed would move a cut-out's threshold, and so make another image.
  const alpha = material.getAlphaMode() === 'BLEND' ? color[3] : own[3];
  const paint = palette.paintOf(material.setBaseColorFactor([...color.slice(0, 3), alpha] as vec4));
  material.setBaseColorFactor(own);
  return paint;
}

async function compileDocument(document: Document, json: GLTF.IGLTF): Promise<CompiledModel> {
  const file = new VrmFile(json, document);
  turnEarlyVrm(file);
  const hierarchy = new Hierarchy(file.nodes);
  const clips = new Clips(document.getRoot().listAnimations());
  const { meshNodes, triangles } = readScene(document);
  if (triangles === 0 && (clips.names.length === 0 || meshNodes.length > 0 || file.nodes.length === 0))
    throw new BadModel('it has no triangles');
  const parts = readFigure(document, file, hierarchy, clips, meshNodes);
  if (triangles === 0) return compileClipsAlone(file, hierarchy, clips, parts);
  const { figure, morphs, dials } = parts;
  const roles = rolesOfNodes(hierarchy.nodes);
  const joints = new Joints(hierarchy, new Set([...clips.animatedNodes, ...movingNodesOf(roles), ...parts.moving]));
  const { toonOf, queueOf } = readToons(file);
  const palette = new Palette(undefined, toonOf);
  const queues = new Map<ModelPiece, number>();
  const plain = document.createMaterial();
  const atRest = hierarchy.matrices();
  const drawn: ModelPiece[] = [];
  const unseen: ModelPiece[] = [];
  const warnings = new Set(parts.warnings);

  function mount(node: Node, primitive: Primitive, instance: mat4): Mounting {
    const part = hierarchy.partOf(node);
    const common = { node: part, morphs: savedWeightsOf(node) };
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
      const material = primitive.getMaterial() ?? plain;
      const paint = palette.paintOf(material);
      const morphing = { morphs, node, paintIn: (color: number[]) => paintIn(palette, material, color) };
      const made = instancesOf(node).flatMap((instance) =>
        piecesOf(primitive, paint, mount(node, primitive, instance), morphing),
      );
      for (const piece of made) {
        (COLLISION_NODE.test(node.getName()) ? unseen : drawn).push(piece);
        queues.set(piece, paint.alpha === 'keep' ? queueOf(material) : queueOf(null));
      }
    }
  }
  const images = await palette.compile();

  const resting = joints.matrices(atRest);
  const points = (drawn.length > 0 ? drawn : unseen).map((piece) => posedPositions(piece, resting));
  const { center } = points.reduce((box, each) => box.include(each), new Bounds());
  const radius = points.reduce((most, each) => Math.max(most, farthestFrom(center, each)), 0);
  const details = await addDetails(drawn, resting, radius);
  const boxes = cornersOfJoints(drawn);
  let reach = figure.humanoid ? HUMANOID_REACH * radius : radius;
  const baked = clips.bake(hierarchy, parts, (ofParts) => {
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
      pieces: drawn.toSorted((a, b) => queues.get(a)! - queues.get(b)!),
      nodes,
      joints: joints.pack(),
      rest: dials.extend(hierarchy.pose()),
      ...baked,
      ...details,
      figure,
      center,
      radius,
      reach: reach + morphReachOf(drawn, resting),
    },
    missingBones: missingBonesOf(parts.bones),
    collision: collisionOf(colliding, resting),
    nodes,
    vehicleParts: vehiclePartsOf(roles, hierarchy, drawn.length > 0 ? drawn : unseen, points),
    images,
    summary: {
      triangles,
      nodes: nodes.map(({ name }) => name),
      clips: clips.names,
      motions: clips.motions,
      ...summarizeFigure(file, parts, nodes),
    },
    warnings: [...warnings, ...palette.warnings],
  };
}

/** `resources` has the files that it refers to, by their URIs. It takes up to seconds, and rejects with a `BadModel`. */
export async function compileModel(
  bytes: Uint8Array,
  resources: ReadonlyMap<string, Uint8Array> = new Map(),
): Promise<CompiledModel> {
  try {
    return await compileDocument(await readDocument(bytes, resources), readContainer(bytes).json);
  } catch (error) {
    throw asBadModel(error);
  }
}
