import type { SceneMesh, WholeScene } from '@portalspace/gltf/scene';
import type { Vec3 } from '@portalspace/space';
import type { Extent } from '../../layout.ts';
import { carry, type Frame, isMirrored, normalFrameOf } from './axes.ts';
import type { Role } from './roles.ts';

/** A `sheet` is no face of a solid body, so it has a back that can be met. */
export const Flag = { drawn: 1, collides: 2, twoSided: 4, sheet: 8 } as const;

/** One place where a mesh shows. */
export interface Copy {
  mesh: SceneMesh;
  frame: Frame;
  role: Role;
}

/** Every triangle of a level, in world metres. It holds each copy's vertices and triangles in turn. */
export interface Soup extends Omit<SceneMesh, 'positions' | 'normals'> {
  positions: Float64Array;
  /** Four bytes each, of which the last is 0. */
  normals: Int8Array;
  /** For each triangle. */
  flags: Uint8Array;
}

export function pourSoup(copies: Copy[], paints: WholeScene['paints']): Soup {
  const vertexCount = copies.reduce((sum, { mesh }) => sum + mesh.positions.length / 3, 0);
  const triangleCount = copies.reduce((sum, { mesh }) => sum + mesh.paints.length, 0);
  const soup: Soup = {
    positions: new Float64Array(3 * vertexCount),
    normals: new Int8Array(4 * vertexCount),
    uvs: new Float32Array(2 * vertexCount),
    colors: new Uint8Array(4 * vertexCount),
    corners: new Uint32Array(3 * triangleCount),
    paints: new Uint32Array(triangleCount),
    flags: new Uint8Array(triangleCount),
  };
  const normal = new Float64Array(3);
  let [vertex, triangle] = [0, 0];
  for (const { mesh, frame, role } of copies) {
    const order = isMirrored(frame) ? [0, 2, 1] : [0, 1, 2];
    const flags = (role.isDrawn ? Flag.drawn : 0) | (role.collides ? Flag.collides : 0);
    soup.paints.set(mesh.paints, triangle);
    for (let own = 0; own < mesh.paints.length; own++, triangle++) {
      for (let i = 0; i < 3; i++) soup.corners[3 * triangle + i] = vertex + mesh.corners[3 * own + order[i]];
      soup.flags[triangle] = flags | (paints[mesh.paints[own]].isTwoSided ? Flag.twoSided : 0);
    }
    const turn = normalFrameOf(frame);
    soup.uvs.set(mesh.uvs, 2 * vertex);
    soup.colors.set(mesh.colors, 4 * vertex);
    for (let from = 0; from < mesh.positions.length; from += 3, vertex++) {
      carry(frame, mesh.positions, from, soup.positions, 3 * vertex);
      carry(turn, mesh.normals, from, normal, 0);
      const length = Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2) || 1;
      for (let axis = 0; axis < 3; axis++) soup.normals[4 * vertex + axis] = Math.round((127 * normal[axis]) / length);
    }
  }
  return soup;
}

/** Those that have a flag. */
export function trianglesWith({ flags }: Soup, flag: number): Uint32Array {
  return new Uint32Array(flags.length).map((_, i) => i).filter((triangle) => flags[triangle] & flag);
}

export const noExtent = (): Extent => ({
  least: [Infinity, Infinity, Infinity],
  greatest: [-Infinity, -Infinity, -Infinity],
});

/** Makes it hold the point at `at`. */
export function include({ least, greatest }: Extent, points: ArrayLike<number>, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    least[axis] = Math.min(least[axis], points[at + axis]);
    greatest[axis] = Math.max(greatest[axis], points[at + axis]);
  }
}

export function extentOf({ positions, corners }: Soup, triangles: Uint32Array): Extent {
  const extent = noExtent();
  for (const triangle of triangles)
    for (let i = 0; i < 3; i++) include(extent, positions, 3 * corners[3 * triangle + i]);
  return extent;
}

export function cornerOf({ positions, corners }: Soup, triangle: number, corner: number): Vec3 {
  const at = 3 * corners[3 * triangle + corner];
  return [positions[at], positions[at + 1], positions[at + 2]];
}
