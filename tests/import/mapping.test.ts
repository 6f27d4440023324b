import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { DOOR, MAN } from './dats.ts';
import { GREEN, insert, landblock, LANDBLOCKS, VILLAGE, weenie } from './sql.ts';
import { useImporter } from './support.ts';

const { importFiles, importFolders, placementsOf, enter } = useImporter();

test('a player is stopped by an imported door, opens it, and takes an imported portal into a dungeon', async () => {
  const { world, ada, seen } = await enter((await importFiles(VILLAGE)).file);
  ada.setInput({ forward: 1, heading: 0 });
  await world.tick(60);
  expect(ada.position.y).toBeLessThan(GREEN.y + 2);
  ada.use(seen('Door'));
  await world.until(() => ada.position.cell === 0x01d90100, { seconds: 10 });
  ada.setInput({});
  await world.tick(15);
  expect(seen('Bones')).toMatchObject({ model: '0x01000018', scale: 0.5 });
  expect(world.logs.filter(({ level }) => level === 'warn' || level === 'error')).toEqual([]);
});

test('an NPC wears its clothes, shirt before trousers, and says what it would to a newcomer', async () => {
  const [, , odo] = await (await importFiles(VILLAGE)).file.load(0xa9b4);
  expect(odo).toMatchObject({
    archetype: 'npc',
    position: { heading: 180 },
    props: { text: 'Welcome, traveller.\nMind the vats.' },
  });
  expect(odo.traits.model).toMatch(/^0x02000001 .*colors=0x04000101,0,192 wear=0x10000001,4,0.9 wear=0x10000002,9,0$/);
});

test('a human whose data has no clothes gets some, and a face goes over the one that the dats start with', async () => {
  const [{ traits }] = await placementsOf(
    [weenie(9, 12, 'Grocer', { d_i_d: { 1: MAN, 9: 0x05000302 } })],
    [[9, 0, 1, 1, 1]],
  );
  expect(traits.model).toMatch(/texture=16,0x05000301,0x05000302 .*wear=0x10000001,.* wear=0x10000002,/);
});

test('a later folder replaces whole landblocks and weenies, whatever its files are called', async () => {
  const { file, counts } = await importFiles(VILLAGE, {
    'Patches/9 WeenieDefaults/00001 Gate.sql': weenie(1, 19, 'Gate', { d_i_d: { 1: DOOR } }),
    'Patches/6 LandBlockExtendedData/a9b4.sql': landblock(0xa9b4, [[1, 0, 5, 5, 5]]).replace(/^DELETE.*/, ''),
    'Patches/6 LandBlockExtendedData/01D9 - DELETED.sql': landblock(0x01d9, []),
    'Patches/4 CraftTable/00001 Pie.sql': 'never read',
  });
  expect(counts).toMatchObject({ landblocks: 1, placements: 1, doors: 1, portals: 0 });
  expect(await file.load(0xa9b4)).toMatchObject([{ props: {}, traits: { name: 'Gate', model: '0x02000100' } }]);
  expect(await file.load(0x01d9)).toEqual([]);
});

test('outdoor cells are worked out, indoor ones are kept, and any rotation serves', async () => {
  const rows = [
    [6, 0x3f, 25, 49, 0, 0, 0, 0, 0],
    [6, 0x100, -900, 1500, 0, 2, 0, 0, 2],
    [6, 0, 192.5, 0, 0, 1, 1, 0, 0],
  ];
  const [outside, inside, tipped] = await placementsOf([], rows);
  expect(outside.position).toEqual({ x: 32473, y: 34609, z: 0, cell: 0xa9b4000b, heading: 0 });
  expect(inside.position).toEqual({ x: 31548, y: 36060, z: 0, cell: 0xa9b40100, heading: 270 });
  expect(inside.traits.rotation).toBeUndefined();
  expect(tipped.position.cell).toBe(0xa9b40039);
  expect(Math.abs(tipped.traits.rotation.x)).toBeGreaterThan(0.1);
});

test('towns and destinations are named, unless the name leads everywhere or the dats lack the place', async () => {
  const portal = (id, name, cell) => weenie(id, 7, name, { to: [cell, 10, 20, 30] });
  const { file } = await importFiles(VILLAGE, {
    'a.sql': [0xa8b3, 0xa8b4, 0xa8b5, 0xa9b3]
      .map((block, i) => portal(40 + i, 'Surface Portal', block * 0x10000))
      .join(''),
    'b.sql': portal(50, 'Mill Portal', 0xaab40001) + portal(51, 'Atlantis', 0x50500001),
    'POIs.sql': insert(
      'points_of_interest',
      ['name', 'weenie_Class_Id'],
      [
        ['Eastwick', 50],
        ['Lost', 99],
      ],
    ),
  });
  const mill = { x: 32650, y: 34580, z: 30, heading: 0 };
  expect(await file.places()).toEqual([
    ['Eastwick', mill],
    ['Crypt', { x: 202, y: 41654, z: 0.005, heading: 0, cell: 0x01d90100 }],
    ['Mill', mill],
  ]);
});

test('a long name of a place is kept whole', async () => {
  const name = `${'Far, '.repeat(20)}Far Away`;
  const { file } = await importFiles(VILLAGE, { 'a.sql': weenie(50, 7, name, { to: [0xaab40001, 10, 20, 30] }) });
  expect((await file.places()).map(([its]) => its)).toContain(name);
});

test('a missing model gets a placeholder, and it and a missing weenie are each noted once', async () => {
  const { file, gaps } = await importFiles({
    'a.sql': weenie(1, 19, 'Door', { d_i_d: { 1: 0x02007777 } }),
    [`${LANDBLOCKS}/A9B4.sql`]: landblock(
      0xa9b4,
      [1, 1, 8, 8].map((id) => [id, 0, 1, 1, 1]),
    ),
  });
  expect(gaps).toMatchObject({ models: new Map([[0x02007777, 'Door']]), weenies: new Set([8]) });
  expect((await file.load(0xa9b4)).map(({ traits }) => traits.model)).toEqual(['bundled:door', 'bundled:door']);
});

test('a key follows from its row alone, so that edits find it after the next import', async () => {
  const keysOf = async (rows) => (await placementsOf([], rows)).map(({ key }) => key);
  const [door, bones] = [1, 6].map((id) => [id, 0, 5, 5, 5]);
  expect(await keysOf([door, bones])).toEqual(['ace:0x7A9B4000', 'ace:0x7A9B4001']);
  expect(
    await keysOf([
      [99, 0, 5, 5, 5],
      [6, 0, 9, 9, 9],
    ]),
  ).toEqual(['ace:0x7A9B4001']);
});

test('an import that is damaged or too new says so', async () => {
  const { file, path } = await importFiles(VILLAGE);
  const bytes = await readFile(path);
  await writeFile(path, bytes.subarray(0, -9));
  await expect(file.load(0xa9b4)).rejects.toThrow(/is damaged\. Import again/);
  await writeFile(path, bytes.fill(9, 8, 9));
  await expect(file.places()).rejects.toThrow(/newer version/);
});

const SAMPLES = fileURLToPath(new URL('../../../shared/outside-data/ace-world', import.meta.url));

test("ACE's own Holtburg has its known counts, and all of it comes alive", async ({ skip }) => {
  skip(!existsSync(SAMPLES), "ACE's files are not part of the repository");
  const [base, patches] = ['ACE-World-16PY', 'ACE-World-16PY-Patches'].map((name) => join(SAMPLES, name));
  const { counts, gaps, file } = await importFolders([base, patches]);
  expect(counts).toMatchObject({ landblocks: 1, placements: 106, doors: 24, portals: 4 });
  expect([0x020019ff, 0x0200027c].map((id) => gaps.models.has(id))).toEqual([true, false]);
  expect((await importFolders([patches, base])).counts.placements).toBe(84);
  const placements = await file.load(0xa9b4);
  const named = (name) => placements.find(({ traits }) => traits?.name === name);
  expect(named('Portal to Town Network').props.to).toMatchObject({ cell: 0x00070143, x: 70, y: 7 * 192 - 60 });
  expect(named('Nullified Statue of a Drudge').traits.scale).toBe(3.5);
  expect(named('Cow Generator')).toBeUndefined();
  const { world } = await enter(file);
  expect(world.logs.filter(({ level }) => level === 'error')).toEqual([]);
  expect(world.entities.find({ kind: 'spawned' })).toHaveLength(placements.length);
});
