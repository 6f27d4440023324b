import { JOINTS_PER_VERTEX, type ModelPiece, type Vec3 } from '@portalspace/space';
import { mat4, vec3 } from 'gl-matrix';

/** Each face's corners, counter-clockwise from outside. A corner's bits are east, north and up. */
const BOX_FACES = ['0231', '4576', '0154', '2673', '0462', '1375'];

/** The least box that holds some points. */
export class Bounds {
  readonly least: Vec3 = [Infinity, Infinity, Infinity];
  readonly greatest: Vec3 = [-Infinity, -Infinity, -Infinity];

  /** Three numbers for each point. */
  include(points: ArrayLike<number>): this {
    for (let at = 0; at < points.length; at++) {
      this.least[at % 3] = Math.min(this.least[at % 3], points[at]);
      this.greatest[at % 3] = Math.max(this.greatest[at % 3], points[at]);
    }
    return this;
  }

  get center(): Vec3 {
    return this.least.map((value, axis) => (value + this.greatest[axis]) / 2) as Vec3;
  }

  get corners(): Vec3[] {
    return Array.from(
      { length: 8 },
      (_, corner) => this.least.map((value, axis) => (corner & (1 << axis) ? this.greatest[axis] : value)) as Vec3,
    );
  }

  get triangles(): Float32Array {
    const { corners } = this;
    return Float32Array.from(BOX_FACES.flatMap((face) => [0, 1, 2, 0, 2, 3].flatMap((i) => corners[Number(face[i])])));
  }
}

/** Where its vertices are, given each joint's matrix. */
export function posedPositions({ positions, joints, weights }: ModelPiece, matrices: mat4[]): Float32Array {
  const posed = new Float32Array(positions.length);
  const moved = vec3.create();
  for (let slot = 0; slot < joints.length; slot++) {
    if (weights[slot] === 0) continue;
    const at = 3 * Math.floor(slot / JOINTS_PER_VERTEX);
    vec3.transformMat4(moved, positions.subarray(at, at + 3), matrices[joints[slot]]);
    for (let axis = 0; axis < 3; axis++) posed[at + axis] += (moved[axis] * weights[slot]) / 255;
  }
  return posed;
}

/** For each joint, the corners of a box around the vertices that follow it most. */
export function cornersOfJoints(pieces: ModelPiece[]): Map<number, Vec3[]> {
  const boxes = new Map<number, Bounds>();
  for (const { positions, joints } of pieces) {
    for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
      const joint = joints[JOINTS_PER_VERTEX * vertex];
      boxes.set(joint, (boxes.get(joint) ?? new Bounds()).include(positions.subarray(3 * vertex, 3 * vertex + 3)));
    }
  }
  return new Map(Array.from(boxes, ([joint, box]) => [joint, box.corners]));
}

/** The most that one morph target moves a vertex, given each joint's matrix. */
export function morphReachOf(pieces: ModelPiece[], matrices: mat4[]): number {
  const scales = matrices.map((matrix) => Math.max(...mat4.getScaling(vec3.create(), matrix)));
  let meters = 0;
  for (const { joints, morphs = [] } of pieces) {
    for (const { vertices, offsets } of morphs) {
      vertices.forEach((vertex, i) => {
        const length = Math.hypot(offsets[3 * i], offsets[3 * i + 1], offsets[3 * i + 2]);
        meters = Math.max(meters, length * scales[joints[JOINTS_PER_VERTEX * vertex]]);
      });
    }
  }
  return meters;
}

export function farthestFrom(center: Vec3, points: Float32Array): number {
  let meters = 0;
  for (let at = 0; at < points.length; at += 3)
    meters = Math.max(meters, vec3.distance(center, points.subarray(at, at + 3)));
  return meters;
}
