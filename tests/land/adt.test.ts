import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openEntry } from '@portalspace/catalog/node';
import { createRandom, createSourceTerrain } from '@portalspace/space';
import { createTestWorld, openAdtTerrain } from 'portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { at, layTile } from '../adt/tiles.ts';
import { scratchFolder } from '../support/fixture.ts';

async function folderOf(files: Record<string, Uint8Array>) {
  const folder = await scratchFolder();
  for (const [name, bytes] of Object.entries(files)) await writeFile(join(folder, name), bytes);
  return folder;
}

function metersAt(south: number, east: number) {
  const [north, west] = at(south, east);
  return { x: -0.9144 * west, y: 0.9144 * north };
}

/** The second chunk of the second row has a hole in its four north-west squares. */
const pierce = (bytes: Buffer, index: number) => index === 17 && bytes.writeUInt16LE(1, 8 + 0x3c);

test('the chunks have the ground and the holes that openAdtTerrain has, across two tiles (seed 1)', async () => {
  const bumpy = (shift: number) => (south: number, east: number) =>
    9 * Math.sin(2.1 * south) * Math.cos(1.3 * (east + shift));
  const folder = await folderOf({
    'Vale_42_29.adt': layTile({ height: bumpy(0), base: -300, change: pierce }),
    'vale_43_29.adt': layTile({ height: bumpy(128), base: -300 }),
  });
  const terrains = [
    await openAdtTerrain(folder, 'Vale'),
    createSourceTerrain((await openEntry({ type: 'adt', folder })).source),
  ];
  const random = createRandom(1);
  let holes = 0;
  for (let i = 0; i < 2000; i++) {
    const { x, y } = i % 2 ? metersAt(128 * random(), 256 * random()) : metersAt(7 + 4 * random(), 7 + 4 * random());
    await Promise.all(terrains.map((terrain) => terrain.load(x, y)));
    const [wanted, found] = terrains.map((terrain) => terrain.groundAt(x, y)).map((it) => (it.ok ? it.z : it.code));
    expect(found).toEqual(wanted === 'hole' ? wanted : expect.closeTo(Number(wanted), 3));
    holes += Number(found === 'hole');
  }
  expect(holes).toBeGreaterThan(100);
});

test('a player who walks into a hole falls through it, and comes back', async () => {
  const folder = await folderOf({ 'Vale_42_29.adt': layTile({ base: 100, change: pierce }) });
  const { x, y } = metersAt(9, 7);
  const world = await createTestWorld({ world: { type: 'adt', folder, map: 'Vale', spawn: `${x},${y}` } });
  onTestFinished(() => world.close());
  const ada = await world.join('Ada');
  ada.setInput({ forward: 1, heading: 90 });
  await world.until(() => ada.position.z < 75);
  ada.setInput({});
  await world.until(() => ada.position.z > 90, { seconds: 3 });
  expect(ada.position).toMatchObject({ x: expect.closeTo(x), y: expect.closeTo(y) });
});

test('a wrong map and a damaged tile are named with the fix', async () => {
  const [whole, cut] = [layTile(), layTile().subarray(0, 5000)];
  const folder = await folderOf({ 'Vale_42_29.adt': whole, 'Vale_43_29.adt': cut, 'Moor_1_1.adt': cut });
  const open = (map?: string, onProblem?) => openEntry({ type: 'adt', folder, map }, { onProblem });
  await expect(open()).rejects.toThrow('has several maps. Set the world\'s "map" to one of: Moor, Vale.');
  await expect(open('Dale')).rejects.toThrow(/no tile named like Dale_42_29\.adt.*Moor, Vale/);
  await expect(open('Moor')).rejects.toThrow(/Moor_1_1\.adt ends within.*Replace it/);
  const problems: string[] = [];
  await open('Vale', (problem) => problems.push(problem));
  expect(problems).toEqual([expect.stringMatching(/Vale_43_29\.adt ends within.*replace it/)]);
});
