import { boundsAround, chunkAt, metersBetween } from '@portalspace/space';
import { expect, test } from 'vitest';
import { openPlanetMap } from '../src/map/index.ts';

const MIDDLE = { x: 19_988_260, y: 19_984_950 };
const revisions = new Map();
let edits = [] as object[];
const fetchFile = async () => new TextEncoder().encode(JSON.stringify(edits));
const map = openPlanetMap({ type: 'planet', version: 1, seed: 7 }, { revisions, fetchFile });

test('a town that a wide map names is on the closer ones, and is found by its name (seed 7)', async () => {
  const [town] = (await map.features(boundsAround(MIDDLE, 98_304), 256)).towns;
  for (const meters of [12_288, 384]) {
    const { towns } = await map.features(boundsAround(town.position, meters), 256);
    expect(towns).toContainEqual(town);
  }
  const [found] = await map.searchTowns(town.name.toLowerCase(), town.position);
  expect(found.position).toEqual(town.position);
  const apart = (await map.searchTowns('bri', MIDDLE)).map(({ position }) => metersBetween(position, MIDDLE));
  expect(apart).toEqual(apart.toSorted((a, b) => a - b));
  expect(await map.route(MIDDLE, { x: 0, y: 0 })).toMatchObject({ code: 'too-far' });
  expect(await map.route({ x: 100, y: 100 }, { x: 900, y: 100 })).toMatchObject({ code: 'no-road' });
});

test('it shows the roads and buildings that builders add (seed 7)', async () => {
  const { x, y } = MIDDLE;
  const plan = { storeys: [{ rows: ['+-+', '|.D', '+-+'] }], roofing: 'slate' };
  edits = [
    { kind: 'road', name: 'Ada Way', points: [0, 60].map((east) => [x + east, y]) },
    { kind: 'building', plan, x, y: y + 20, z: 0, heading: 0, slot: 0 },
  ];
  revisions.set(chunkAt(x, y), 'one');
  const { roads, buildings } = await map.features(boundsAround(MIDDLE, 192), 256);
  expect(roads.map(({ name }) => name)).toContain('Ada Way');
  expect(buildings.map(({ roofing }) => roofing)).toEqual(['slate']);
});
