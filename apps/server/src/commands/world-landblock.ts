import { formatId, parseId, Refusal } from '@portalspace/common';
import { formatLandblock, landblockOfCell, loadLandblock, terrainRecordId } from '@portalspace/dats';
import { openWorld } from '@portalspace/dats/node';
import type { ChunkKey, Transform, Placement, Quat, Vec3 } from '@portalspace/space';
import { printJson, warn } from './output.ts';

/** Up to four digits name a landblock, and more name a record or a cell in it. */
export function parseLandblock(text: string): ChunkKey {
  const id = parseId(text);
  if (id === undefined) throw new Refusal(`${JSON.stringify(text)} is not a landblock. Write 0xA9B4 or 0xA9B4FFFF.`);
  return text.trim().replace(/^0x/i, '').length > 4 ? landblockOfCell(id) : id;
}

function describe(id: number, { origin, rotation }: Transform): { id: string; position: Vec3; rotation: Quat } {
  return { id: formatId(id), position: origin, rotation };
}

const describeModel = (placement: Placement): object => describe(placement.modelId, placement);

export async function showLandblock(id: ChunkKey, { dats: path }: { dats: string }): Promise<void> {
  const problems: string[] = [];
  const { dats, records, region } = await openWorld(path, (problem) => problems.push(problem));
  const { terrain, objects, buildings, cells, scenery } = await loadLandblock(records, region, id).finally(dats.close);
  if (!terrain && objects.length + buildings.length + cells.length === 0) {
    const file = dats.files.cell.path;
    if (problems.length > 0) throw new Refusal(`${file}: ${problems[0]}. Copy the file again.`);
    throw new Refusal(
      `${file} has no landblock ${formatLandblock(id)}. "portalspace dat ls FILE" lists what it holds.`,
    );
  }
  if (!terrain) records.report('LandBlock', terrainRecordId(id), 'is missing');
  problems.forEach(warn);
  await printJson({
    objects: objects.map(describeModel),
    buildings: buildings.map(describeModel),
    envCells: cells.map((cell) => describe(cell.id, cell)),
    scenery: scenery.map((placement) => ({ ...describeModel(placement), scale: placement.scale })),
  });
}
