// Morph targets: a mesh's own, and the changes that a VRM's expressions make to materials.
import type { Material, Node, Primitive } from '@gltf-transform/core';
import type { ModelPiece, MorphTarget, PieceMorph } from '@portalspace/space';
import { mat3, vec3 } from 'gl-matrix';
import type { Dials } from './dials.ts';
import { expectWithin } from './limits.ts';
import { numbersOf } from './read.ts';

/** What a material becomes at a weight of 1. */
export interface Repaint {
  /** In linear light. */
  color?: number[];
  uv?: { scale: number[]; offset: number[] };
}

/** A piece, and what it was made from. */
export interface PieceSource {
  node: Node;
  primitive: Primitive;
  /** The primitive's vertex for each of the piece's. */
  vertices: Uint32Array;
  /** From glTF's axes to the piece's, for offsets and for normals. */
  linear: mat3;
  turn: mat3;
  /** The piece, if its material were changed so. */
  repainted(change: Repaint): Pick<ModelPiece, 'uvs' | 'colors'>;
}

/** Exporters leave noise in vertices that a target does not move. It is this share of the greatest offset, or less. */
const NOISE_SHARE = 1e-4;

export const savedWeightsOf = (node: Node): number[] =>
  node.getWeights().length > 0 ? node.getWeights() : node.getMesh()!.getWeights();

/** Early VRM exporters kept the names with each primitive. One that has no name goes by its index. */
function targetNamesOf(node: Node): string[] {
  const lists = node
    .getMesh()!
    .listPrimitives()
    .map((primitive) => {
      const { targetNames } = primitive.getExtras() as { targetNames?: unknown[] };
      return primitive.listTargets().map((target, i) => {
        const early = targetNames?.[i];
        return (typeof early === 'string' && early) || String(target.getName() || i);
      });
    });
  return lists.reduce((longest, names) => (names.length > longest.length ? names : longest), []);
}

type Streams = Omit<PieceMorph, 'target' | 'vertices'>;

/** Keeps the vertices that some stream changes. Each stream has an element for every vertex. */
function sparse(target: number, count: number, streams: Streams): PieceMorph[] {
  const given = Object.entries(streams).filter(([, numbers]) => numbers) as [string, Float32Array][];
  const isChanged = new Uint8Array(count);
  for (const [, numbers] of given) {
    const noise = NOISE_SHARE * numbers.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    const size = numbers.length / count;
    for (let at = 0; at < numbers.length; at++) if (Math.abs(numbers[at]) > noise) isChanged[Math.floor(at / size)] = 1;
  }
  const vertices = Uint32Array.from(isChanged.keys()).filter((vertex) => isChanged[vertex]);
  const kept = given.map(([name, numbers]) => {
    const size = numbers.length / count;
    const pick = (_: number, at: number): number => numbers[size * vertices[Math.floor(at / size)] + (at % size)];
    return [name, new Float32Array(size * vertices.length).map(pick)];
  });
  return vertices.length > 0 ? [{ target, vertices, ...(Object.fromEntries(kept) as Streams) }] : [];
}

/** Lists a file's targets, and gives each piece its share of them. */
export class Morphs {
  readonly targets: MorphTarget[] = [];
  readonly #ofNode = new Map<Node, number[]>();
  readonly #ofMaterial = new Map<Material | null, (Repaint & { target: number })[]>();
  #vertexCount = 0;

  /** The targets of the nodes in `dialled` can be moved by clips. */
  constructor(meshNodes: Node[], dials: Dials, dialled: (node: Node) => boolean) {
    for (const node of meshNodes) {
      const targets = targetNamesOf(node).map((name, index) => {
        const saved = savedWeightsOf(node)[index] ?? 0;
        return this.#add({
          name,
          saved,
          part: dialled(node) ? dials.add(saved, { node, channel: 'weights', index }) : undefined,
        });
      });
      this.#ofNode.set(node, targets);
    }
  }

  /** Nothing if the node's mesh has no such target. */
  targetOf(node: Node, index: number): number | undefined {
    return this.#ofNode.get(node)?.[index];
  }

  /** Makes a target of a change to a material. */
  addRepaint(material: Material, change: Repaint): number {
    const target = this.#add({ name: '', saved: 0 });
    this.#ofMaterial.set(material, [...(this.#ofMaterial.get(material) ?? []), { ...change, target }]);
    return target;
  }

  /** Nothing if no target changes the piece. */
  of(piece: ModelPiece, { node, primitive, vertices, linear, turn, repainted }: PieceSource): PieceMorph[] | undefined {
    const count = vertices.length;
    const isShaded = primitive.getAttribute('NORMAL') !== null;
    const shapes = primitive.listTargets().flatMap((target, index) => {
      const read = (name: string, convert: (offset: vec3, vertex: number) => void): Float32Array | undefined => {
        const accessor = target.getAttribute(name);
        if (!accessor) return undefined;
        const [numbers, converted] = [numbersOf(accessor), new Float32Array(3 * count)];
        vertices.forEach((vertex, i) => {
          if (!(numbers[3 * vertex] || numbers[3 * vertex + 1] || numbers[3 * vertex + 2])) return;
          converted.set(numbers.subarray(3 * vertex, 3 * vertex + 3), 3 * i);
          convert(converted.subarray(3 * i, 3 * i + 3), i);
        });
        return converted;
      };
      // A piece's normals are scaled back to unit length, and so must their changes be.
      const shrink = 1 / Math.cbrt(Math.abs(mat3.determinant(turn)) || 1);
      return sparse(this.targetOf(node, index)!, count, {
        offsets:
          read('POSITION', (offset) => vec3.transformMat3(offset, offset, linear)) ?? new Float32Array(3 * count),
        normals: isShaded
          ? read('NORMAL', (offset) => vec3.scale(offset, vec3.transformMat3(offset, offset, turn), shrink))
          : undefined,
      });
    });
    const paints = (this.#ofMaterial.get(primitive.getMaterial()) ?? []).flatMap((change) => {
      const { uvs, colors } = repainted(change);
      return sparse(change.target, count, {
        offsets: new Float32Array(3 * count),
        uvs: change.uv && uvs.map((value, at) => value - piece.uvs[at]),
        colors: change.color && Float32Array.from(colors, (value, at) => (value - piece.colors[at]) / 255),
      });
    });
    const morphs = [...shapes, ...paints];
    for (const morph of morphs) this.#vertexCount += morph.vertices.length;
    expectWithin('vertices moved by morph targets, counting each target', this.#vertexCount, 'Remove some shape keys');
    return morphs.length > 0 ? morphs : undefined;
  }

  #add(target: MorphTarget): number {
    expectWithin('morph targets', this.targets.push(target), 'Remove some shape keys');
    return this.targets.length - 1;
  }
}
