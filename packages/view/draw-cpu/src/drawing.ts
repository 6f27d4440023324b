// A frame as it is posted to the threads that draw it. Meshes and images travel once, and go by number after that.
import type { Frame, Mask, Mipmaps, Pass, PortalsPass, ShadowPass, SketchPass } from '@portalspace/frame';
import type { Mesh, SkyObjectState } from '@portalspace/space/scene';

export interface MeshData extends Pick<Mesh, 'morphs'> {
  /** One of the kinds in `layout.ts`. */
  kind: number;
  vertexBytes: number;
  vertices: Uint8Array | Float32Array;
  indices: Uint16Array | Uint32Array;
}

/** Without `data` or `mipmaps`, it is no longer needed. */
export type Change = { mesh: number; data?: MeshData } | { image: number; mipmaps?: Mipmaps };

/** A batch is its mesh, its first index and their count, its first texel, its texels for each instance, its instances, and 1 if those are morphed. */
export const BATCH_NUMBERS = 7;
/** A chunk is its mesh, and the x, y and z of its origin from the eye. A tile's slide follows, and 1 if it has a sheet of water. */
export const CHUNK_NUMBERS = 9;

export type Step = { mask?: Mask | undefined } & (
  | (Omit<ShadowPass, 'casters'> & { batches: number[] })
  | { kind: 'models'; isBlended: boolean; baked: boolean; batches: number[] }
  | { kind: 'terrain' | 'water'; chunks: number[] }
  | { kind: 'sky'; objects: { batches: number[]; state: SkyObjectState }[] }
  | (Omit<SketchPass, 'vertices'> & { mesh: number })
  | PortalsPass
  | Extract<Pass, { kind: 'clear' | 'sprites' }>
);

export interface Drawing extends Omit<Frame, 'passes' | 'instanceFloats'> {
  width: number;
  height: number;
  /** How far away the last trees are drawn. */
  treeMeters: number;
  changes: Change[];
  steps: Step[];
}
