import { type ChunkKey, outdoorCellAt, type Position, type Quat } from '@portalspace/space';
import type { Placement } from '@portalspace/dats';
import type { LandblockContents } from './commands.ts';

/** A building or an object. Every client derives these from the dats, so they are never replicated. */
export interface StaticEntity {
  id: number;
  kind: 'building' | 'object';
  modelId: number;
  position: Position;
  rotation: Quat;
}

/** Above every id of a live entity, with room for more in a landblock than a record can list. */
const IDS_PER_LANDBLOCK = 0x100000000;
const FIRST_OBJECT = 0x10000;

/** Their ids follow from the landblock and their place in its lists, so they return with it. */
export function listStatics(landblock: ChunkKey, { buildings, objects }: LandblockContents): StaticEntity[] {
  const first = (landblock + 1) * IDS_PER_LANDBLOCK;
  const describe = (
    id: number,
    kind: StaticEntity['kind'],
    { modelId, origin: [x, y, z], rotation }: Placement,
  ): StaticEntity => ({
    id,
    kind,
    modelId,
    position: { x, y, z, cell: outdoorCellAt(x, y) },
    rotation,
  });
  return [
    ...buildings.map((placement, index) => describe(first + index, 'building', placement)),
    ...objects.map((placement, index) => describe(first + FIRST_OBJECT + index, 'object', placement)),
  ];
}
