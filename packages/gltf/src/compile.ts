import { setImmediate as nextTurn } from 'node:timers/promises';
import { Document, type Node } from '@gltf-transform/core';
import type { Pixels } from '@portalspace/dat';
import type { ModelPiece, PackedModel } from '@portalspace/world';
import { mat4, vec3 } from 'gl-matrix';
import { Clips } from './clips.ts';
import { Bounds, cornersOfJoints, farthestFrom, posedPositions } from './extent.ts';
import { CHANGE_OF_AXES, Hierarchy, multiply, poseOf } from './hierarchy.ts';
import { Joints } from './joints.ts';
import { BadModel, expectWithin } from './limits.ts';
import { decodeModelImage, type ModelImage, Palette } from './materials.ts';
import { type Mounting, type Pause, piecesOf, triangleCountOf, vertexCountOf } from './pieces.ts';
import { readDocument } from './read.ts';

export interface CompiledModel {
  model: PackedModel;
  /** What it collides with at rest: three corners for each triangle. */
  collision: Float32Array;
  /** Counted from 1, as pieces do. */
  decodeImage(image: number): Promise<Pixels | undefined>;
}

/** The mover looks at no more than 8,192 around a body. A model with more collides as a box. */
const COLLISION_TRIANGLES_MAX = 4096;
const COLLISION_NODE = /^collision|collision[\d._]*$/i;
const WORK_MS_BETWEEN_PAUSES = 4;

function createPause(): Pause {
  let resumedMs = performance.now();
  return async () => {
    if (performance.now() - resumedMs < WORK_MS_BETWEEN_PAUSES) return;
    await nextTurn();
    resumedMs = performance.now();
  };
}

function shownNodes(document: Document): Node[] {
  const root = document.getRoot();
  const nodes: Node[] = [];
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  if (scene) scene.traverse((node) => nodes.push(node));
  const shown = (scene ? nodes : root.listNodes()).filter((node) => node.getMesh());
  const primitives = shown.flatMap((node) => node.getMesh()!.listPrimitives());
  expectWithin(
    'triangles',
    primitives.reduce((sum, primitive) => sum + triangleCountOf(primitive), 0),
  );
  expectWithin(
    'vertices',
    primitives.reduce((sum, primitive) => sum + vertexCountOf(primitive), 0),
  );
  return shown;
}

function collisionOf(pieces: ModelPiece[], matrices: mat4[]): Float32Array {
  const posed = pieces.map((piece) => posedPositions(piece, matrices));
  if (pieces.reduce((sum, { indices }) => sum + indices.length / 3, 0) > COLLISION_TRIANGLES_MAX)
    return posed.reduce((box, points) => box.include(points), new Bounds()).triangles;
  return Float32Array.from(
    pieces.flatMap(({ indices }, i) =>
      [...indices].flatMap((vertex) => [...posed[i].subarray(3 * vertex, 3 * vertex + 3)]),
    ),
  );
}

function imageDecoder(images: ModelImage[]): CompiledModel['decodeImage'] {
  // Copied, or each would keep the whole file in memory.
  const kept = images.map((image) => ({ ...image, bytes: image.bytes.slice() }));
  return async (image) => kept[image - 1] && decodeModelImage(kept[image - 1]);
}

async function compileDocument(document: Document): Promise<CompiledModel> {
  const pause = createPause();
  const hierarchy = new Hierarchy(document.getRoot().listNodes());
  const clips = new Clips(document.getRoot().listAnimations());
  const joints = new Joints(hierarchy, clips.animatedNodes);
  const palette = new Palette();
  const plain = document.createMaterial();
  const atRest = hierarchy.matrices();
  const drawn: ModelPiece[] = [];
  const colliding: ModelPiece[] = [];

  function mount(node: Node, isSkinned: boolean): Mounting {
    const skin = node.getSkin();
    if (skin && isSkinned) return { matrix: CHANGE_OF_AXES, isMirrored: false, joint: joints.bonesOf(skin) };
    const { joint, within } = joints.anchorOf(node);
    const isMirrored = mat4.determinant(atRest[hierarchy.partOf(node)]) < 0;
    return { matrix: multiply(within, CHANGE_OF_AXES), isMirrored, joint };
  }

  for (const node of shownNodes(document)) {
    for (const primitive of node.getMesh()!.listPrimitives()) {
      if (triangleCountOf(primitive) === 0) continue;
      const paint = palette.paintOf(primitive.getMaterial() ?? plain);
      const pieces = await piecesOf(primitive, paint, mount(node, primitive.getAttribute('JOINTS_0') !== null), pause);
      (COLLISION_NODE.test(node.getName()) ? colliding : drawn).push(...pieces);
    }
  }
  if (drawn.length + colliding.length === 0) throw new BadModel('it has no triangles');
  for (const image of palette.images) await decodeModelImage(image);

  const resting = joints.matrices(atRest);
  const points = (drawn.length > 0 ? drawn : colliding).map((piece) => posedPositions(piece, resting));
  const { center } = points.reduce((box, each) => box.include(each), new Bounds());
  const radius = Math.max(...points.map((each) => farthestFrom(center, each)));
  await pause();
  const boxes = cornersOfJoints(drawn);
  let reach = radius;
  function extendReach(ofParts: mat4[]): void {
    const matrices = joints.matrices(ofParts);
    const moved = vec3.create();
    for (const [joint, corners] of boxes)
      for (const corner of corners)
        reach = Math.max(reach, vec3.distance(center, vec3.transformMat4(moved, corner, matrices[joint])));
  }
  const baked = await clips.bake(hierarchy, extendReach, pause);
  return {
    model: { pieces: drawn, joints: joints.pack(), rest: poseOf(atRest), ...baked, center, radius, reach },
    collision: collisionOf(colliding.length > 0 ? colliding : drawn, resting),
    decodeImage: imageDecoder(palette.images),
  };
}

/** Works in short stretches, between which a tick can run. Rejects with a `BadModel`. */
export async function compileGlb(bytes: Uint8Array): Promise<CompiledModel> {
  try {
    return await compileDocument(await readDocument(bytes));
  } catch (error) {
    if (error instanceof BadModel) throw error;
    throw new BadModel(`it is damaged (${(error as Error).message})`, { cause: error });
  }
}

/** A magenta cube of one metre, to show in place of a file that cannot be used. */
export function compilePlaceholder(): Promise<CompiledModel> {
  const document = new Document();
  const { triangles } = new Bounds().include([-0.5, 0, -0.5, 0.5, 1, 0.5]);
  const cube = document
    .createPrimitive()
    .setAttribute('POSITION', document.createAccessor().setType('VEC3').setArray(Float32Array.from(triangles)))
    .setMaterial(document.createMaterial().setBaseColorFactor([1, 0, 1, 1]));
  document.createNode().setMesh(document.createMesh().addPrimitive(cube));
  return compileDocument(document);
}
