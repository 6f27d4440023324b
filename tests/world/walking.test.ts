import { REGION_ID } from '@portalspace/dat';
import {
  chunkOfLandblock,
  createDatModels,
  createRecords,
  landblockOfCell,
  loadLandblock,
  memorySource,
  roadOf,
  vertexIndex,
} from '@portalspace/dats';
import { DEFAULT_SEED, DEFAULT_SIZE, generateWorld } from '@portalspace/island';
import { type Body, createBody, createCollisionSpace, loadCollision, settle, stepBody } from '@portalspace/mover';
import {
  add,
  chunkAt,
  chunksAround,
  createRandom,
  formatPosition,
  headingOf,
  isIndoors,
  outdoorCellAt,
  parsePlace,
  roomContains,
  times,
} from '@portalspace/space';
import { describe, expect, test } from 'vitest';
import { canLeave, IDLE, passesWall, wallsOf } from '../support/roaming.ts';
import { steerTo } from '../support/walking.ts';

const world = generateWorld({ seed: DEFAULT_SEED, size: DEFAULT_SIZE });
const records = createRecords(memorySource(world), {
  cacheBytesMax: 1e9,
  onProblem: (problem) => expect.fail(problem),
});
const region = (await records.get('Region', REGION_ID))!;
const places = new Map(Object.entries(world.description.places).map(([name, text]) => [name, parsePlace(text)!]));
const landblockOf = (name: string) => landblockOfCell(outdoorCellAt(places.get(name)!.x, places.get(name)!.y));

const ids = new Set([
  ...chunksAround(landblockOf('peak'), 1),
  ...chunksAround(landblockOf('town') + 2, 1),
  ...[...places.keys()].map(landblockOf),
]);
const landblocks = new Map(
  await Promise.all([...ids].map(async (id) => [id, await loadLandblock(records, region, id)] as const)),
);
const models = createDatModels(records);
const space = createCollisionSpace();
for (const landblock of landblocks.values()) space.add(await loadCollision(models, chunkOfLandblock(landblock)));

const bodyAt = (name: string) => createBody(settle(space, places.get(name)!)!);

function walked(body: Body, heading: number, ticks: number) {
  const next = { ...body };
  for (let tick = 0; tick < ticks; tick++) stepBody(next, { ...IDLE, forward: 1, heading }, space);
  return next;
}

/**
 * A body in each cell that can be walked to, without a jump, in strides of a metre: to the four quarters, and at any
 * opening close by. It stops once it has been in the cells that are wanted.
 */
function explore(start: Body, rangeMeters: number, isWanted: (cell: number) => boolean, count: number) {
  const openings = landblocks.get(landblockOfCell(start.cell))!.cells.flatMap((cell) => cell.openings);
  const middles = openings.map(({ corners: [a, , c] }) => times(add(a, c), 0.5));
  const keyOf = ({ x, y, z, cell }: Body) => `${cell} ${Math.round(x)} ${Math.round(y)} ${Math.round(z)}`;
  const found = new Map([[keyOf(start), start]]);
  const reached = new Map<number, Body>();
  for (const body of found.values()) {
    if (isWanted(body.cell) && reached.set(body.cell, body).size === count) break;
    if (!isIndoors(body.cell) && Math.max(Math.abs(body.x - start.x), Math.abs(body.y - start.y)) > rangeMeters)
      continue;
    const near = middles.filter(([x, y]) => Math.abs(x - body.x) < 1.2 && Math.abs(y - body.y) < 1.2);
    for (const heading of [0, 90, 180, 270, ...near.map(([x, y]) => headingOf(x - body.x, y - body.y))]) {
      const next = walked(body, heading, 10);
      if (!found.has(keyOf(next))) found.set(keyOf(next), next);
    }
  }
  return reached;
}

test.each([...places])('a body can stand at the place called %s', (_, place) => {
  const { x, y, z, cell } = settle(space, place)!;
  expect([x, y, z]).toEqual([place.x, place.y, place.z!].map((value) => expect.closeTo(value, 1)));
  expect(isIndoors(cell) ? cell : undefined).toBe(place.cell);
});

test.each([0, 90, 180, 270])('the spawn point has 15 m of level walking at heading %i', (heading) => {
  const start = createBody(settle(space, parsePlace(world.description.spawn)!)!);
  const { x, y, z } = walked(start, heading, 146);
  const radians = (heading * Math.PI) / 180;
  const expected = [start.x + 15.184 * Math.sin(radians), start.y + 15.184 * Math.cos(radians), start.z];
  expect([x, y, z]).toEqual(expected.map((value) => expect.closeTo(value, 2)));
});

test('the road from the town to the peak can be run, without a jump', () => {
  const isRoad = (x: number, y: number) => {
    const words = landblocks.get(chunkAt(x, y)!)?.terrain!.words;
    return words && roadOf(words[vertexIndex((x % 192) / 24, (y % 192) / 24)]) !== 0;
  };
  const start = bodyAt('town');
  for (const [east, north] of [
    [-12, 0],
    [0, 14],
  ])
    steerTo(start, space, [start.x + east, start.y + north]);
  const reached = new Map([[`${Math.round(start.x)},${Math.round(start.y)}`, start]]);
  for (const [key, from] of reached) {
    const [fromX, fromY] = key.split(',').map(Number);
    for (const [x, y] of [-24, 0, 24].flatMap((east) => [-24, 0, 24].map((north) => [fromX + east, fromY + north]))) {
      if (reached.has(`${x},${y}`) || !isRoad(x, y)) continue;
      const body = { ...from };
      steerTo(body, space, [x, y], true);
      if (Math.hypot(body.x - x, body.y - y) < 3) reached.set(`${x},${y}`, body);
    }
  }
  expect([...reached.keys()]).toContain(`${places.get('peak')!.x},${places.get('peak')!.y}`);
});

test.each(['inn-cellar', 'treasury'])('there is a way back out of the %s', (name) => {
  expect(explore(bodyAt(name), 0, (cell) => !isIndoors(cell), 1).size).toBe(1);
});

describe.each([
  { site: 'town', rangeMeters: 45 },
  { site: 'millbrook', rangeMeters: 18 },
  { site: 'fernside', rangeMeters: 18 },
  { site: 'ruin', rangeMeters: 26 },
])('$site', ({ site, rangeMeters }) => {
  const landblock = landblocks.get(landblockOf(site))!;
  const reached = explore(bodyAt(site), rangeMeters, isIndoors, landblock.cells.length);

  test('every room can be reached on foot', () => {
    expect(landblock.cells.filter(({ id }) => !reached.has(id)).map(({ id }) => id.toString(16))).toEqual([]);
  });

  test.each([1])(
    'running and jumping at random passes no wall, leaves no cell and never sticks (seed %i)',
    async (seed) => {
      const walls = await wallsOf(records, landblock);
      const random = createRandom(seed);
      for (const start of [bodyAt(site), ...reached.values()]) {
        const body = { ...start };
        let input = IDLE;
        for (let tick = 0; tick < 240; tick++) {
          if (random() < 0.08)
            input = { forward: 1, strafe: random() - 0.5, heading: 360 * random(), run: true, jump: random() < 0.5 };
          const before = { ...body };
          stepBody(body, input, space);
          const passed = [0.475, 1.35].some((height) => passesWall(walls, before, body, height));
          const holders = landblock.cells.filter((cell) =>
            roomContains(cell, body.x, body.y, body.z + 0.475, isIndoors(body.cell) ? 0.01 : -0.01),
          );
          const lost = isIndoors(body.cell) ? !holders.some(({ id }) => id === body.cell) : holders.length > 0;
          if (passed || lost) expect.fail(JSON.stringify({ passed, lost, before, input, body }));
        }
        for (let tick = 0; tick < 60; tick++) stepBody(body, IDLE, space);
        expect(body.grounded && canLeave(body, space), formatPosition(body)).toBe(true);
      }
    },
  );
});
