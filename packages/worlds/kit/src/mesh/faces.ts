import {
  add,
  magnitude,
  normalize,
  planeOf,
  type Quat,
  rotate,
  rotationOfHeading,
  type Sphere,
  subtract,
  times,
  type Vec3,
} from '@portalspace/space';
import type { Finish, Material, Uv } from '../paint/materials.ts';

export interface Corner {
  position: Vec3;
  normal: Vec3;
  uv: Uv;
}

/** Convex, and counter-clockwise from the front. */
export interface Face {
  material: Material;
  corners: Corner[];
}

/** What is drawn, and the usually simpler faces that are walked into. */
export interface Shape {
  faces: Face[];
  solid: Face[];
}

/** Flat, unless each corner is given a normal of its own. */
export function face({ material, uvAt }: Finish, points: Vec3[], normals?: Vec3[]): Face {
  const faceNormal = planeOf(points).normal;
  const corners = points.map((position, i): Corner => {
    const normal = normals?.[i] ?? faceNormal;
    return { position, normal, uv: uvAt(position, faceNormal, normal) };
  });
  return { material, corners };
}

/** A face and its back, each lit as it looks. */
export const sheet = (finish: Finish, points: Vec3[]): Face[] => [
  face(finish, points),
  face(finish, points.toReversed()),
];

export const pointsOf = ({ corners }: Face): Vec3[] => corners.map(({ position }) => position);

export function mapCorners(faces: Face[], change: (corner: Corner) => Corner): Face[] {
  return faces.map(({ material, corners }) => ({ material, corners: corners.map(change) }));
}

export function turned(faces: Face[], rotation: Quat, origin: Vec3 = [0, 0, 0]): Face[] {
  return mapCorners(faces, ({ position, normal, uv }) => ({
    position: add(origin, rotate(rotation, position)),
    normal: rotate(rotation, normal),
    uv,
  }));
}

export const moved = (faces: Face[], origin: Vec3, heading = 0): Face[] =>
  turned(faces, rotationOfHeading(heading), origin);

export function stretched(faces: Face[], [x, y, z]: Vec3): Face[] {
  return mapCorners(faces, ({ position: p, normal: n, uv }) => ({
    position: [p[0] * x, p[1] * y, p[2] * z],
    normal: normalize([n[0] / x, n[1] / y, n[2] / z]),
    uv,
  }));
}

export const drawn = (faces: Face[]): Shape => ({ faces, solid: [] });
export const solid = (faces: Face[]): Shape => ({ faces, solid: faces });

export const combine = (shapes: Shape[]): Shape => ({
  faces: shapes.flatMap(({ faces }) => faces),
  solid: shapes.flatMap((shape) => shape.solid),
});

export const movedShape = (shape: Shape, origin: Vec3, heading = 0): Shape => ({
  faces: moved(shape.faces, origin, heading),
  solid: moved(shape.solid, origin, heading),
});

export interface Box {
  min: Vec3;
  max: Vec3;
}

export function boxAround(points: Vec3[]): Box {
  const min: Vec3 = [...points[0]];
  const max: Vec3 = [...points[0]];
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], point[axis]);
      max[axis] = Math.max(max[axis], point[axis]);
    }
  }
  return { min, max };
}

export function sphereAround(points: Vec3[]): Sphere {
  if (points.length === 0) return { center: [0, 0, 0], radius: 0 };
  const { min, max } = boxAround(points);
  const center = times(add(min, max), 0.5);
  return { center, radius: points.reduce((most, point) => Math.max(most, magnitude(subtract(point, center))), 0) };
}
