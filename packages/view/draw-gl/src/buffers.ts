import { FINISH_FLOATS, type Mesh } from '@portalspace/space/scene';
import type { Regl, VertexArrayObject } from 'regl';
import type { MeshData } from './mesh-data.ts';

interface Upload {
  /** It holds the indices too. */
  vao: VertexArrayObject;
  data: MeshData | undefined;
  lastFrame: number;
  destroy(): void;
}

/** Uploads meshes when they are first drawn, and frees those that have not been for a while. */
export interface BufferCache {
  of(mesh: Mesh): VertexArrayObject;
  /** Of a mesh that has finishes or morph targets. */
  dataOf(mesh: Mesh): MeshData | undefined;
  /** Call between frames. */
  sweep(): void;
  destroy(): void;
}

/** Long enough that looking around uploads nothing twice. */
const IDLE_FRAMES_MAX = 600;
const SWEEP_EVERY_FRAMES = 60;

export const locationsOf = (layout: object): Record<string, number> =>
  Object.fromEntries(Object.keys(layout).map((name, location) => [name, location]));

/** A mesh's finishes are the attribute after those of `layout`. */
export function createBufferCache(
  regl: Regl,
  layout: Record<string, object>,
  stride: number,
  uploadData?: (mesh: Mesh) => MeshData | undefined,
): BufferCache {
  const uploaded = new Map<Mesh, Upload>();
  let frame = 0;

  function upload(mesh: Mesh): Upload {
    const buffer = regl.buffer(mesh.vertices);
    const finishes = mesh.finishes && regl.buffer(mesh.finishes.vertices);
    const elements = regl.elements({ data: mesh.indices, primitive: 'triangles' });
    const attributes = Object.values(layout).map((field): object => ({ buffer, stride, ...field }));
    if (finishes) attributes.push({ buffer: finishes, size: FINISH_FLOATS });
    const vao = regl.vao({ attributes, elements });
    const data = uploadData?.(mesh);
    const destroy = (): void => [vao, elements, buffer, finishes, data].forEach((owned) => owned?.destroy());
    return { vao, data, lastFrame: frame, destroy };
  }

  function use(mesh: Mesh): Upload {
    let buffers = uploaded.get(mesh);
    if (!buffers) uploaded.set(mesh, (buffers = upload(mesh)));
    buffers.lastFrame = frame;
    return buffers;
  }

  return {
    of: (mesh) => use(mesh).vao,
    dataOf: (mesh) => use(mesh).data,
    destroy: () => uploaded.forEach((buffers) => buffers.destroy()),
    sweep() {
      if (++frame % SWEEP_EVERY_FRAMES !== 0) return;
      for (const [mesh, buffers] of uploaded) {
        if (frame - buffers.lastFrame < IDLE_FRAMES_MAX) continue;
        buffers.destroy();
        uploaded.delete(mesh);
      }
    },
  };
}
