import type { ModelPiece } from '@portalspace/space';
import type { CompiledModel } from './compiled.ts';
import { Bounds } from './extent.ts';

const positions = new Bounds().include([-0.5, -0.5, 0, 0.5, 0.5, 1]).triangles;
const count = positions.length / 3;
const repeated = (element: number[]): number[] => Array.from({ length: count }, () => element).flat();

const cube: ModelPiece = {
  node: 0,
  positions,
  normals: Float32Array.from(repeated([0, 0, 1])),
  uvs: new Float32Array(2 * count),
  colors: Uint8Array.from(repeated([255, 0, 255, 255])),
  joints: Uint8Array.from(repeated([0, 0, 0, 0])),
  weights: Uint8Array.from(repeated([255, 0, 0, 0])),
  indices: Uint32Array.from({ length: count }, (_, i) => i),
  image: 0,
  repeats: false,
  wraps: ['clamp', 'clamp'],
  alpha: 'ignore',
  luminosity: 0,
};
const nodes = [{ name: '', parent: -1, hidden: false, collisionTriangles: count / 3 }];
const radius = Math.sqrt(3) / 2;

/** A magenta cube of one metre, to show in place of a file that cannot be used. */
export const PLACEHOLDER: CompiledModel = {
  model: {
    pieces: [cube],
    nodes,
    joints: [],
    rest: Float32Array.of(0, 0, 0, 0, 0, 0, 1, 1, 1, 1),
    clips: [],
    motions: [],
    center: [0, 0, 0.5],
    radius,
    reach: radius,
  },
  collision: positions,
  nodes,
  images: [],
  missingBones: [],
  summary: { triangles: count / 3, nodes: [], clips: [], motions: {} },
  warnings: [],
};
