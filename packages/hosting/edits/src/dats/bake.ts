import { type DatKind, EnvCellFlag, type LandBlockInfo, type Stab, writeRecord } from '@portalspace/dat';
import {
  type GroundEdit,
  infoRecordId,
  layGroundEdits,
  loadModel,
  type Records,
  terrainRecordId,
} from '@portalspace/dats';
import type { StoredPlacement } from '@portalspace/sdk';
import { type ChunkKey, isIndoors, vertexEditsIn } from '@portalspace/space';
import type { BuiltWorld } from '../built-world.ts';
import { EditSet } from '../edit-set.ts';
import { datModelIdOf, frameOf, isInDats, isPlainObject, SCALED_SETUP_IDS } from './dat-objects.ts';
import { scaleSetup } from './scaled-setup.ts';

export interface Baked {
  /** Records that are new, or that replace the dats' own. */
  records: Record<DatKind, Map<number, Uint8Array>>;
  /** How many landblocks' ground, and how many placements, are in them. */
  grounds: number;
  objects: number;
  unbaked: Map<ChunkKey, readonly GroundEdit[]>;
  /** What dats cannot hold. */
  rest: EditSet;
}

/** Finds the id that a placement's model has in the baked dats, and adds a Setup where it needs one. */
function createModelBaker(
  records: Records,
  portal: Map<number, Uint8Array>,
): (placement: StoredPlacement) => Promise<number | undefined> {
  const scaledIds = new Map<string, number>();
  let freeId = SCALED_SETUP_IDS.last + 1;
  async function takeFreeId(): Promise<number> {
    for (;;) {
      const found = await records.find('Setup', --freeId);
      if (!found.ok && found.code === 'missing') return freeId;
    }
  }
  return async (placement) => {
    const [id, scale] = [datModelIdOf(placement), placement.traits?.scale ?? 1];
    const model = id === undefined ? undefined : await loadModel(records, id);
    if (!model || scale === 1) return model?.id;
    // An animation's frames would pull the parts back to their old places.
    if (model.setup?.defaultAnimation) return undefined;
    const scaledId = scaledIds.get(`${id} ${scale}`) ?? (await takeFreeId());
    scaledIds.set(`${id} ${scale}`, scaledId);
    portal.set(scaledId, writeRecord('Setup', scaleSetup(model, scaledId, scale)));
    return scaledId;
  };
}

/** Resolves with whether the dats have what it takes. */
async function addToRoom(records: Records, { records: { cell } }: Baked, id: number, stabs: Stab[]): Promise<boolean> {
  const room = await records.get('EnvCell', id);
  if (!room) return false;
  const objects = [...(room.objects ?? []), ...stabs];
  cell.set(id, writeRecord('EnvCell', { ...room, flags: room.flags | EnvCellFlag.objects, objects }));
  return true;
}

async function addOutdoors(records: Records, baked: Baked, landblock: ChunkKey, stabs: Stab[]): Promise<boolean> {
  const id = infoRecordId(landblock);
  const ground = await records.get('LandBlock', terrainRecordId(landblock));
  const found = await records.find('LandBlockInfo', id);
  if (!ground || (!found.ok && found.code === 'damaged')) return false;
  const info: LandBlockInfo = found.ok ? found.value : { id, numCells: 0, objects: [], flags: 0, buildings: [] };
  baked.records.cell.set(id, writeRecord('LandBlockInfo', { ...info, objects: [...info.objects, ...stabs] }));
  baked.records.cell.set(ground.id, writeRecord('LandBlock', { ...ground, hasInfo: true }));
  return true;
}

/** Turns the edited ground, and the plain dat models that builders have placed, into records. */
export async function bakeEdits(world: BuiltWorld, original: Records): Promise<Baked> {
  const { edits } = world;
  const unbaked = world.foundation.ground?.unbaked;
  const records = layGroundEdits(original, (landblock) => world.groundEditsOf(landblock));
  const firstRecords = layGroundEdits(original, (landblock) => unbaked?.get(landblock) ?? []);
  const rest = new EditSet({ rows: new Map(), put: () => undefined });
  const baked: Baked = {
    records: { portal: new Map(), cell: new Map() },
    grounds: 0,
    objects: 0,
    unbaked: new Map(unbaked),
    rest,
  };
  for (const landblock of world.listRevised()) {
    if (vertexEditsIn(world.groundEditsOf(landblock)).length === 0) continue;
    const ground = await records.find('LandBlock', terrainRecordId(landblock));
    const first = await firstRecords.find('LandBlock', terrainRecordId(landblock));
    if (!ground.ok || !first.ok) continue;
    baked.records.cell.set(terrainRecordId(landblock), writeRecord('LandBlock', ground.value));
    const lost = first.value.height.flatMap((height, vertex) =>
      height === ground.value.height[vertex] ? [] : { vertex, height },
    );
    if (lost.length > 0) baked.unbaked.set(landblock, lost);
  }
  baked.grounds = baked.records.cell.size;

  const bakeModel = createModelBaker(records, baked.records.portal);
  const bakedKeys = new Set<string>();
  for (const landblock of edits.chunks) {
    /** By room, or 0 for outdoors. */
    const byRoom = new Map<number, Map<string, Stab>>();
    for (const placement of (await world.load(landblock)).filter(isPlainObject)) {
      const modelId = await bakeModel(placement);
      if (modelId === undefined) continue;
      const room = isIndoors(placement.position.cell) ? placement.position.cell : 0;
      byRoom.set(
        room,
        (byRoom.get(room) ?? new Map()).set(placement.key, { modelId, frame: frameOf(landblock, placement) }),
      );
    }
    for (const [room, byKey] of byRoom) {
      const stabs = [...byKey.values()];
      const isAdded = await (room
        ? addToRoom(records, baked, room, stabs)
        : addOutdoors(records, baked, landblock, stabs));
      if (isAdded) for (const key of byKey.keys()) bakedKeys.add(key);
    }
  }
  baked.objects = bakedKeys.size;
  for (const landblock of edits.chunks) {
    for (const placement of edits.sheetOf(landblock).placements ?? [])
      if (await isInDats(records, landblock, placement)) bakedKeys.add(placement.key);
  }
  rest.set(
    edits.all().filter((entry) => (entry.kind === 'placement' ? !bakedKeys.has(entry.key) : entry.kind !== 'ground')),
  );
  return baked;
}
