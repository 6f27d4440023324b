import type { BspNode } from '@portalspace/dat';
import { add, distanceFromPlane, dot, type Plane, planeOf, subtract, times, type Vec3 } from '@portalspace/space';
import { sphereAround } from '@portalspace/kit/mesh/faces';

const TOLERANCE_METERS = 0.001;
/** Trying more planes at each node makes smaller trees, slowly. */
const SPLITTERS_TRIED = 5;

/** What is left of a polygon on one side of the planes above it. */
interface Piece {
  polygon: number;
  plane: Plane;
  points: Vec3[];
  /** Its plane has divided the space already. */
  used: boolean;
}

function sideOf(plane: Plane, [x, y, z]: Vec3): number {
  const distance = distanceFromPlane(plane, x, y, z);
  return Math.abs(distance) < TOLERANCE_METERS ? 0 : distance;
}

function clip(points: Vec3[], distances: number[], sign: number): Vec3[] {
  return points.flatMap((point, i) => {
    const next = (i + 1) % points.length;
    const kept = distances[i] * sign >= 0 ? [point] : [];
    if (distances[i] * distances[next] >= 0) return kept;
    return [...kept, add(point, times(subtract(points[next], point), distances[i] / (distances[i] - distances[next])))];
  });
}

/** A polygon in the plane goes to the side that it backs onto, so that it ends in the solid leaf that it bounds. */
function divide(pieces: Piece[], { plane, polygon }: Piece): { front: Piece[]; back: Piece[] } {
  const front: Piece[] = [];
  const back: Piece[] = [];
  for (const piece of pieces) {
    const distances = piece.points.map((point) => (piece.polygon === polygon ? 0 : sideOf(plane, point)));
    const ahead = distances.some((distance) => distance > 0);
    const behind = distances.some((distance) => distance < 0);
    if (ahead && behind) {
      front.push({ ...piece, points: clip(piece.points, distances, 1) });
      back.push({ ...piece, points: clip(piece.points, distances, -1) });
    } else if (ahead || behind) (ahead ? front : back).push(piece);
    else (dot(piece.plane.normal, plane.normal) > 0 ? back : front).push({ ...piece, used: true });
  }
  return { front, back };
}

/** A solid-leaf tree of `BPnN` nodes. Polygons are numbered by their place in the list. */
export function physicsTree(polygons: Vec3[][]): BspNode {
  let leaves = 0;
  function build(pieces: Piece[], solid: boolean): BspNode {
    const keys = [...new Set(pieces.map(({ polygon }) => polygon))];
    const sphere = sphereAround(keys.flatMap((key) => polygons[key]));
    const splits = pieces
      .filter(({ used }) => !used)
      .slice(0, SPLITTERS_TRIED)
      .map((splitter) => ({ plane: splitter.plane, ...divide(pieces, splitter) }));
    if (splits.length === 0) return { tag: 'LEAF', index: leaves++, solid, sphere, polygons: keys };
    const [{ plane, front, back }] = splits.toSorted(
      (a, b) => a.front.length + a.back.length - b.front.length - b.back.length,
    );
    return { tag: 'BPnN', plane, positive: build(front, false), negative: build(back, true), sphere };
  }
  return build(
    polygons.map((points, polygon) => ({ polygon, points, plane: planeOf(points), used: false })),
    false,
  );
}

export function countLeaves({ positive, negative }: BspNode): number {
  return positive && negative ? countLeaves(positive) + countLeaves(negative) : 1;
}

/** One `BPOL` of everything that is drawn, under a `PORT` for each opening. Openings are numbered in the order given. */
export function drawingTree(polygons: Vec3[][], openings: number[]): BspNode {
  const sphere = sphereAround(polygons.flat());
  const visible = [...polygons.keys()].filter((key) => !openings.includes(key));
  return openings.reduceRight<BspNode>(
    (negative, polygon, portal) => ({
      tag: 'PORT',
      plane: planeOf(polygons[polygon]),
      positive: { tag: 'LEAF', index: portal },
      negative,
      sphere,
      polygons: [],
      portals: [{ polygon, portal }],
    }),
    { tag: 'BPOL', plane: { normal: [0, 0, 1], d: 0 }, sphere, polygons: visible },
  );
}

/** A convex volume, from planes that face into it. */
export function cellTree([plane, ...rest]: Plane[]): BspNode {
  return rest.length === 0 ? { tag: 'BPFL', plane } : { tag: 'BPnn', plane, positive: cellTree(rest) };
}
