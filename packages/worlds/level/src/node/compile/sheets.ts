// Tells solid bodies from sheets. A body blocks only from outside, which lets the mover know when someone is in it.
// A material cannot say which is which, since Blender makes every one double-sided.
import type { SceneMesh } from '@portalspace/gltf/scene';
import { cross, dot, mixBits, subtract, type Vec3 } from '@portalspace/space';
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { Extent } from '../../layout.ts';
import { type Copy, cornerOf, Flag, include, noExtent, type Soup } from './soup.ts';

/** A body may lack its underside, if its open edges are all this near to its lowest point. */
const UNDERSIDE_METERS = 0.02;
const VOLUME_MIN = 1e-7;
/** A closed shape that is this large each way may be a room. */
const ROOM_METERS = 2.2;
/** What stands in a room may be sunk this far into its floor. */
const SUNK_METERS = 0.5;
/** With more pairs of shapes than this to compare, all that may be rooms are taken for rooms. */
const COMPARISONS_MAX = 50_000_000;

/** For each vertex of a mesh: which connected shape it is in, and whether it lies on an open edge. */
interface Topology {
  shapes: Uint32Array;
  shapeCount: number;
  isOnRim: Uint8Array;
}

interface Shape extends Extent {
  rimTop: number;
  volume: number;
  isTwoSided: boolean;
}

function topologyOf({ positions, corners }: SceneMesh): Topology {
  const same = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const roots = same.slice();
  function rootOf(vertex: number): number {
    while (roots[vertex] !== vertex) vertex = roots[vertex] = roots[roots[vertex]];
    return vertex;
  }
  // Where each edge has a twin that runs the other way, what leaves a vertex cancels what arrives.
  const balance = new Int32Array(same.length);
  for (let at = 0; at < corners.length; at++) {
    const [from, to] = [same[corners[at]], same[corners[at % 3 === 2 ? at - 2 : at + 1]]];
    balance[from] += mixBits(to + 1);
    balance[to] -= mixBits(from + 1);
    roots[rootOf(from)] = rootOf(to);
  }
  const numbers = new Uint32Array(same.length);
  let shapeCount = 0;
  const shapes = same.map((vertex) => (numbers[rootOf(vertex)] ||= ++shapeCount) - 1);
  return { shapes, shapeCount, isOnRim: Uint8Array.from(same, (vertex) => Number(balance[vertex] !== 0)) };
}

/** The shape of each triangle of the soup. */
function measureShapes(soup: Soup, copies: Copy[]): Shape[] {
  const topologies = new Map<SceneMesh, Topology>();
  const ofTriangles: Shape[] = [];
  let first = 0;
  for (const { mesh } of copies) {
    if (!topologies.has(mesh)) topologies.set(mesh, topologyOf(mesh));
    const { shapes: numbers, shapeCount, isOnRim } = topologies.get(mesh)!;
    const shapes = Array.from({ length: shapeCount }, (): Shape => {
      const { least, greatest } = noExtent();
      return { least, greatest, rimTop: -Infinity, volume: 0, isTwoSided: false };
    });
    numbers.forEach((number, own) => {
      const [shape, at] = [shapes[number], 3 * (first + own)];
      include(shape, soup.positions, at);
      if (isOnRim[own]) shape.rimTop = Math.max(shape.rimTop, soup.positions[at + 2]);
    });
    for (let own = 0; own < mesh.paints.length; own++) {
      const [shape, triangle] = [shapes[numbers[mesh.corners[3 * own]]], ofTriangles.length];
      const corner = (i: number): Vec3 => subtract(cornerOf(soup, triangle, i), shape.least);
      shape.volume += dot(corner(0), cross(corner(1), corner(2))) / 6;
      shape.isTwoSided ||= (soup.flags[triangle] & Flag.twoSided) !== 0;
      ofTriangles.push(shape);
    }
    first += numbers.length;
  }
  return ofTriangles;
}

const isClosed = ({ least, greatest, rimTop, volume }: Shape): boolean =>
  volume > VOLUME_MIN && rimTop < Math.min(least[2] + UNDERSIDE_METERS, (least[2] + greatest[2]) / 2);

const mayBeRoom = (shape: Shape): boolean =>
  shape.isTwoSided && isClosed(shape) && Math.min(...subtract(shape.greatest, shape.least)) >= ROOM_METERS;

const holds = (outer: Extent, inner: Extent): boolean =>
  inner.least[0] > outer.least[0] &&
  inner.greatest[0] < outer.greatest[0] &&
  inner.least[1] > outer.least[1] &&
  inner.greatest[1] < outer.greatest[1] &&
  inner.least[2] > outer.least[2] - SUNK_METERS &&
  inner.greatest[2] < outer.greatest[2];

/** A closed shape is a room, and no body, if it can be seen from inside and has something in it, or is all there is. */
export function markSheets(soup: Soup, copies: Copy[], landmarks: Vec3[]): void {
  const ofTriangles = measureShapes(soup, copies);
  const shapes = [...new Set(ofTriangles)];
  const things = [...shapes, ...landmarks.map((point) => ({ least: point, greatest: point }))];
  const candidates = shapes.filter(mayBeRoom);
  const areAllRooms = shapes.length === 1 || candidates.length * things.length > COMPARISONS_MAX;
  const rooms = new Set(candidates.filter((shape) => areAllRooms || things.some((thing) => holds(shape, thing))));
  ofTriangles.forEach((shape, triangle) => {
    if (!isClosed(shape) || rooms.has(shape)) soup.flags[triangle] |= Flag.sheet;
  });
}
