import { createDatSource } from '@portalspace/dats';
import { openWorld } from '@portalspace/dats/node';
import { createCollisionSpace, loadCollision } from '@portalspace/mover';
import { outdoorCellAt } from '@portalspace/space';
import { FIXTURE } from '../../../tests/support/fixture.ts';

/** Collision for the fixture's centre landblock. */
export async function loadVillage() {
  const { dats, records, region } = await openWorld(FIXTURE);
  const space = createCollisionSpace();
  const source = createDatSource(records, region);
  space.add(await loadCollision(source.models, await source.loadChunk(0xa9b4)));
  await dats.close();
  return space;
}

export const outdoors = (x, y, z) => ({ x, y, z, cell: outdoorCellAt(x, y) });

// From the fixture's walks.json. The cottage's door lies on the line from the green to room A.
export const GREEN = outdoors(32532.0242, 34658.4312, 55.505);
export const ROOM_A = { x: 32529.7668, y: 34664.6332, z: 55.505, cell: 0xa9b40100 };
export const ROOM_B = { x: 32536.9085, y: 34667.2325, z: 55.505, cell: 0xa9b40101 };
export const INTO_COTTAGE = 340;
