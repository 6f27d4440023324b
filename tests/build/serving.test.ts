import { cp, readFile, writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SOURCES } from '@portalspace/catalog';
import { openSession } from '@portalspace/client';
import { terrainAt } from '@portalspace/mover';
import { expect, onTestFinished, test } from 'vitest';
import { api, command, eventually, join, joinAsAdmin, refusalOf, serve } from '../accounts/support.ts';
import { runCli } from '../support/cli.ts';
import { FIXTURE, scratchFolder } from '../support/fixture.ts';
import { dab, outdoors, place, thing, TOWN } from './support.ts';

/** A vertex of the terrain, on open ground. */
const SPOT = { x: 32568, y: 34632 };

test('a running world follows its builders, and so does a replay of it', async () => {
  const [data, plugins] = [await scratchFolder('data'), await scratchFolder('plugins')];
  const [recording, file] = ['game.rec', 'edits.yaml'].map((name) => joinPath(data, name));
  await cp(fileURLToPath(new URL('plugins', import.meta.url)), plugins, { recursive: true });
  await writeFile(joinPath(plugins, 'flag.glb'), 'not a model');
  const args = ['--bare', '--spawn', `${SPOT.x},${SPOT.y}`, '--record', recording];
  const server = await serve({ data, plugins, args });
  const admin = await joinAsAdmin(server, 'Ada');
  const bea = await join(server, { name: 'Bea' });
  const order = (body) => api(server, 'build', body, bea.token);
  const walker = await openSession(server.link, { name: 'Walker', sources: SOURCES });
  onTestFinished(() => walker.close());
  const seen = () => [...walker.entities.values()].filter(({ kind, name }) => kind === 'spawned' && name);

  expect(await order(place(undefined, thing('box')))).toMatchObject({ status: 403 });
  await admin.ask('/role Bea builder', 'now has the role');
  await eventually(() => bea.bot.mayBuild).toBe(true);
  expect(await api(server, 'build', undefined, bea.token)).toMatchObject({
    archetypes: [
      { name: 'shrine', fields: { wish: { type: 'choice' }, gifts: { of: { type: 'text' } } } },
      { name: 'prop' },
    ],
    pluginModels: ['plugin:yard/flag.glb'],
    datModels: expect.arrayContaining([0x02000013, 0x01000012]),
  });

  const shrine = { key: 'built:shrine', archetype: 'shrine', position: outdoors(SPOT.x + 2, SPOT.y) };
  expect(await order(place(undefined, shrine))).toMatchObject({
    status: 400,
    message: expect.stringContaining('shrine: wish: '),
  });
  expect(await order(place(undefined, thing('a', { traits: { model: 'plugin:yard/../x.glb' } })))).toMatchObject({
    status: 400,
  });
  await order(place(undefined, { ...shrine, props: { wish: 'sun' } }));
  await order(place(undefined, thing('box')));
  await eventually(() =>
    seen()
      .map(({ name }) => name)
      .toSorted(),
  ).toEqual(['Shrine of sun', 'box']);
  const [box] = seen().filter(({ name }) => name === 'box');
  expect(box.look?.solid).toBeDefined();

  const walk = () => admin.ask(`/walk ${SPOT.x + 30},${SPOT.y} ${SPOT.x},${SPOT.y}`, 'Walk: ');
  expect(await walk()).toBe('Walk: arrived');
  const level = walker.me!.position.z;
  await order(dab(SPOT, { tool: 'raise', meters: 60 }, { radius: 0 }));
  await eventually(() => terrainAt(walker.space, SPOT.x, SPOT.y)?.z).toBeGreaterThan(level + 50);
  await eventually(() => seen().find(({ name }) => name !== 'box')?.position.z).toBeGreaterThan(level + 40);
  await eventually(() => {
    const { x, y, z } = walker.me!.position;
    return z - terrainAt(walker.space, x, y)!.z;
  }).toBeGreaterThan(-0.1);
  expect(await walk()).toBe('Walk: unreachable');
  expect(walker.entities.get(box.id), 'what has not moved keeps its entity').toBe(box);

  const { url, headers } = walker.world.libraries.world;
  const cachingOf = async (revision) =>
    (await fetch(`${url}v1/records?dat=cell&ids=a9b4ffff&revision=${revision}`, { headers })).headers.get(
      'cache-control',
    );
  expect(await cachingOf(walker.world.revisions.get(TOWN))).toContain('immutable');
  expect(await cachingOf('0123456789ab')).toBe('no-store');

  await admin.ask('/role Bea player', 'now has the role');
  await eventually(() => bea.bot.mayBuild).toBe(false);
  expect(await order({ type: 'undo' })).toMatchObject({ status: 403 });

  await command(data, 'edits', 'export', file, '--dats', FIXTURE);
  expect(await refusalOf(data, 'edits', 'import', file, '--dats', FIXTURE)).toContain('Stop it');
  await server.stop();
  expect(await readFile(recording, 'utf8')).toContain('groundEdits');
  expect((await runCli(['replay', recording])).stdout).toContain('every state hash matches');
  const elsewhere = await scratchFolder('elsewhere');
  expect(await command(elsewhere, 'edits', 'import', file, '--dats', FIXTURE)).toContain('3 edits added');
  expect(await refusalOf(data, 'edits', 'export', recording, '--dats', FIXTURE)).toContain('left alone');
  expect(await refusalOf(data, 'world', 'bake', '--out', FIXTURE, '--dats', FIXTURE)).toContain('is in the way');
});
