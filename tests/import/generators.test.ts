import { describe, expect, test } from 'vitest';
import { insert, keyOf, landblock, VILLAGE, weenie } from './sql.ts';
import { useImporter } from './support.ts';

const { importFiles, importRows, placementsOf, enter } = useImporter();
const FIGURE = { 1: 0x02000021 };
const [ON_TOP, SCATTERED, SPECIFIC, INSIDE] = [1, 2, 4, 8];
const RAT = weenie(20, 10, 'Rat', { d_i_d: FIGURE, float: { 39: 0.4 }, int: { 67: 0x40 } });
const BAT = weenie(19, 10, 'Bat', { d_i_d: FIGURE });
const AT = [0, 96, 92, 55.5];

/** Hidden, and regenerating each minute. It makes `first` things at first, and at most `most`. */
const generator = (id, generates, { first = 1, most = first, int = {}, float = {}, ...rest }: any = {}) =>
  weenie(id, 1, 'Generator', {
    d_i_d: FIGURE,
    bool: { 18: true },
    int: { 81: most, 82: first, ...int },
    float: { 41: 60, ...float },
    generates,
    ...rest,
  });
const linker = (id, options = {}) => generator(id, [[-1, 3666, 1, SPECIFIC]], { first: 0, ...options });
const broodOf = (placements) => placements.map(({ props, traits }) => traits?.name ?? `${props.count} ${props.name}`);

test('a generator stays hidden and spawns, and its linked children stand at their own rows', async () => {
  const weenies = [RAT, generator(21, [[0.9, 20, 1, SCATTERED, 0, 0, -1]], { first: 3, float: { 43: 2 } }), linker(22)];
  const rows = [21, 22, 3, 20].map((id, i) => [id, 0, 96 + i, 92, 55.5]);
  const { placements, counts, file } = await importRows(weenies, rows, [
    [1, 2],
    [1, 3],
  ]);
  const rats = { archetype: 'creature', name: 'Rat', model: '0x02000021', scale: 0.4, respawnSeconds: 90 };
  expect(placements).toMatchObject([
    { key: `${keyOf(0xa9b4, 0)}/0`, archetype: 'spawner', props: { ...rats, count: 3, radius: 2 } },
    { key: keyOf(0xa9b4, 2), archetype: 'npc', position: { x: 32546 } },
    { key: keyOf(0xa9b4, 3), archetype: 'spawner', props: { ...rats, count: 1, radius: 0 } },
  ]);
  expect(counts).toMatchObject({ monsters: 4, people: 1, waitingGenerators: 0 });
  const { world, ada } = await enter(file);
  await world.tick(45);
  const names = [...ada.entities.values()].map(({ name }) => name);
  expect(names.toSorted().join()).toBe("Ada,Odo the Dyer's Son,Rat,Rat,Rat,Rat");
});

describe('a generator, and one with a linked child,', () => {
  const [OFF, ON, DISABLED] = [3, 4, 2];
  const now = Math.floor(Date.now() / 1000);
  const events = insert(
    'event',
    ['name', 'start_Time', 'end_Time', 'state'],
    [
      ['Market', -1, -1, ON],
      ['Siege', -1, -1, OFF],
      ['Dawn', now - 100, -1, OFF],
      ['Fair', now - 100, now + 100, ON],
      ['Banned', now - 100, -1, DISABLED],
    ],
  );
  const during = (name, float = {}) => ({ int: { 142: 3 }, string: { 34: name }, float });

  test.each([
    ['run with an interval', {}, true],
    ['wait with an interval of 0', { float: { 41: 0 } }, false],
    ['run once after a first delay', { float: { 41: 0, 121: 5 } }, true],
    ['run for an event that is on, in any letter case', during('MARKET@comment'), true],
    ['run once for such an event with no interval', during('Market', { 41: 0 }), true],
    ['run for an event whose time has come', during('Dawn'), true],
    ['run for an event that the database lacks', during('Unheard'), true],
    ['run if they name an event and have no schedule', { string: { 34: 'Siege' } }, true],
    ['wait for an event that is off', during('Siege'), false],
    ['wait for an event that is about to end', during('Fair'), false],
    ['wait for an event that is disabled', during('Banned'), false],
    ['run from a date that has passed', { int: { 142: 1, 143: now - 100 } }, true],
    ['wait for a festival', { int: { 142: 1, 143: now - 100, 144: now + 100 } }, false],
    ['run by day', { int: { 142: 5 } }, true],
    ['wait for the night', { int: { 142: 4 } }, false],
  ])('%s', async (_, options, runs) => {
    const { file, counts } = await importFiles({
      'Patches/9 WeenieDefaults/a.sql': RAT + generator(21, [[-1, 20, 1, ON_TOP]], options) + linker(22, options),
      'Patches/6 LandBlockExtendedData/A9B4.sql': landblock(
        0xa9b4,
        [21, 22, 20].map((id) => [id, ...AT]),
        [[1, 2]],
      ),
      'Patches/B GameEventDefDB/events.sql': events,
    });
    expect(await file.load(0xa9b4)).toHaveLength(runs ? 2 : 0);
    expect(counts).toMatchObject({ monsters: runs ? 2 : 0, waitingGenerators: runs ? 0 : 2 });
  });

  test('run for an event that a later folder turns on', async () => {
    const siege = RAT + generator(21, [[-1, 20, 1, ON_TOP]], during('Siege')) + landblock(0xa9b4, [[21, ...AT]]);
    const on = "REPLACE INTO `event` (`name`, `start_Time`, `end_Time`, `state`) VALUES ('Siege', -1, -1, 4);";
    const { counts } = await importFiles({ 'a.sql': events + siege }, { 'on.sql': on });
    expect(counts).toMatchObject({ monsters: 1, waitingGenerators: 0 });
  });
});

test.each([
  [
    'stops at its first count',
    [
      [-1, 20, 1, 1],
      [-1, 19, 1, 1],
    ],
    { first: 1, most: 2 },
    ['1 Rat'],
  ],
  ['cuts a batch to its own most', [[-1, 20, 9, 1]], { first: 4 }, ['4 Rat']],
  ['lets a batch pass its first count', [[-1, 20, 3, 1]], { first: 1, most: 5 }, ['3 Rat']],
  ['keeps to the most of a profile', [[-1, 20, 1, 1, 0, 0, 2]], { first: 6 }, ['2 Rat']],
  [
    'passes the share of a full profile on',
    [
      [0.999, 20, 1, 1],
      [1, 19, 1, 1],
    ],
    { first: 5 },
    ['1 Rat', '1 Bat'],
  ],
  ['rolls once if it wants none at first', [[1, 20, 1, 1, 0, 0, -1]], { first: 0, most: 5 }, ['1 Rat']],
  ['makes nothing if it may have nothing', [[-1, 20, 1, 1]], { first: 0, most: 0 }, []],
  [
    'counts what it puts inside',
    [
      [-1, 6, 1, INSIDE],
      [-1, 20, 1, 1],
    ],
    { first: 1 },
    [],
  ],
  ['takes no table of treasure for a weenie', [[-1, 20, 1, 0x44]], {}, []],
  ['makes each of several things', [[-1, 6, 3, SCATTERED]], { first: 3 }, ['Bones', 'Bones', 'Bones']],
  [
    'does not make itself for ever',
    [
      [-1, 6, 1, 1],
      [-1, 21, 1, 1],
    ],
    { first: 2 },
    ['Bones'],
  ],
])('a generator %s', async (_, generates, options, brood) => {
  expect(broodOf(await placementsOf([RAT, BAT, generator(21, generates, options)], [[21, ...AT]]))).toEqual(brood);
});

test('chances are shares of the whole, and the same each time', async () => {
  const weenies = [
    RAT,
    BAT,
    generator(21, [
      [0.1, 20, 1, ON_TOP],
      [0.4, 19, 1, ON_TOP],
    ]),
  ];
  const rows = Array.from({ length: 400 }, () => [21, ...AT]);
  const brood = broodOf(await placementsOf(weenies, rows));
  expect(brood).toHaveLength(400);
  expect(Math.abs(brood.filter((it) => it === '1 Rat').length - 100)).toBeLessThan(30);
  expect(broodOf(await placementsOf(weenies, rows))).toEqual(brood);
});

test('an offset turns with its generator, and what is made turns only if the generator is relative', async () => {
  const camp = (id, type) => generator(id, [[-1, 6, 1, SPECIFIC, 0, 2]], { int: { 100: type } });
  const rows = [21, 22].map((id) => [id, 0, 90, 90, 70, 0, 0, 0, 1]);
  expect((await placementsOf([camp(21, 1), camp(22, 2)], rows)).map(({ position }) => position)).toMatchObject([
    { x: 32538, y: 34648, z: 70, heading: 180 },
    { x: 32538, y: 34648, z: 70, heading: 0 },
  ]);
});

test('a monster brings its band, unless it keeps them for a fight or a script', async () => {
  const chief = (id, name, options) =>
    weenie(id, 10, name, { d_i_d: FIGURE, int: { 81: 2, 82: 2 }, generates: [[-1, 20, 2, SCATTERED]], ...options });
  const weenies = [
    RAT,
    chief(21, 'Chief', { float: { 41: 300 } }),
    chief(22, 'Loner', {}),
    chief(23, 'Caller', { emotes: [[9, null, [72, null]]] }),
    generator(24, [[-1, 23, 1, ON_TOP]]),
  ];
  const placements = await placementsOf(
    weenies,
    [21, 22, 23, 24].map((id) => [id, ...AT]),
  );
  expect(broodOf(placements)).toEqual(['1 Chief', '2 Rat', '1 Loner', '1 Caller', '1 Caller', '2 Rat']);
  expect(placements[1].props.respawnSeconds).toBe(300);
});

test('a row that is marked as a linked child and has no parent is not there', async () => {
  const columns = ['guid', 'weenie_Class_Id', 'obj_Cell_Id', 'origin_X', 'origin_Y', 'origin_Z', 'is_Link_Child'];
  const rows = [true, false].map((isChild, i) => [0x7a9b4000 + i, 6, 0xa9b40000, 5, 5, 5, isChild]);
  const { file } = await importFiles(VILLAGE, { 'A9B4.sql': insert('landblock_instance', columns, rows) });
  expect(await file.load(0xa9b4)).toMatchObject([{ key: keyOf(0xa9b4, 1) }]);
});

test('a row that generates beyond the limit is named', async () => {
  const weenies = [generator(21, [[-1, 22, 50, 1]], { first: 50 }), generator(22, [[-1, 6, 50, 1]], { first: 50 })];
  const { placements, gaps } = await importRows(weenies, [[21, ...AT]]);
  expect(placements.length).toBeLessThanOrEqual(1000);
  expect([...gaps.overflowing]).toEqual([keyOf(0xa9b4, 0)]);
});

test('an encounter spawns on the ground, and its monsters count whether or not the dats have the place', async () => {
  const { file, counts } = await importFiles({
    'a.sql': RAT + generator(21, [[-1, 20, 2, SCATTERED]], { first: 2 }),
    'b.sql': insert(
      'encounter',
      ['landblock', 'weenie_Class_Id', 'cell_X', 'cell_Y'],
      [
        [0xa9b4, 21, 4, 4],
        [0x5050, 21, 4, 4],
      ],
    ),
  });
  expect(counts).toMatchObject({ placements: 0, monsters: 4 });
  expect(await file.load(0xa9b4)).toMatchObject([{ position: { x: 32544, y: 34656, z: 55.5 }, props: { count: 2 } }]);
  expect(await file.load(0x5050)).toEqual([]);
});
