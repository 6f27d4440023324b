import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { openSession } from '@portalspace/client';
import { CHAR_GEN_ID } from '@portalspace/dat';
import { dressAvatars, openWorld } from '@portalspace/dats/node';
import { expect, onTestFinished, test } from 'vitest';
import { runCli, runCliForJson } from '../support/cli.ts';
import { scratchFolder } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';
import { writeDats } from './dats.ts';
import { GREEN, LANDBLOCKS, VILLAGE, writeFiles } from './sql.ts';

const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 100 });

test('an import reaches a running server, repeats without change, fails whole, and comes back from a backup', async () => {
  const [dats, data, restored] = [
    await writeDats(await scratchFolder("Ash's dats")),
    await scratchFolder(),
    await scratchFolder(),
  ];
  const village = await writeFiles(await scratchFolder(), VILLAGE);
  const importing = (...rest) => ['import', 'ace', village, ...rest, '--dats', dats, '--data', data];
  const server = await startServer({ dats, data, args: ['--spawn', `${GREEN.x},${GREEN.y}`] });
  onTestFinished(() => server.stop());
  await eventually(server.printed).toMatch(
    /git clone .*ACE-World-16PY\n.*Patches\n.* import ace .* --dats '.*Ash'\\''s dats' --data /,
  );
  const ada = await openSession(server.link, { name: 'Ada', predict: false });
  onTestFinished(() => ada.close());
  await eventually(() => ada.me?.model).toMatch(/^0x02000001 .*wear=/);

  expect(await runCliForJson(importing('--json'))).toEqual({
    landblocks: 2,
    placements: 4,
    doors: 1,
    portals: 1,
    monsters: 0,
    people: 1,
    lockedDoors: 0,
    waitingGenerators: 0,
  });
  await eventually(() => [...ada.entities.values()].map(({ name }) => name)).toContain('Portal to the Crypt');
  const [name] = await readdir(join(data, 'imports'));
  const stamp = async () => [await readdir(join(data, 'imports')), (await stat(join(data, 'imports', name))).mtimeMs];
  const before = await stamp();
  expect((await runCli(importing())).stdout).toContain('nothing has changed');
  const broken = await writeFiles(await scratchFolder(), { [`${LANDBLOCKS}/A9B4.sql`]: '\n\nINSERT INTO' });
  expect(await runCli(importing(broken))).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/A9B4\.sql:3: .*Nothing was imported/),
  });
  expect(await stamp()).toEqual(before);

  const backup = join(await scratchFolder(), 'monday.backup');
  await runCli(['backup', backup, '--data', data]);
  await runCli(['restore', backup, '--data', restored]);
  const second = await startServer({ dats, data: restored, args: ['--spawn', 'crypt'] });
  onTestFinished(() => second.stop());
  const bea = await openSession(second.link, { name: 'Bea', predict: false });
  onTestFinished(() => bea.close());
  await eventually(() => [...bea.entities.values()].map((entity) => entity.name)).toContain('Bones');
  expect(second.printed()).not.toContain('import ace');
});

test('players are dressed in turn as men and women, even without the character-creation table', async () => {
  for (const change of [undefined, ({ portal }) => portal.delete(CHAR_GEN_ID)]) {
    const world = await openWorld(await writeDats(await scratchFolder(), change));
    const avatars = await dressAvatars(world).finally(() => world.dats.close());
    expect(avatars.length).toBeGreaterThan(10);
    expect(avatars[1]).toMatch(/^0x0200004E /);
    for (const avatar of avatars)
      expect(avatar).toMatch(/palette=0x0400007E .*wear=0x10000001,\S+ wear=0x10000002,\S+$/);
  }
});
