import { subtract } from '@portalspace/space';
import { include, noExtent, type Soup } from './soup.ts';

/** A piece is one draw call and one download, of some 100 kB. */
const TRIANGLES_MAX = 16_384;
/** A piece is cut to this width, so that it can be culled, unless it is too cheap for that to matter. */
const METERS_MAX = 64;
const CHEAP_TRIANGLES = 1024;

/** Sorts triangles, whole, into groups that lie near each other. */
export function cutIntoPieces({ positions, corners }: Soup, all: Uint32Array): Uint32Array[] {
  const middles = new Float64Array(corners.length);
  for (const triangle of all)
    for (let at = 3 * triangle; at < 3 * triangle + 3; at++)
      for (let axis = 0; axis < 3; axis++) middles[3 * triangle + axis] += positions[3 * corners[at] + axis] / 3;

  function cut(triangles: Uint32Array): Uint32Array[] {
    const extent = noExtent();
    for (const triangle of triangles) include(extent, middles, 3 * triangle);
    const spreads = subtract(extent.greatest, extent.least);
    const axis = spreads.indexOf(Math.max(...spreads));
    if (triangles.length <= (spreads[axis] > METERS_MAX ? CHEAP_TRIANGLES : TRIANGLES_MAX)) return [triangles];
    const mean = triangles.reduce((sum, triangle) => sum + middles[3 * triangle + axis], 0) / triangles.length;
    let count = 0;
    for (let at = 0; at < triangles.length; at++) {
      const triangle = triangles[at];
      if (middles[3 * triangle + axis] >= mean) continue;
      triangles[at] = triangles[count];
      triangles[count++] = triangle;
    }
    if (count === 0 || count === triangles.length) count = triangles.length >> 1;
    return [...cut(triangles.subarray(0, count)), ...cut(triangles.subarray(count))];
  }
  return all.length > 0 ? cut(all.slice()) : [];
}
