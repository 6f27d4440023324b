import type { Elements, Regl, VertexArrayObject } from 'regl';
import type { Mesh } from '../mesh/mesh.ts';

export interface MeshBuffers {
  vao: VertexArrayObject;
  elements: Elements;
}

/** Uploads meshes when they are first drawn, and frees those that have not been for a while. */
export interface BufferCache {
  of(mesh: Mesh): MeshBuffers;
  /** Call between frames. */
  sweep(): void;
}

/** Long enough that looking around uploads nothing twice. */
const IDLE_FRAMES_MAX = 600;
const SWEEP_EVERY_FRAMES = 60;

export const locationsOf = (layout: object): Record<string, number> =>
  Object.fromEntries(Object.keys(layout).map((name, location) => [name, location]));

export function createBufferCache(regl: Regl, layout: Record<string, object>, stride: number): BufferCache {
  const uploaded = new Map<Mesh, MeshBuffers & { destroy(): void; lastFrame: number }>();
  let frame = 0;

  function upload({ vertices, indices }: Mesh): MeshBuffers & { destroy(): void } {
    const buffer = regl.buffer(vertices);
    const elements = regl.elements({ data: indices, primitive: 'triangles' });
    const vao = regl.vao({
      attributes: Object.values(layout).map((field) => ({ buffer, stride, ...field })),
      elements,
    });
    return { vao, elements, destroy: () => [vao, elements, buffer].forEach((owned) => owned.destroy()) };
  }

  return {
    of(mesh) {
      let buffers = uploaded.get(mesh);
      if (!buffers) uploaded.set(mesh, (buffers = { ...upload(mesh), lastFrame: frame }));
      buffers.lastFrame = frame;
      return buffers;
    },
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
