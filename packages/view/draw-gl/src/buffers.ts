import type { Mesh } from '@portalspace/space/scene';
import type { Regl, VertexArrayObject } from 'regl';

interface Upload {
  /** It holds the indices too. */
  vao: VertexArrayObject;
  lastFrame: number;
  destroy(): void;
}

/** Uploads meshes when they are first drawn, and frees those that have not been for a while. */
export interface BufferCache {
  of(mesh: Mesh): VertexArrayObject;
  /** Call between frames. */
  sweep(): void;
}

/** Long enough that looking around uploads nothing twice. */
const IDLE_FRAMES_MAX = 600;
const SWEEP_EVERY_FRAMES = 60;

export const locationsOf = (layout: object): Record<string, number> =>
  Object.fromEntries(Object.keys(layout).map((name, location) => [name, location]));

export function createBufferCache(regl: Regl, layout: Record<string, object>, stride: number): BufferCache {
  const uploaded = new Map<Mesh, Upload>();
  let frame = 0;

  function upload({ vertices, indices }: Mesh): Upload {
    const buffer = regl.buffer(vertices);
    const elements = regl.elements({ data: indices, primitive: 'triangles' });
    const vao = regl.vao({
      attributes: Object.values(layout).map((field) => ({ buffer, stride, ...field })),
      elements,
    });
    return { vao, lastFrame: frame, destroy: () => [vao, elements, buffer].forEach((owned) => owned.destroy()) };
  }

  return {
    of(mesh) {
      let buffers = uploaded.get(mesh);
      if (!buffers) uploaded.set(mesh, (buffers = upload(mesh)));
      buffers.lastFrame = frame;
      return buffers.vao;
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
