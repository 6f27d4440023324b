import { fileURLToPath } from 'node:url';
import { openImport } from '@portalspace/import-ace';
import { expect, test } from 'vitest';
import { useImporter } from './support.ts';

const { importFolders, enter } = useImporter();
const input = (name) => fileURLToPath(new URL(`inputs/${name}`, import.meta.url));

test.each([
  ['monster.sql', { monsters: 1, people: 0 }, [{ archetype: 'spawner', props: { name: 'Bog Biter' } }]],
  ['mute-npc.sql', { people: 1 }, [{ archetype: 'npc', props: { text: 'No ticket, no crossing.' } }]],
  [
    'lever-door.sql',
    { lockedDoors: 1 },
    [
      { archetype: 'door', props: { locked: true, channel: 'ace:0x7A9B4001' } },
      { archetype: 'switch', props: { channel: 'ace:0x7A9B4001' } },
    ],
  ],
])('%s, which leaves out all that it can, means what it does to ACE', async (name, counts, placements) => {
  const result = await importFolders([input(name)]);
  expect(result.counts).toMatchObject(counts);
  expect(await result.file.load(0xa9b4)).toMatchObject(placements);
});

test('an import that version 0.1.0 wrote opens whole, and all of it comes alive', async () => {
  const file = openImport(input('0.1.0.import'));
  expect((await file.places()).map(([name]) => name)).toEqual(['Crypt']);
  expect(await file.load(0x01d9)).toMatchObject([{ archetype: 'prop', traits: { name: 'Bones' } }]);
  const { world, ada, seen } = await enter(file);
  await world.tick(30);
  for (const name of ['Door', 'Portal to the Crypt', 'Odo', 'Rat', 'Coffer', 'Grate', 'Lever', 'Bones'])
    expect(seen(name), name).toBeDefined();
  expect(world.logs.filter(({ level }) => level === 'warn' || level === 'error')).toEqual([]);
  ada.use(seen('Odo'));
  await world.tick(3);
  expect(ada.dialog.text).toBe('Mind the vats.');
});
