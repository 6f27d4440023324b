import type { Plane, Sphere } from '@portalspace/space';
import type { ByteReader } from '../byte-reader.ts';
import type { ByteWriter } from '../byte-writer.ts';
import { array, bool32, counted, i32, type Layout, list, struct, u16, u32 } from '../layout.ts';
import { plane, sphere } from './primitives.ts';

/** A node of a cell, physics or drawing tree. Which fields it has depends on its tag and on the kind of tree. */
export interface BspNode {
  /** Four letters, such as `BPnN`, `PORT` or `LEAF`. */
  tag: string;
  plane?: Plane;
  positive?: BspNode;
  negative?: BspNode;
  index?: number;
  solid?: boolean;
  sphere?: Sphere;
  polygons?: number[];
  portals?: { polygon: number; portal: number }[];
}

/** Retail trees reach 63 levels. The limit keeps a damaged one from exhausting the stack. */
const DEPTH_MAX = 1000;
/** Every other tag has no children, whatever its letters suggest. */
const HAS_POSITIVE = new Set(['BPnn', 'BPIn', 'BPnN', 'BPIN', 'PORT']);
const HAS_NEGATIVE = new Set(['BpnN', 'BpIN', 'BPnN', 'BPIN', 'PORT']);

type Body<K extends keyof BspNode> = Required<Pick<BspNode, K>>;
type Tail = Layout<Partial<BspNode>>;

/** `leaf`, `split` and `portal` are what follows a node's tag, plane and children. */
function tree(leaf: Tail, split: Tail, portal: Tail): Layout<BspNode> {
  const tailOf = (tag: string): Tail => (tag === 'LEAF' ? leaf : tag === 'PORT' ? portal : split);

  function read(r: ByteReader, depth: number): BspNode {
    if (depth > DEPTH_MAX) r.fail('too_large', `a BSP tree is deeper than ${DEPTH_MAX} levels`);
    const [d, c, b, a] = r.bytes(4);
    const node: BspNode = { tag: String.fromCharCode(a, b, c, d) };
    if (node.tag !== 'LEAF') node.plane = plane.read(r);
    if (HAS_POSITIVE.has(node.tag)) node.positive = read(r, depth + 1);
    if (HAS_NEGATIVE.has(node.tag)) node.negative = read(r, depth + 1);
    return Object.assign(node, tailOf(node.tag).read(r));
  }

  function write(w: ByteWriter, node: BspNode | undefined): void {
    if (!node) throw new RangeError('a BSP node lacks a child that its tag promises');
    for (let i = 3; i >= 0; i--) w.u8(node.tag.charCodeAt(i));
    if (node.tag !== 'LEAF') {
      if (!node.plane) throw new RangeError(`a ${node.tag} node needs a plane`);
      plane.write(w, node.plane);
    }
    if (HAS_POSITIVE.has(node.tag)) write(w, node.positive);
    if (HAS_NEGATIVE.has(node.tag)) write(w, node.negative);
    tailOf(node.tag).write(w, node);
  }

  return { bytesMin: 8, read: (r) => read(r, 0), write };
}

const nothing = struct({});
const plainLeaf = struct<Body<'index'>>({ index: i32 });

export const cellTree = tree(plainLeaf, nothing, nothing);

export const physicsTree = tree(
  struct<Body<'index' | 'solid' | 'sphere' | 'polygons'>>({ index: i32, solid: bool32, sphere, polygons: list(u16) }),
  struct<Body<'sphere'>>({ sphere }),
  nothing,
);

export const drawingTree = tree(
  plainLeaf,
  struct<Body<'sphere' | 'polygons'>>({ sphere, polygons: list(u16) }),
  counted<Body<'sphere' | 'polygons' | 'portals'>, 'polygonCount' | 'portalCount'>(
    { polygonCount: ({ polygons }) => polygons.length, portalCount: ({ portals }) => portals.length },
    {
      sphere,
      polygonCount: u32,
      portalCount: u32,
      polygons: ({ polygonCount }) => array(u16, polygonCount),
      portals: ({ portalCount }) => array(struct({ polygon: u16, portal: u16 }), portalCount),
    },
  ),
);
