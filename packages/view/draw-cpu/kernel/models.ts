// Draws the instances of a batch.
import { CASTING, IN_SKY, SKINNED } from '../src/layout';
import { morph, placeJointed, placeSkinned, VERTEX_BYTES } from './model-vertex';
import { JOINT_BYTES, LOOK_BYTES, paintCaster, paintModel, setModel } from './paint/model';
import { drawTriangles } from './triangles';
import { makeRoom, mayShow, placeRigid, setMatrix } from './vertices';

/** A smaller model is as quick to draw as to test. */
const TESTED_INDICES_MIN = 36;
const JOINTS_MAX: usize = 256;

let morphStarts: usize = 0;
let morphEntries: usize = 0;
let weightBytes: usize = 0;

/** For the batches that follow. With `starts` of 0, their instances' weights are passed over. */
export function setMorphs(starts: usize, entries: usize, bytesOfWeights: usize): void {
  morphStarts = starts;
  morphEntries = entries;
  weightBytes = bytesOfWeights;
}

/** `run` is a range of a mesh's indices: the box around it, its lowest vertex, and the one after its highest. */
export function drawModels(
  vertices: usize,
  kind: i32,
  indices: usize,
  count: i32,
  run: usize,
  instances: usize,
  bytesEach: usize,
  instanceCount: i32,
  manner: i32,
): void {
  const low = load<i32>(run, 24),
    high = load<i32>(run, 28);
  const joints = i32(min<usize>(JOINTS_MAX, (bytesEach - LOOK_BYTES - weightBytes) / JOINT_BYTES));
  const isTested = joints === 1 && morphStarts === 0 && count >= TESTED_INDICES_MIN;
  makeRoom(low, high);
  for (let i = 0; i < instanceCount; i++) {
    const instance = instances + i * bytesEach;
    for (let joint = 0; joint < joints; joint++) setMatrix(joint, instance + LOOK_BYTES + joint * JOINT_BYTES);
    if (isTested && !mayShow(run)) continue;
    const own =
      morphStarts === 0
        ? vertices
        : morph(vertices, low, high, morphStarts, morphEntries, instance + bytesEach - weightBytes);
    if (joints === 1) placeRigid(own, VERTEX_BYTES, low, high);
    else if (kind === SKINNED) placeSkinned(own, low, high);
    else placeJointed(own, low, high);
    setModel(own, kind, instance, manner);
    drawTriangles(
      indices,
      count,
      manner === CASTING || manner === IN_SKY,
      manner === CASTING ? paintCaster : paintModel,
    );
  }
}
