import { type ChunkKey, outdoorCellAt, type Placement, type Position, type Quat } from '@portalspace/space';
import type { ChunkContents } from './commands.ts';

/** A building or an object. Every client derives these from the world's source, so they are never replicated. */
export interface StaticEntity {
  id: number;
  kind: 'building' | 'object';
  modelId: number;
  position: Position;
  rotation: Quat;
}

/** Chunks in the first 256 columns and rows have room for any number. Their ids are above every id of a live entity. */
const HOME = { keys: 0x10000, idsPerChunk: 0x1_0000_0000, firstObject: 0x10000 };
/** Other chunks' keys take 38 of the 53 bits that a number holds exactly. Their ids are above those of `HOME`. */
const FAR = { firstId: 0x2_0000_0000_0000, idsPerChunk: 0x8000 };

/** How many buildings and objects a chunk may have. Scenery does not count. */
export const staticsMaxOf = (chunk: ChunkKey): number => (chunk < HOME.keys ? HOME : FAR).idsPerChunk;

/** Their ids follow from the chunk and their place in its lists, so they return with it. */
export function listStatics(chunk: ChunkKey, { buildings, objects }: ChunkContents): StaticEntity[] {
  const isHome = chunk < HOME.keys;
  const first = isHome ? (chunk + 1) * HOME.idsPerChunk : FAR.firstId + chunk * FAR.idsPerChunk;
  const firstObject = first + (isHome ? HOME.firstObject : buildings.length);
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
    ...objects.map((placement, index) => describe(firstObject + index, 'object', placement)),
  ];
}
