import { REGION_ID } from '@portalspace/dat';
import {
  type Cell,
  createDatSource,
  createRecords,
  landblockOfCell,
  loadLandblock,
  memorySource,
} from '@portalspace/dats';
import { DEFAULT_SEED, DEFAULT_SIZE, generateWorld } from '@portalspace/island';
import { loadCollision } from '@portalspace/mover';
import { applyCommand, createSimulation, endTick, hashSimulation, stepSimulation } from '@portalspace/sim';
import { formatPosition, isIndoors, NO_ROTATION, outdoorCellAt, parsePlace, type Place } from '@portalspace/space';
import { expect, test } from 'vitest';
import { metersBetween, startWalkingWorld } from './support.ts';

const generated = generateWorld({ seed: DEFAULT_SEED, size: DEFAULT_SIZE });
const records = createRecords(memorySource(generated), { cacheBytesMax: 1e9 });
const region = (await records.get('Region', REGION_ID))!;
const source = createDatSource(records, region);
const place = (name: string) => parsePlace(generated.description.places[name])!;
const startAt = (name: string) => startWalkingWorld({ source, spawn: place(name) });

async function roomsAt({ x, y }: Place) {
  return (await loadLandblock(records, region, landblockOfCell(outdoorCellAt(x, y)))).cells;
}

/** In the air, halfway between the room's openings. */
function spotIn({ id, openings }: Cell): Place {
  const corners = openings.flatMap((opening) => opening.corners);
  const [x, y, z] = [0, 1, 2].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  return { x, y, z, cell: id };
}

test.each(['town', 'millbrook', 'fernside', 'ruin'])(
  'one walker visits every room of %s, and comes back',
  async (site) => {
    const world = await startAt(site);
    const walker = await world.spawn(place(site));
    const missed: string[] = [];
    const rooms = await roomsAt(place(site));
    for (const to of [...rooms.map(spotIn), place(site)]) {
      const { outcome, end } = await world.walk(walker, to, { run: true });
      if (outcome !== 'arrived' || metersBetween(end, to) > 2.5 || Math.abs(end.z - to.z!) > 2.5)
        missed.push(`${outcome} at ${formatPosition(end)}, for ${JSON.stringify(to)}`);
    }
    expect(rooms.length).toBeGreaterThan(1);
    expect(missed).toEqual([]);
    expect(world.errors).toEqual([]);
  },
);

test.each([
  ['town', 'inn-cellar'],
  ['ruin', 'treasury'],
])('from the %s a walker goes down the stairs to the %s, and up again', async (above, below) => {
  const world = await startAt(above);
  const walker = await world.spawn(place(above));
  const down = await world.walk(walker, place(below));
  expect(down).toMatchObject({ outcome: 'arrived', end: { cell: place(below).cell } });
  expect(down.end.z).toBeLessThan(down.trail[0].z - 2);
  const up = await world.walk(walker, place(above));
  expect([up.outcome, isIndoors(up.end.cell)]).toEqual(['arrived', false]);
});

test('a walker crosses landblocks that no player is near, and they unload behind it', async () => {
  const world = await startAt('town');
  const walker = await world.spawn(place('town'));
  const pinned = world.sim.statics.size;
  const there = await world.walk(walker, place('millbrook'), { run: true });
  expect(there.outcome).toBe('arrived');
  expect(new Set(there.cells.map(landblockOfCell)).size).toBeGreaterThan(2);
  expect(there.meters).toBeLessThan(1.5 * metersBetween(place('town'), place('millbrook')));
  expect(world.sim.statics.size).toBeGreaterThan(pinned);
  await world.tick(660);
  expect(world.sim.statics.size).toBe(pinned);
  expect((await world.walk(walker, place('town'), { run: true })).outcome).toBe('arrived');
});

test('two crowds pass each other on the cellar stairs, and a replay without a navmesh repeats it', async () => {
  const world = await startAt('town');
  const walks: number[] = [];
  for (let i = 0; i < 12; i++) {
    const [from, to] = i % 2 ? ['town', 'inn-cellar'] : ['inn-cellar', 'town'];
    walks.push(world.startWalk(await world.spawn(place(from)), place(to), { within: 1.5 }));
  }
  expect(await world.finish(walks)).toEqual(walks.map(() => 'arrived'));

  const replayed = createSimulation({ seed: 1 });
  for (const [tick, commands] of world.recording.entries()) {
    for (const command of commands) applyCommand(replayed, command);
    if (tick === world.sim.tick) break;
    stepSimulation(replayed);
    endTick(replayed);
  }
  expect(hashSimulation(replayed)).toBe(hashSimulation(world.sim));
});

test('a door that is shut in a doorway keeps walkers both out and in', async () => {
  const world = await startAt('town');
  const [outside, inside] = [await world.spawn(place('town')), await world.spawn(place('inn-upstairs'))];
  const { id: cell, openings } = (await roomsAt(place('inn'))).find(({ id }) => id === place('inn').cell)!;
  const { corners } = openings.find(({ to, corners: all }) => !to && all.some(([, , z]) => z < place('inn').z! + 0.1))!;
  const [x, y] = [0, 1].map((axis) => (corners[0][axis] + corners[2][axis]) / 2);
  const look = { solid: { box: { width: 1.9, depth: 1.9, height: 2.4 } } };
  const appearance = { name: '', model: '', rotation: NO_ROTATION, scale: 1, look };
  const [id, position] = [world.inbox.nextId(), { x, y, z: place('inn').z!, cell }];
  const swap = () => world.finish([world.startWalk(outside, place('inn')), world.startWalk(inside, place('town'))]);
  world.inbox.push({ type: 'spawn', id, kind: 'spawned', appearance, position, heading: 0 });
  expect(await swap()).toEqual(['unreachable', 'unreachable']);
  world.inbox.push({ type: 'despawn', id });
  expect(await swap()).toEqual(['arrived', 'arrived']);

  // Loaded again without its buildings, as an edit would leave it, the landblock is open ground.
  const chunk = await source.loadChunk(landblockOfCell(cell));
  const collision = await loadCollision(source.models, {
    ...chunk,
    buildings: [],
    objects: [],
    scenery: [],
    rooms: [],
  });
  const beyond = { x: 2 * place('inn').x - place('town').x, y: 2 * place('inn').y - place('town').y };
  const around = await world.walk(inside, beyond, { run: true });
  world.inbox.push({ type: 'load', chunk: chunk.key, contents: { collision, buildings: [], objects: [] } });
  world.inbox.push({ type: 'despawn', id: outside });
  const through = await world.walk(inside, place('town'), { run: true });
  expect([around.outcome, through.outcome]).toEqual(['arrived', 'arrived']);
  expect(through.meters).toBeLessThan(metersBetween(around.end, place('town')));
  expect(around.meters).toBeGreaterThan(through.meters + 1);
});
