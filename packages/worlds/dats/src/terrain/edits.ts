import type { Result } from '@portalspace/common';
import type { LandBlock, RecordOf, RecordType } from '@portalspace/dat';
import { type ChunkEdit, type ChunkKey, vertexEditsIn } from '@portalspace/space';
import { landblockOfCell } from '../map.ts';
import type { RecordFailure, Records } from '../records.ts';
import { roadOf, sceneSlotOf, terrainTypeOf, terrainWord } from './patch.ts';

/** What a LandBlock holds for one vertex. */
export interface VertexGround {
  /** An index into the region's height table. */
  height: number;
  type: number;
  road: number;
  /** The scene slot, which chooses what grows there. */
  scenery: number;
}

/** Replaces some of what a LandBlock holds for the vertex with this `vertexIndex`. */
export type GroundEdit = { vertex: number } & Partial<VertexGround>;

export function groundOfVertex({ height, terrain }: LandBlock, vertex: number): VertexGround {
  const word = terrain[vertex];
  return { height: height[vertex], type: terrainTypeOf(word), road: roadOf(word), scenery: sceneSlotOf(word) };
}

/** The bits of a terrain word that have no known meaning. */
const SPARE_BITS = 0x0780;

function editGround(original: LandBlock, edits: readonly GroundEdit[]): LandBlock {
  const edited = { ...original, height: [...original.height], terrain: [...original.terrain] };
  for (const { vertex, ...changed } of edits) {
    const { height, type, road, scenery } = { ...groundOfVertex(original, vertex), ...changed };
    edited.height[vertex] = height;
    edited.terrain[vertex] = (original.terrain[vertex] & SPARE_BITS) | terrainWord(type, scenery, road);
  }
  return edited;
}

/** The same records, except that each LandBlock for which `replace` gives an answer comes from there. */
export function replaceGround(
  records: Records,
  replace: (landblock: ChunkKey, id: number) => Promise<Result<LandBlock, RecordFailure>> | undefined,
): Records {
  function find<T extends RecordType>(type: T, id: number): Promise<Result<RecordOf<T>, RecordFailure>> {
    const replaced = type === 'LandBlock' ? replace(landblockOfCell(id), id) : undefined;
    return (replaced as Promise<Result<RecordOf<T>, RecordFailure>> | undefined) ?? records.find(type, id);
  }
  async function get<T extends RecordType>(type: T, id: number): Promise<RecordOf<T> | undefined> {
    const found = await find(type, id);
    return found.ok ? found.value : records.get(type, id);
  }
  return { ...records, find, get };
}

/** Records with edits laid over their terrain. The edits are asked for at each read. */
export function layGroundEdits(records: Records, editsOf: (landblock: ChunkKey) => readonly ChunkEdit[]): Records {
  return replaceGround(records, (landblock, id) => {
    const edits = vertexEditsIn(editsOf(landblock));
    if (edits.length === 0) return undefined;
    return records
      .find('LandBlock', id)
      .then((found) => (found.ok ? { ok: true, value: editGround(found.value, edits) } : found));
  });
}
