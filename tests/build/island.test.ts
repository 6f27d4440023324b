import { readFile, writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { generateWorld, labelModels } from '@portalspace/island';
import { createRecords, memorySource } from '@portalspace/dats';
import { expect, test } from 'vitest';
import { api, command, joinAsAdmin, refusalOf, serve } from '../accounts/support.ts';
import { runCli } from '../support/cli.ts';
import { FIXTURE, scratchFolder } from '../support/fixture.ts';
import { outdoors, place } from './support.ts';

test.each([
  [1, 16],
  [7, 1],
])('every Setup and building of the island of seed %i and size %i has a name of its own', async (seed, size) => {
  const { portal } = generateWorld({ seed, size });
  const ids = [...portal.keys()].filter((id) => id >>> 24 === 1 || id >>> 24 === 2);
  const labels = await labelModels(createRecords(memorySource({ portal })), ids, async () => {});
  expect(ids.filter((id) => id >>> 24 === 2 && !labels.has(id))).toEqual([]);
  expect([...labels.keys()].filter((id) => id >>> 24 === 1)).toHaveLength(size > 1 ? 15 : 14);
  expect(new Set(labels.values()).size).toBe(labels.size);
});

test('on a small island, fields suggest what exists, take it as it is shown, and refuse the rest', async () => {
  const dats = joinPath(await scratchFolder('island'), 'dats');
  await runCli(['world', 'generate', '--out', dats, '--size', '2']);
  const server = await serve({ dats });
  const { token, bot } = await joinAsAdmin(server, 'Ada');
  const { x, y } = bot.me!.position;
  let serial = 0;
  const thing = (archetype, props) => ({ key: `built:${serial++}`, archetype, position: outdoors(x + 5, y), props });
  const put = async (archetype, props) =>
    (await api(server, 'build', place(undefined, thing(archetype, props)), token)).message;
  const typing = (body) => api(server, 'build/suggestions', body, token);

  const { datModelLabels } = await api(server, 'build', undefined, token);
  const barrel = `0x0${Number(Object.keys(datModelLabels).find((id) => datModelLabels[id] === 'Barrel')).toString(16)}`;
  expect(await typing({ names: 'model', text: 'barrel' })).toMatchObject({
    tidied: expect.stringMatching(new RegExp(barrel, 'i')),
  });
  expect(await typing({ names: 'item', counted: true, text: 'Potions, 5 co' })).toMatchObject({
    tidied: 'potion, 5 co',
    options: [{ label: 'Coin', text: 'Potions, 5 coin' }, { label: 'Cold crown' }],
  });
  expect(await typing({ names: 'place', text: 'Inn Door' })).toMatchObject({ tidied: 'inn-door' });
  expect((await typing({ names: 'archetype', text: 'p' })).options.map(({ name }) => name)).toEqual(
    expect.not.arrayContaining(['portal', 'inventory.pile']),
  );

  expect(await put('chest', { items: 'Potion, 5 Coin' })).toBeUndefined();
  expect(await put('portal', { to: 'Inn Door' })).toBeUndefined();
  expect(await put('spawner', { archetype: 'Slime', count: 0, model: `${barrel} motions=0x09000001` })).toBeUndefined();
  expect(await put('chest', { items: 'coin, 2 potoins' })).toBe(
    'chest: items: there is no item "potoins". The nearest: potion.',
  );
  expect(await put('spawner', { archetype: 'dragon' })).toMatch(/no archetype "dragon". There are /);
  expect(await put('spawner', { archetype: 'Portal' })).toMatch(/needs its "to"/);
  expect(await put('spawner', { model: '0x02009999' })).toMatch(/no model "0x02009999"/);
  expect(await put('spawner', { model: 'plugin:island/ghost.glb' })).toMatch(/no model/);
  expect(await put('portal', { to: 'Atlantis' })).toMatch(/"Atlantis" is not a place/);

  // What is already stored may name an item whose plugin is away. It is marked, and can be placed and changed.
  const props = { items: 'ruby' };
  await api(
    server,
    'build',
    { type: 'prefab', name: 'Old', pieces: [{ archetype: 'chest', props, offset: { x: 0, y: 0 } }] },
    token,
  );
  const old = thing('chest', props);
  const change = async (before, after) => (await api(server, 'build', place(before, after), token)).message;
  expect(await change(undefined, old)).toBeUndefined();
  expect(await change(old, { ...old, props: { items: 'ruby, opal' } })).toMatch(/no item "opal"/);
  expect(await change(old, { ...old, props: { items: '2 ruby, coin' } })).toBeUndefined();
  const listed = await api(server, `build/placements?chunks=${old.position.cell >>> 16}`, undefined, token);
  expect(listed[0].filter(({ look }) => look.unknowns)).toMatchObject([
    { placement: { key: old.key }, look: { unknowns: [{ path: 'items' }] } },
  ]);

  expect(server.logs(), 'the edge of the world is no gap in it').not.toContain('"warn"');
});

test('an import into an empty data folder generates the island, unless the folder is for other dats', async () => {
  const [data, other, files] = [
    await scratchFolder('empty'),
    await scratchFolder('other'),
    await scratchFolder('files'),
  ];
  const [file, again] = [joinPath(files, 'edits.yaml'), joinPath(files, 'again.yaml')];
  const header = 'format: portalspace-edits\nversion: 1\n';
  const text = `${header}landblocks:\n  - landblock: 0xA9B4\n    ground:\n      - { vertex: [3, 4], road: 1 }\n`;
  await writeFile(file, text);
  expect((await runCli(['edits', 'import', file, '--data', data])).stdout).toMatch(
    /the island was generated.*1 edit added/s,
  );
  await command(data, 'edits', 'export', again);
  expect(await readFile(again, 'utf8')).toBe(text);

  await writeFile(file, header);
  await command(other, 'edits', 'import', file, '--dats', FIXTURE);
  expect(await refusalOf(other, 'edits', 'import', file)).toContain('Name the dats that it serves');
});
