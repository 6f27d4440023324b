import { expect, test } from 'vitest';
import { DOOR, MAN, PORTAL } from './dats.ts';
import { GREEN, insert, landblock, VILLAGE, weenie } from './sql.ts';
import { useImporter } from './support.ts';

const { importFiles, importRows, placementsOf, enter } = useImporter();
const FIGURE = { 1: 0x02000021 };
const CRYPT = [0x01d90100, 10, -10, 0.005];
const UNUSABLE = { 16: 1 };
const GRATE = weenie(30, 19, 'Grate', { d_i_d: { 1: DOOR }, int: UNUSABLE, float: { 11: 3 } });
const LEVER = weenie(31, 26, 'Lever', { d_i_d: FIGURE });
const PLATE = weenie(32, 24, 'Plate', { d_i_d: FIGURE, bool: { 18: true }, int: UNUSABLE });
const inARow = (...ids) => ids.map((id, i) => [id, 0, i, 0, 0]);

test.each([
  ['a creature with no Attackable', 10, {}, 'hostile'],
  ['one that cannot be attacked, and picks targets', 10, { bool: { 19: false }, int: { 68: 3 } }, 'hostile'],
  ['one that only fights back', 10, { int: { 67: 0x40 } }, 'defensive'],
  ['a cow', 15, { int: { 67: 0x40 } }, 'defensive'],
  ['a wall that can be smashed', 10, { bool: { 83: true }, int: { 67: 1 } }, 'still'],
  ['one that neither can be attacked nor attacks', 10, { bool: { 19: false }, int: { 68: 0 } }, 'npc'],
  ['a vendor', 12, {}, 'npc'],
  ['a statue', 10, { bool: { 19: false, 83: true } }, 'prop'],
  ['someone who cannot be used', 10, { bool: { 19: false }, int: UNUSABLE }, 'prop'],
  ['a server-only creature', 10, { bool: { 18: true } }, undefined],
  ["a house's storage", 57, {}, 'chest'],
  ["a house's hook", 56, {}, undefined],
  ['a link spot', 1, { className: 'portaldestination' }, undefined],
  ['a thing that is not drawn', 1, { bool: { 71: true } }, undefined],
  ['one whose flag undoes its physics', 1, { bool: { 71: false }, int: { 93: 0x20 } }, 'prop'],
  ['a destroyed portal', 7, { to: CRYPT, int: { ...UNUSABLE, 93: 0xc14 } }, 'prop'],
  ['a portal that works by touch alone', 7, { to: CRYPT, int: { ...UNUSABLE, 93: 0xc0c } }, 'portal'],
  ['a portal that admits nobody', 7, { to: CRYPT, int: { 111: 0 } }, 'prop'],
])('%s (type %i, %j) becomes %s', async (_, type, options, expected) => {
  const [placement] = await placementsOf([weenie(30, type, 'It', { d_i_d: FIGURE, ...options })], inARow(30));
  expect(placement?.archetype === 'spawner' ? placement.props.temper : placement?.archetype).toBe(expected);
});

test('a monster that never fights stays where it is, and a hostile one comes', async () => {
  const weenies = [weenie(30, 10, 'Egg', { d_i_d: FIGURE, int: { 67: 1 } }), weenie(31, 10, 'Wolf', { d_i_d: FIGURE })];
  const { file } = await importRows(weenies, [
    [30, 0, 92, 95, 55.5],
    [31, 0, 101, 95, 55.5],
  ]);
  const { world } = await enter(file);
  await world.tick(30 * 6);
  const creatures = world.entities.find({ tag: 'creature' });
  const eastOfPlayer = (name) => creatures.find((it) => it.name === name).position.x - GREEN.x;
  expect(eastOfPlayer('Egg')).toBeCloseTo(-3);
  expect(Math.abs(eastOfPlayer('Wolf'))).toBeLessThan(2.5);
});

test('of clothes that are worn by chance, one is worn', async () => {
  const wears = [
    [4, 1, 0.5, 10],
    [4, 2, 0.5, 10],
    [5, 0, 0],
  ];
  const [{ traits }] = await placementsOf([weenie(30, 12, 'Grocer', { d_i_d: { 1: MAN }, wears })], inARow(30));
  expect(traits.model.match(/wear=0x\w+/g)).toEqual(['wear=0x10000001', 'wear=0x10000002']);
});

test('a door is locked only if something that is imported opens it', async () => {
  const weenies = [
    GRATE,
    LEVER,
    weenie(33, 19, 'Vault', { d_i_d: { 1: DOOR }, bool: { 3: true } }),
    weenie(34, 26, 'Trap', { d_i_d: FIGURE, bool: { 18: true } }),
  ];
  const rows = inARow(30, 30, 31, 30, 34, 33, 1, 31);
  const { placements, counts } = await importRows(weenies, rows, [
    [0, 1],
    [1, 2],
    [3, 4],
    [6, 7],
  ]);
  const [far, near, lever, leverless, vault, plain] = placements;
  for (const { props } of [far, near]) expect(props).toEqual({ locked: true, channel: far.key, closeSeconds: 3 });
  expect(lever).toMatchObject({ archetype: 'switch', props: { channel: far.key } });
  expect([leverless.props, vault.props]).toEqual([{ closeSeconds: 3 }, {}]);
  expect(plain.props).toMatchObject({ locked: false, channel: plain.key });
  expect(counts.lockedDoors).toBe(2);
});

async function enterWith(weenies, rows) {
  const { world, ada, seen } = await enter((await importRows(weenies, rows, [[0, 1]])).file);
  const door = world.entities.find({ archetype: 'door' })[0];
  return { world, ada, seen, isOpen: () => door.traits.animation === 'on' };
}

test.each([false, true])(
  'a lever swings a door that a hand cannot, for a while (starts open: %s)',
  async (startsOpen) => {
    const door = weenie(30, 19, 'Grate', {
      d_i_d: { 1: DOOR },
      int: UNUSABLE,
      float: { 11: 3 },
      bool: { 34: startsOpen },
    });
    const { world, ada, seen, isOpen } = await enterWith(
      [door, LEVER],
      [
        [30, 0, 95, 97, 55.5],
        [31, 0, 97, 95, 55.5],
      ],
    );
    ada.use(seen('Grate'));
    await world.tick(5);
    expect(isOpen()).toBe(startsOpen);
    for (let pull = 0; pull < 2; pull++) {
      ada.use(seen('Lever'));
      await world.tick(5);
      expect(isOpen()).toBe(!startsOpen);
      await world.tick(100);
      expect(isOpen()).toBe(startsOpen);
    }
  },
);

test('a pressure plate opens a door, which stays open for its time', async () => {
  const { world, ada, seen, isOpen } = await enterWith(
    [GRATE, PLATE],
    [
      [30, 0, 90, 90, 55.5],
      [32, 0, 95, 99, 55.5],
    ],
  );
  expect([seen('Plate'), isOpen()]).toEqual([undefined, false]);
  ada.setInput({ forward: 1, heading: 0 });
  await world.until(isOpen, { seconds: 5 });
  ada.setInput({ forward: 1, heading: 180 });
  await world.tick(45);
  expect(isOpen()).toBe(true);
  await world.tick(60);
  expect(isOpen()).toBe(false);
});

test('a portal that cannot be seen takes whoever steps into it', async () => {
  const pit = weenie(30, 7, 'Pit', {
    d_i_d: { 1: PORTAL },
    to: CRYPT,
    bool: { 18: true },
    int: { ...UNUSABLE, 93: 0xc },
  });
  const { world, ada, seen } = await enter((await importRows([pit], [[30, 0, 95, 100, 55.5]])).file);
  expect(seen('Pit')).toBeUndefined();
  ada.setInput({ forward: 1, heading: 0 });
  await world.until(() => ada.position.cell === CRYPT[0], { seconds: 10 });
});

test('a link spot or an offset says where a portal leads', async () => {
  const weenies = [
    weenie(30, 7, 'Exit', { d_i_d: { 1: PORTAL } }),
    weenie(31, 1, 'Marker', { d_i_d: FIGURE, className: 'portaldestination' }),
    weenie(32, 7, 'Lift', { d_i_d: { 1: PORTAL } }),
    insert(
      'weenie_properties_position',
      ['object_Id', 'position_Type', 'obj_Cell_Id', 'origin_X', 'origin_Y', 'origin_Z'],
      [[32, 26, 0, 0, 0, 8]],
    ),
  ];
  expect(await placementsOf(weenies, inARow(30, 31, 30, 32), [[0, 1]])).toMatchObject([
    { archetype: 'portal', props: { to: { x: 32449 } } },
    { archetype: 'prop' },
    { archetype: 'portal', props: { to: { x: 32451, z: 8 } } },
  ]);
});

test("a house's portal leads to its cellar, and the cellar's leads back", async () => {
  const house = (cell) => [
    [30, cell, 1, 1, 0],
    [31, cell, 7, 7, 0],
  ];
  const { file } = await importFiles(VILLAGE, {
    'Patches/9 WeenieDefaults/a.sql':
      weenie(30, 53, 'Villa', { d_i_d: { 42: 8 }, bool: { 71: true } }) +
      weenie(31, 59, 'House Portal', { d_i_d: { 1: PORTAL } }),
    'Patches/6 LandBlockExtendedData/A9B4.sql': landblock(0xa9b4, house(0), [[0, 1]]),
    'Patches/6 LandBlockExtendedData/01D9.sql': landblock(0x01d9, house(0x100), [[0, 1]]),
    'Patches/5 HousingPortals/8.sql': insert(
      'house_portal',
      ['house_Id', 'obj_Cell_Id', 'origin_X', 'origin_Y', 'origin_Z'],
      [[8, ...CRYPT]],
    ),
  });
  expect(await file.load(0xa9b4)).toMatchObject([{ archetype: 'portal', props: { to: { cell: CRYPT[0], x: 202 } } }]);
  expect(await file.load(0x01d9)).toMatchObject([{ archetype: 'portal', props: { to: { x: 32455, y: 34567 } } }]);
});
