// Shapes of models that come as bare triangles. Their units may be anything, since an entity's scale comes later.
import { createPacer, dot, FLAT_METERS, magnitude, normalize, type Pause } from '@portalspace/space';
import type { Box } from '../box.ts';
import { boxOfRoot, buildShape, crossAt, type Shape, treeAround } from './shape.ts';

/** The pacer's units for finding a triangle's area. */
const SIFT_WORK = 0.1;

function isFlat(corners: Float32Array): boolean {
  const normal = normalize(crossAt(corners, 0));
  const heightAt = (at: number): number => dot(normal, [corners[at], corners[at + 1], corners[at + 2]]);
  for (let at = 3; at < corners.length; at += 3) if (Math.abs(heightAt(at) - heightAt(0)) >= FLAT_METERS) return false;
  return true;
}

/** A sheet, such as a fence, has no inside, so it blocks from both sides. */
function bothSides(corners: Float32Array): Float32Array {
  const both = new Float32Array(2 * corners.length);
  both.set(corners);
  for (let at = 0; at < corners.length; at += 3) both.set(corners.subarray(at, at + 3), both.length - 3 - at);
  return both;
}

/** `corners` has three points for each triangle. Without any that has an area, there is no shape. */
export async function shapeOfTriangles(corners: Float32Array, pause?: Pause): Promise<Shape | undefined> {
  const pace = createPacer(pause);
  const kept = new Float32Array(corners.length);
  let filled = 0;
  for (let at = 0; at < corners.length; at += 9) {
    const rest = pace(SIFT_WORK);
    if (rest) await rest;
    const area = magnitude(crossAt(corners, at));
    if (!(area > 0 && area < Infinity)) continue;
    for (let i = 0; i < 9; i++) kept[filled++] = corners[at + i];
  }
  if (filled === 0) return undefined;
  const sound = kept.subarray(0, filled);
  return buildShape(isFlat(sound) ? bothSides(sound) : sound, [], pace);
}

export function boundsOfTriangles(corners: Float32Array): Box | undefined {
  const box = boxOfRoot(treeAround(corners, Infinity, 1));
  return Object.values(box).every(Number.isFinite) ? box : undefined;
}
