import { expect, test } from 'vitest';
import { api, eventually, join, joinAsAdmin, serve } from '../accounts/support.ts';
import { outdoors, place, thing, TOWN } from '../build/support.ts';
import { runCliForJson } from '../support/cli.ts';
import { scratchFolder } from '../support/fixture.ts';
import { writeDats } from './dats.ts';
import { GREEN, keyOf, landblock, LANDBLOCKS, VILLAGE, writeFiles } from './sql.ts';

/** The door, the portal and Odo have all moved, and some bones are new. */
const PATCH = {
  [`${LANDBLOCKS}/A9B4.sql`]: landblock(TOWN, [
    [1, 0, 91, 97, 55.5],
    [2, 0, 91, 101, 55.5],
    [3, 0, 93, 97, 55.5],
    [6, 0, 97, 99, 55.5],
  ]),
};

/** What a player sees standing, as names and metres east of the green. */
const sightOf = ({ bot }: Awaited<ReturnType<typeof join>>) =>
  [...bot.entities.values()]
    .filter(({ kind, name }) => kind === 'spawned' && name)
    .map(({ name, position }) => `${name} ${Math.round(position.x - GREEN.x)}`)
    .toSorted();

test("builders' edits outlast another import, in a running world and after a restart", async () => {
  const [dats, data] = [await writeDats(await scratchFolder()), await scratchFolder()];
  const [village, patch] = [
    await writeFiles(await scratchFolder(), VILLAGE),
    await writeFiles(await scratchFolder(), PATCH),
  ];
  const importAce = (...folders: string[]) =>
    runCliForJson(['import', 'ace', ...folders, '--dats', dats, '--data', data, '--json']);
  const options = { dats, data, args: ['--spawn', `${GREEN.x},${GREEN.y}`] };
  await importAce(village);
  const server = await serve(options);
  const ada = await joinAsAdmin(server, 'Ada');
  await eventually(() => sightOf(ada)).toEqual(['Door 0', "Odo the Dyer's Son 3", 'Portal to the Crypt 0']);

  const listing = await api(server, `build/placements?chunks=${TOWN}`, undefined, ada.token);
  const [door, odo] = [0, 2].map(
    (index) => listing[0].find(({ placement }) => placement.key === keyOf(TOWN, index)).placement,
  );
  const position = outdoors(GREEN.x + 6, GREEN.y, { z: 55.5 });
  for (const order of [
    place(door, { ...door, position, traits: { ...door.traits, name: 'Back door' } }),
    place(odo, undefined),
    place(undefined, thing('Box', { position: outdoors(GREEN.x - 2, GREEN.y) })),
  ])
    expect(await api(server, 'build', order, ada.token)).toMatchObject({ status: 200 });
  await eventually(() => sightOf(ada)).toEqual(['Back door 6', 'Box -2', 'Portal to the Crypt 0']);

  await importAce(village, patch);
  const expected = ['Back door 6', 'Bones 2', 'Box -2', 'Portal to the Crypt -4'];
  await eventually(() => sightOf(ada)).toEqual(expected);

  await server.stop();
  const bea = await join(await serve(options), { name: 'Bea' });
  await eventually(() => sightOf(bea)).toEqual(expected);
});
