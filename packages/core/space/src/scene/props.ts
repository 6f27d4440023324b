import type { BuildingShell, Placement } from '../chunk.ts';
import { type ChunkKey, originOf } from '../coordinates.ts';
import { MATRIX_FLOATS, writeMatrix } from '../math/matrices.ts';
import { subtract } from '../math/vectors.ts';
import type { Lamp } from './lamps.ts';

/** Every placing of one model in a chunk. */
export interface PropGroup {
  modelId: number;
  /** Relative to the chunk's corner. */
  matrices: Float32Array<ArrayBuffer>;
  scaleMax: number;
}

/** What stands on one chunk's ground. */
export interface Props {
  buildings: BuildingShell[];
  objects: PropGroup[];
  scenery: PropGroup[];
  lamps: Lamp[];
}

export function groupByModel(placements: Placement[], chunk: ChunkKey): PropGroup[] {
  const { x, y } = originOf(chunk);
  return [...new Set(placements.map(({ modelId }) => modelId))].map((modelId) => {
    const group = placements.filter((placement) => placement.modelId === modelId);
    const matrices = new Float32Array(group.length * MATRIX_FLOATS);
    group.forEach(({ origin, rotation, scale }, i) => {
      writeMatrix(matrices, i * MATRIX_FLOATS, rotation, scale, ...subtract(origin, [x, y, 0]));
    });
    return { modelId, matrices, scaleMax: group.reduce((most, { scale }) => Math.max(most, scale), 0) };
  });
}
