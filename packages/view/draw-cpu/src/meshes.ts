// The meshes in a kernel's memory.
import type { MeshData } from './drawing.ts';
import type { Kernel } from './kernel.ts';

export interface HeldMesh {
  kind: number;
  vertexCount: number;
  indexCount: number;
  vertices: number;
  indices: number;
  morphs: { starts: number; entries: number; weightBytes: number } | undefined;
  /** What the kernel needs to know of a range of its indices. It is 0 for a range that is not whole. */
  runOf(first: number, count: number): number;
}

export interface Meshes {
  /** Without `data`, it is released. */
  change(id: number, data: MeshData | undefined): void;
  get(id: number): HeldMesh;
}

/** A wing's rooms are drawn in ever other ranges. Past this many, all are measured afresh. */
const RUNS_MAX = 512;

/** The least and greatest corners of a box, the lowest vertex, and the one after the highest. */
function measureRun(
  { vertices, vertexBytes, indices }: MeshData,
  first: number,
  count: number,
): Float32Array | undefined {
  const floats = new Float32Array(vertices.buffer, vertices.byteOffset, vertices.byteLength / 4);
  const run = Float32Array.of(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity, 0, 0);
  let [low, high] = [Infinity, 0];
  for (let i = first; i < first + count; i++) {
    low = Math.min(low, indices[i]);
    high = Math.max(high, indices[i] + 1);
    for (let axis = 0, at = (indices[i] * vertexBytes) / 4; axis < 3; axis++, at++) {
      if (floats[at] < run[axis]) run[axis] = floats[at];
      if (floats[at] > run[3 + axis]) run[3 + axis] = floats[at];
    }
  }
  new Uint32Array(run.buffer).set([low, high], 6);
  return low < high && high * vertexBytes <= vertices.byteLength ? run : undefined;
}

export function createMeshes(kernel: Kernel): Meshes {
  const held = new Map<number, HeldMesh & { release(): void }>();

  function hold(data: MeshData): HeldMesh & { release(): void } {
    const runs = new Map<number, number>();
    const indexCount = data.indices.length;
    const vertices = kernel.copyIn(data.vertices);
    const indices = kernel.copyIn(new Uint32Array(data.indices));
    const morphs = data.morphs && {
      starts: kernel.copyIn(data.morphs.starts),
      entries: kernel.copyIn(data.morphs.entries),
      weightBytes: 16 * Math.ceil(data.morphs.targets / 4),
    };
    function forgetRuns(): void {
      for (const run of runs.values()) kernel.release(run);
      runs.clear();
    }
    return {
      kind: data.kind,
      vertexCount: data.vertices.byteLength / data.vertexBytes,
      indexCount,
      vertices,
      indices,
      morphs,
      runOf(first, count) {
        const key = first * (indexCount + 1) + count;
        if (!runs.has(key)) {
          if (runs.size === RUNS_MAX) forgetRuns();
          const run = measureRun(data, first, count);
          runs.set(key, run ? kernel.copyIn(run) : 0);
        }
        return runs.get(key)!;
      },
      release() {
        forgetRuns();
        for (const address of [vertices, indices, morphs?.starts ?? 0, morphs?.entries ?? 0]) kernel.release(address);
      },
    };
  }

  return {
    change(id, data) {
      held.get(id)?.release();
      if (data) held.set(id, hold(data));
      else held.delete(id);
    },
    get: (id) => held.get(id)!,
  };
}
