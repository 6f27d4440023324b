// Finds a vehicle's wheels, doors, seats and so on by the words in its nodes' names.
import type { Node } from '@gltf-transform/core';
import {
  add,
  cross,
  dot,
  type ModelPiece,
  MOVING_ROLES,
  normalize,
  subtract,
  times,
  type Vec3,
  type VehiclePart,
} from '@portalspace/space';
import { Bounds } from './extent.ts';
import type { Hierarchy } from './hierarchy.ts';

type Role = VehiclePart['role'];
type Roles = ReadonlyMap<Node, Role>;

/** Each moving part takes one of a model's joints. */
const PARTS_MAX = 64;

/** A node has the first role that its name fits. The names are in lower case, with spaces between their words. */
const PATTERNS: [RegExp, Role | undefined][] = [
  [/\b(collision|spare|arch|well|guard|fender|column|rod|belt|house)\b/, undefined],
  [/\bsteering( ?wheel)?\b|\bhelm\b/, 'steeringWheel'],
  [/\b(wheel|tyre|tire)s?\b/, 'wheel'],
  [/^(?!.*\b(boot|trunk|hood|bonnet|hatch)\b).*\bdoor\b/, 'door'],
  [/\bseat\b.*\bdriver\b|\bdriver\b.*\bseat\b/, 'driversSeat'],
  [/\bseat\b/, 'seat'],
  [/\bforks?\b/, 'fork'],
  [/\bpropell[eo]r\b/, 'propeller'],
  [/\bhead ?(light|lamp)s?\b/, 'headlamp'],
  [/\b(tail|brake|rear) ?(light|lamp)s?\b/, 'tailLamp'],
];

function roleOfName(name: string): Role | undefined {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').replace(/[^a-z]+/gi, ' ');
  return PATTERNS.find(([pattern]) => pattern.test(words.toLowerCase()))?.[1];
}

const ancestorsOf = (node: Node): Node[] => {
  const line: Node[] = [];
  for (let next = node.getParentNode(); next; next = next.getParentNode()) line.push(next);
  return line;
};

/** A node that only groups others of its kind, such as `Wheels`, is no part, and nor is a piece of a part. */
export function rolesOfNodes(nodes: Node[]): Roles {
  const roles = new Map(
    nodes.flatMap((node) => [roleOfName(node.getName())].flatMap((role) => (role ? [[node, role] as const] : []))),
  );
  const isGroup = (node: Node): boolean =>
    !node.getMesh() &&
    /s[^a-z]*$/i.test(node.getName()) &&
    node.listChildren().filter((child) => roles.get(child) === roles.get(node)).length > 1;
  for (const node of [...roles.keys()].filter(isGroup)) roles.delete(node);
  const isPiece = ([node, role]: [Node, Role]): boolean => ancestorsOf(node).some((above) => roles.get(above) === role);
  return new Map([...roles].filter((entry) => !isPiece(entry)).slice(0, PARTS_MAX));
}

/** A house has doors too, and stays rigid. */
export function movingNodesOf(roles: Roles): Node[] {
  const moving = [...roles].filter(([, role]) => MOVING_ROLES.some((known) => known === role));
  return moving.some(([, role]) => role !== 'door' && role !== 'fork') ? moving.map(([node]) => node) : [];
}

/** The normal of the plane in which the points of a ring lie. */
function axisOfRing(pieces: Float32Array[], middle: Vec3): Vec3 {
  const points = pieces.flatMap((piece) => {
    const count = Math.min(64, piece.length / 3);
    const at = (i: number): number => 3 * Math.floor((i * piece.length) / 3 / count);
    return Array.from({ length: count }, (_, i) => subtract([...piece.subarray(at(i), at(i) + 3)] as Vec3, middle));
  });
  let sum: Vec3 = [0, 0, 0];
  for (const one of points.slice(0, 256)) {
    for (const other of points.slice(0, 256)) {
      const normal = cross(one, other);
      // It faces the driver, who is behind it and above.
      sum = add(sum, times(normal, Math.sign(dot(normal, [0, -1, 0.5]))));
    }
  }
  return normalize(sum);
}

/** `points` has each piece's vertices, at rest. */
export function vehiclePartsOf(
  roles: Roles,
  hierarchy: Hierarchy,
  pieces: ModelPiece[],
  points: Float32Array[],
): VehiclePart[] {
  const matrices = hierarchy.matrices();
  const owners = pieces.map(({ node }) =>
    roles.size > 0
      ? [hierarchy.nodes[node], ...ancestorsOf(hierarchy.nodes[node])].find((at) => roles.has(at))
      : undefined,
  );
  const boxOf = (all: ArrayLike<number>[]): Bounds =>
    all.reduce((box: Bounds, each) => box.include(each), new Bounds());
  const isBody = (owner: Node | undefined): boolean =>
    !owner || !['wheel', 'fork', 'propeller'].includes(roles.get(owner)!);
  const hull = points.filter((_, i) => isBody(owners[i]));
  const body = boxOf(hull.length > 0 ? hull : points);
  const named = Array.from(roles, ([owner, role]): VehiclePart => {
    const node = hierarchy.partOf(owner);
    const own = points.filter((_, i) => owners[i] === owner);
    // An empty marks a spot.
    const { least, greatest, center } = boxOf(own.length > 0 ? own : [Array.from(matrices[node]).slice(12, 15)]);
    return {
      node,
      role,
      min: least,
      max: greatest,
      ...(role === 'steeringWheel' && { axis: axisOfRing(own, center) }),
    };
  });
  return [{ node: -1, role: 'body', min: body.least, max: body.greatest }, ...named];
}
