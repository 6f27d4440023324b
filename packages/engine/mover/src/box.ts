import type { Point, Vec3 } from '@portalspace/space';

/** Aligned with the axes. */
export interface Box {
  minX: number;
  minY: number;
  minZ: number;
  maxX: number;
  maxY: number;
  maxZ: number;
}

/** Widens `box`, if one is given. With neither that nor points, a box that overlaps nothing. */
export function boxAround(
  points: Iterable<Vec3> = [],
  box: Box = { minX: Infinity, minY: Infinity, minZ: Infinity, maxX: -Infinity, maxY: -Infinity, maxZ: -Infinity },
): Box {
  for (const [x, y, z] of points) {
    box.minX = Math.min(box.minX, x);
    box.minY = Math.min(box.minY, y);
    box.minZ = Math.min(box.minZ, z);
    box.maxX = Math.max(box.maxX, x);
    box.maxY = Math.max(box.maxY, y);
    box.maxZ = Math.max(box.maxZ, z);
  }
  return box;
}

/** Makes `box` hold a straight line, and all within `margin` of it. */
export function spanBox(box: Box, from: Point, to: Point, margin: number): Box {
  box.minX = Math.min(from.x, to.x) - margin;
  box.minY = Math.min(from.y, to.y) - margin;
  box.minZ = Math.min(from.z, to.z) - margin;
  box.maxX = Math.max(from.x, to.x) + margin;
  box.maxY = Math.max(from.y, to.y) + margin;
  box.maxZ = Math.max(from.z, to.z) + margin;
  return box;
}

export function overlaps(a: Box, b: Box): boolean {
  return (
    a.minX <= b.maxX && a.maxX >= b.minX && a.minY <= b.maxY && a.maxY >= b.minY && a.minZ <= b.maxZ && a.maxZ >= b.minZ
  );
}

/** How far a coordinate lies outside a range; 0 within it. */
export const gapTo = (at: number, least: number, greatest: number): number => Math.max(0, least - at, at - greatest);
