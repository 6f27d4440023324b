import { chunkOfLandblock, createDatModels, loadLandblock } from '@portalspace/dats';
import { openWorld } from '@portalspace/dats/node';
import { type Body, type CollisionSpace, createCollisionSpace, loadCollision, stepBody } from '@portalspace/mover';
import { chunksAround, headingOf } from '@portalspace/space';
import { FIXTURE } from './fixture.ts';

export const FIXTURE_TOWN = 0xa9b4;
export const FIXTURE_DUNGEON = 0x01d9;

/** The fixture's nine landblocks and its dungeon, and their collision. */
export async function loadFixtureCollision() {
  const { dats, records, region } = await openWorld(FIXTURE);
  const ids = [...chunksAround(FIXTURE_TOWN, 1), FIXTURE_DUNGEON];
  const landblocks = await Promise.all(ids.map((id) => loadLandblock(records, region, id)));
  const models = createDatModels(records);
  const collisions = await Promise.all(
    landblocks.map((landblock) => loadCollision(models, chunkOfLandblock(landblock))),
  );
  const space = createCollisionSpace();
  for (const collision of collisions) space.add(collision);
  return { records, landblocks, collisions, space, close: () => dats.close() };
}

/** Steers a body at a point for up to 20 seconds, slowing to arrive. Returns the cell that it was in after each tick. */
export function steerTo(body: Body, space: CollisionSpace, [x, y]: number[], run = false) {
  const cells: number[] = [];
  while (cells.length < 600) {
    const meters = Math.hypot(x - body.x, y - body.y);
    if (meters < 0.001) break;
    const forward = Math.min(1, (meters * 30) / (run ? 7 : 3.12));
    stepBody(body, { forward, strafe: 0, heading: headingOf(x - body.x, y - body.y), run, jump: false }, space);
    cells.push(body.cell);
  }
  return cells;
}
