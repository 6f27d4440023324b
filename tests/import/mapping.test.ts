import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { rulePlugins } from '@portalspace/plugins';
import { createTestWorld } from '@portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { DOOR, MAN, PORTAL } from './dats.ts';
import { GREEN, insert, keyOf, landblock, LANDBLOCKS, VILLAGE, weenie } from './sql.ts';
import { useImporter } from './support.ts';

const { dats, importFiles, importFolders } = useImporter();
const FIGURE = { 1: 0x02000021 };
const HIDDEN = { d_i_d: FIGURE, bool: { 18: true } };
const RAT = weenie(20, 10, 'Rat', { d_i_d: FIGURE, bool: { 19: true }, float: { 39: 0.4 } });

/** The placements of 0xA9B4, in a village with these weenies and rows in place of its own. */
async function placementsOf(weenies: string[], rows, links = []) {
  const patch = { 'weenies.sql': weenies.join(''), 'A9B4.sql': landblock(0xa9b4, rows, links) };
  return (await importFiles(VILLAGE, patch)).file.load(0xa9b4);
}

async function enter(placements) {
  const world = await createTestWorld({ dats: dats(), plugins: rulePlugins, placements });
  onTestFinished(() => world.close());
  const ada = await world.join('Ada', { at: GREEN });
  await world.tick(15);
  return { world, ada, seen: (name) => [...ada.entities.values()].find((entity) => entity.name === name) };
}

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
  expect(counts).toEqual({ landblocks: 1, placements: 1, doors: 1, portals: 0 });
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

test('a generator stays hidden and spawns, its linked children stand, and a festival waits', async () => {
  const weenies = [
    RAT,
    weenie(21, 1, 'Nest', {
      ...HIDDEN,
      int: { 82: 3 },
      float: { 43: 2 },
      generates: [
        [0.9, 20, 1, 2],
        [-1, 99, 1, 0x48],
      ],
    }),
    weenie(22, 1, 'Linker', { ...HIDDEN, generates: [[-1, 3666, 1, 4]] }),
    weenie(23, 1, 'Festival', { ...HIDDEN, int: { 142: 3 }, generates: [[-1, 20, 1, 2]] }),
    weenie(24, 1, 'Camp', {
      ...HIDDEN,
      generates: [
        [-1, 6, 1, 4, 0, 2],
        [-1, 24, 1, 8],
      ],
    }),
  ];
  const rows = [21, 22, 3, 20, 23, 22, 3].map((id, i) => [id, 0, 96 + i, 92, 55.5]);
  const placements = await placementsOf(
    weenies,
    [...rows, [24, 0, 90, 90, 55.5, 0, 0, 0, 1]],
    [
      [1, 2],
      [1, 3],
      [4, 5],
      [5, 6],
    ],
  );
  const rats = { archetype: 'creature', name: 'Rat', model: '0x02000021', scale: 0.4, respawnSeconds: 90 };
  expect(placements).toMatchObject([
    { key: `${keyOf(0xa9b4, 0)}/0`, archetype: 'spawner', props: { ...rats, count: 3, radius: 2 } },
    { key: keyOf(0xa9b4, 2), archetype: 'npc', position: { x: 32546 } },
    { key: keyOf(0xa9b4, 3), archetype: 'spawner', props: { ...rats, count: 1, radius: 0 } },
    { archetype: 'prop', position: { x: 32538, y: 34648 }, traits: { name: 'Bones' } },
  ]);
  const { world, ada } = await enter({ load: async (id) => (id === 0xa9b4 ? placements : []) });
  await world.tick(45);
  expect(
    [...ada.entities.values()]
      .map(({ name }) => name)
      .toSorted()
      .join(),
  ).toBe("Ada,Bones,Odo the Dyer's Son,Rat,Rat,Rat,Rat");
});

test('an encounter spawns on the ground, and is not counted', async () => {
  const { file, counts } = await importFiles({
    'a.sql':
      RAT +
      weenie(21, 1, 'Nest', {
        ...HIDDEN,
        generates: [
          [-1, 20, 2, 2],
          [-1, 21, 1, 8],
        ],
      }),
    'b.sql': insert('encounter', ['landblock', 'weenie_Class_Id', 'cell_X', 'cell_Y'], [[0xa9b4, 21, 4, 4]]),
  });
  expect(counts.placements).toBe(0);
  expect(await file.load(0xa9b4)).toMatchObject([{ position: { x: 32544, y: 34656, z: 55.5 }, props: { count: 2 } }]);
});

test('a lever works its door, other locks are left off, and a marker says where a portal leads', async () => {
  const weenies = [
    weenie(30, 19, 'Gate', { d_i_d: { 1: DOOR }, bool: { 3: true } }),
    weenie(31, 26, 'Lever', { d_i_d: FIGURE }),
    weenie(32, 7, 'Exit', { d_i_d: { 1: PORTAL } }),
    weenie(33, 1, 'Marker', { ...HIDDEN, className: 'portaldestination' }),
  ];
  const rows = [30, 31, 30, 32, 33, 32].map((id, i) => [id, 0, i, 0, 0]);
  const [gate, lever, unlocked, led, stray] = await placementsOf(weenies, rows, [
    [0, 1],
    [3, 4],
  ]);
  expect(gate.props).toEqual({ locked: true, channel: gate.key });
  expect(lever).toMatchObject({ archetype: 'switch', props: { channel: gate.key } });
  expect(unlocked.props).toEqual({});
  expect(led).toMatchObject({ archetype: 'portal', props: { to: { x: 32452 } } });
  expect(stray.archetype).toBe('prop');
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

test('a missing model gets a placeholder, and it and a missing weenie are each noted once', async () => {
  const { file, gaps } = await importFiles({
    'a.sql': weenie(1, 19, 'Door', { d_i_d: { 1: 0x02007777 } }),
    [`${LANDBLOCKS}/A9B4.sql`]: landblock(
      0xa9b4,
      [1, 1, 8, 8].map((id) => [id, 0, 1, 1, 1]),
    ),
  });
  expect(gaps).toEqual({ models: new Map([[0x02007777, 'Door']]), weenies: new Set([8]) });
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
  expect(counts).toEqual({ landblocks: 1, placements: 106, doors: 24, portals: 4 });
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
