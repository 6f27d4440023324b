import type { BuildingShell, Landblock, Placement, Records } from '@portalspace/dats';
import { MATRIX_FLOATS, originOf, subtract, type Vec3, writeMatrix } from '@portalspace/space';
import { type Lamp, loadLamps } from './lamps.ts';

/** Every placing of one model in a landblock. */
export interface PropGroup {
  modelId: number;
  /** Relative to the landblock's corner. */
  matrices: Float32Array<ArrayBuffer>;
  scaleMax: number;
}

/** What stands on one landblock's ground. */
export interface Props {
  buildings: BuildingShell[];
  objects: PropGroup[];
  scenery: PropGroup[];
  lamps: Lamp[];
}

function groupByModel(placements: Placement[], corner: Vec3): PropGroup[] {
  return [...new Set(placements.map(({ modelId }) => modelId))].map((modelId) => {
    const group = placements.filter((placement) => placement.modelId === modelId);
    const matrices = new Float32Array(group.length * MATRIX_FLOATS);
    group.forEach(({ origin, rotation, scale }, i) => {
      writeMatrix(matrices, i * MATRIX_FLOATS, rotation, scale, ...subtract(origin, corner));
    });
    return { modelId, matrices, scaleMax: group.reduce((most, { scale }) => Math.max(most, scale), 0) };
  });
}

export async function loadProps(records: Records, { id, buildings, objects, scenery }: Landblock): Promise<Props> {
  const { x, y } = originOf(id);
  return {
    buildings,
    objects: groupByModel(objects, [x, y, 0]),
    scenery: groupByModel(scenery, [x, y, 0]),
    lamps: await loadLamps(records, [...buildings, ...objects]),
  };
}
