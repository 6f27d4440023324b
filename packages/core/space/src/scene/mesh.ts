import type { Finish } from '../finish.ts';
import { clamp } from '../math/portable.ts';
import type { Vec3 } from '../math/shapes.ts';
import { type Material, MaterialFlag } from './materials.ts';

/** A run of a mesh's indices. */
export interface Range {
  first: number;
  count: number;
}

/** Indexed triangles. A vertex carries its own material, so that one draw covers any number of surfaces. */
export interface Mesh {
  vertices: Uint8Array<ArrayBuffer>;
  indices: Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;
  /** Its vertices blend several joints, and have colours of their own. That takes a slower shader. */
  skinned?: boolean;
  /** It is a `ScenePiece`. Its vertices have colours of their own, and its faces may be of any size. */
  isPiece?: boolean;
  /** A renderer may ignore them. Only a `skinned` mesh or a piece has any. */
  finishes?: MeshFinishes;
  morphs?: MeshMorphs;
}

export const FINISH_FLOATS = 3;

export interface MeshFinishes {
  table: Finish[];
  /** For each vertex: its second u and v, and its finish, counted from 1, or 0 for none. */
  vertices: Float32Array<ArrayBuffer>;
}

export const MORPH_FLOATS = 8;

/** What moves its vertices before their joints do. Each instance ends with a weight for every target, padded to fours. */
export interface MeshMorphs {
  targets: number;
  /** Vertex `v` has the entries from `starts[v]` up to `starts[v + 1]`. */
  starts: Uint32Array<ArrayBuffer>;
  /**
   * What is added at a weight of 1. An entry is either x, y, z, the target, the normal's x, y, z, and 0;
   * or u, v, opacity, the target, red, green, blue, and 1.
   */
  entries: Float32Array<ArrayBuffer>;
}

/** What is drawn or left out together: a model, or one room. Solid triangles include cut-outs. */
export interface Section {
  solid: Range;
  blended: Range;
  images: number[];
}

export interface MeshVertex {
  position: Vec3;
  normal: Vec3;
  uv: [u: number, v: number];
  /** Which of its instance's matrices moves it. */
  joint: number;
  /** Baked lamplight. */
  light: Vec3;
  /** In a `skinned` mesh, in place of `light`: three more joints that move it, and their shares in 255ths. */
  skin?: { joints: ArrayLike<number>; weights: ArrayLike<number> };
}

export const VERTEX_BYTES = 40;
/** In the order of the shader's attribute locations. */
export const VERTEX_LAYOUT = {
  position: { offset: 0, size: 3, type: 'float' },
  uv: { offset: 12, size: 2, type: 'float' },
  normal: { offset: 20, size: 4, type: 'int8', normalized: true },
  color: { offset: 24, size: 4, type: 'uint8', normalized: true },
  /** Luminosity and diffuse in 255ths, flags, joint. */
  surface: { offset: 28, size: 4, type: 'uint8' },
  /** A skinned vertex has no lamplight. It keeps here the shares of its other three joints, then the first of those. */
  lamplight: { offset: 32, size: 4, type: 'uint8', normalized: true },
  /** The image's number, low byte first. Then a skinned vertex's last two joints. */
  image: { offset: 36, size: 4, type: 'uint8' },
} as const;

export interface MeshBuilder {
  /** Returns its index. */
  addVertex(vertex: MeshVertex, material: Material): number;
  /** A convex polygon, counter-clockwise from the front. */
  addPolygon(corners: number[], material: Material): void;
  /** Closes a section of all that was added since the last. */
  endSection(): void;
  finish(): { mesh: Mesh; sections: Section[] };
}

/** WebGL 2 reads a 16-bit index of 65,535 as "start a new strip". */
export const packIndices = (indices: number[], vertexCount: number): Mesh['indices'] =>
  vertexCount < 0xffff ? Uint16Array.from(indices) : Uint32Array.from(indices);

const byteOf = (share: number): number => Math.round(255 * clamp(share, 0, 1));

function writeVertex(view: DataView, at: number, vertex: MeshVertex, material: Material): void {
  for (let axis = 0; axis < 3; axis++) {
    view.setFloat32(at + VERTEX_LAYOUT.position.offset + 4 * axis, vertex.position[axis], true);
    view.setInt8(at + VERTEX_LAYOUT.normal.offset + axis, Math.round(127 * vertex.normal[axis]));
    view.setUint8(at + VERTEX_LAYOUT.color.offset + axis, byteOf(material.color[axis]));
    view.setUint8(at + VERTEX_LAYOUT.lamplight.offset + axis, byteOf(vertex.light[axis]));
  }
  view.setFloat32(at + VERTEX_LAYOUT.uv.offset, vertex.uv[0], true);
  view.setFloat32(at + VERTEX_LAYOUT.uv.offset + 4, vertex.uv[1], true);
  view.setUint8(at + VERTEX_LAYOUT.color.offset + 3, byteOf(material.opacity));
  const surface = byteOf(material.luminosity) | (byteOf(material.diffuse) << 8) | (material.flags << 16);
  view.setInt32(at + VERTEX_LAYOUT.surface.offset, surface | (vertex.joint << 24), true);
  view.setUint16(at + VERTEX_LAYOUT.image.offset, material.image, true);
  if (!vertex.skin) return;
  const { joints, weights } = vertex.skin;
  const [lamplight, image] = [at + VERTEX_LAYOUT.lamplight.offset, at + VERTEX_LAYOUT.image.offset];
  [lamplight + 3, image + 2, image + 3].forEach((jointAt, i) => {
    view.setUint8(lamplight + i, weights[i]);
    view.setUint8(jointAt, joints[i]);
  });
}

export function createMeshBuilder(): MeshBuilder {
  // Asking the view for its length would be a call into the engine for each vertex.
  let capacity = 64;
  let view = new DataView(new ArrayBuffer(capacity * VERTEX_BYTES));
  let vertexCount = 0;
  // All solid indices come before all blended ones, so that the ranges of neighbouring sections adjoin.
  const solid: number[] = [];
  const blended: number[] = [];
  const images = new Set<number>();
  const ends: { solid: number; blended: number; images: number[] }[] = [];

  return {
    addVertex(vertex, material) {
      if (vertexCount === capacity) {
        capacity *= 2;
        const grown = new Uint8Array(capacity * VERTEX_BYTES);
        grown.set(new Uint8Array(view.buffer));
        view = new DataView(grown.buffer);
      }
      writeVertex(view, vertexCount * VERTEX_BYTES, vertex, material);
      return vertexCount++;
    },
    addPolygon(corners, material) {
      const indices = material.flags & MaterialFlag.blended ? blended : solid;
      for (let i = 1; i + 1 < corners.length; i++) indices.push(corners[0], corners[i], corners[i + 1]);
      if (material.image !== 0) images.add(material.image);
    },
    endSection() {
      ends.push({ solid: solid.length, blended: blended.length, images: [...images] });
      images.clear();
    },
    finish() {
      const all = solid.concat(blended);
      const sections = ends.map((end, i): Section => {
        const start = ends[i - 1] ?? { solid: 0, blended: 0 };
        return {
          solid: { first: start.solid, count: end.solid - start.solid },
          blended: { first: solid.length + start.blended, count: end.blended - start.blended },
          images: end.images,
        };
      });
      const vertices = new Uint8Array(view.buffer.slice(0, vertexCount * VERTEX_BYTES));
      return { mesh: { vertices, indices: packIndices(all, vertexCount) }, sections };
    },
  };
}
