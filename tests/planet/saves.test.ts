import { readFile, writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { expect, test } from 'vitest';
import { api, command, eventually, join, joinAsAdmin, refusalOf } from '../accounts/support.ts';
import { dab } from '../build/support.ts';
import { HUT, MOSSY, work } from '../houses/support.ts';
import { usePostgres } from '../store/databases.ts';
import { runCli } from '../support/cli.ts';
import { scratchFolder } from '../support/fixture.ts';
import { hasPostgres } from '../support/services.ts';
import { gameWith } from '../support/worlds.ts';
import { VALLEY } from './support.ts';

const postgres = usePostgres();
const planet = (seed: number, id = 'terra') =>
  `${id}: { type: planet, seed: ${seed}, spawn: '${VALLEY.x},${VALLEY.y}' }`;
const MOVES = 'would move the ground';
const refusalToServe = async (data: string, flags: string[]) =>
  (await runCli(['serve', '--port', '0', '--data', data, ...flags])).stderr;

test('a journey stores no land, and what is built comes through a backup with its seed', async () => {
  const game = await gameWith(planet(7));
  const server = await game.serve();
  const ada = await joinAsAdmin(server, 'Ada');
  for (const x of [VALLEY.x + 50_000, 39_999_000]) {
    ada.bot.say(`/tp ${x},${VALLEY.y}`);
    await eventually(() => ada.bot.me!.position.x).toBeCloseTo(x, -1);
  }
  await ada.ask('/tp 40000001,5', 'nowhere to stand');
  expect(JSON.parse(await command(game.data, 'saves', 'list', '--json'))).toMatchObject([
    { values: 0, hasEdits: false },
  ]);

  const { x, y } = VALLEY;
  const orders = [
    work('material', 'mossy', undefined, MOSSY),
    work('building', 'hut', undefined, { position: { x, y: y - 40 }, plan: { ...HUT, walls: 'mossy' } }),
    work('road', 'lane', undefined, { points: [0, 90].map((east) => [x + east, y + 40]) }),
    dab(VALLEY, { tool: 'raise', meters: 2 }, { radius: 6 }),
  ];
  const bea = await join(server, { name: 'Bea' });
  for (const order of orders) {
    expect(await api(server, 'build', order, bea.token)).toMatchObject({ status: 403 });
    expect(await api(server, 'build', order, ada.token)).toMatchObject({ status: 200 });
  }
  expect(await api(server, 'build/works?kind=road', undefined, bea.token)).toMatchObject({ status: 403 });
  await server.stop();

  const [backup, edits] = ['b.backup', 'edits.yaml'].map((name) => joinPath(game.folder, name));
  async function editsIn(data: string, ...flags: string[]) {
    await command(data, 'edits', 'export', edits, ...game.flags, ...flags);
    return readFile(edits, 'utf8');
  }
  const built = await editsIn(game.data);
  for (const list of ['materials', 'buildings', 'roads', 'cells']) expect(built).toContain(`\n${list}:`);
  await command(game.data, 'backup', backup);
  if (hasPostgres()) {
    const [data, flags] = [await scratchFolder(), ['--database', await postgres.createDatabase()]];
    await command(data, 'restore', backup, ...flags);
    await command(data, 'backup', backup, ...flags);
  }
  const data = await scratchFolder();
  await command(data, 'restore', backup);
  expect(await editsIn(data)).toBe(built);
  await game.list(planet(8));
  expect(await refusalToServe(data, game.flags)).toContain(MOVES);
  await game.list(planet(8, 'nova'));
  await command(game.data, 'saves', 'move', 'terra', 'nova');
  await game.serve();
  expect(await editsIn(game.data)).toBe(built);
});

test('edits that were imported before the first start hold the seed too', async () => {
  const game = await gameWith(planet(7));
  const file = joinPath(game.folder, 'edits.yaml');
  const buildings = [{ key: 'hut', position: VALLEY, plan: HUT }];
  await writeFile(file, JSON.stringify({ format: 'portalspace-edits', version: 3, buildings }));
  await command(game.data, 'edits', 'import', file, ...game.flags);
  await game.list(planet(8));
  expect(await refusalOf(game.data, 'edits', 'import', file, ...game.flags)).toContain(MOVES);
  expect(await refusalToServe(game.data, game.flags)).toContain(MOVES);
});
