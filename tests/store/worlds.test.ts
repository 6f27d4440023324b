import { cp, readFile, rename, writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { expect, test } from 'vitest';
import { api, command, join, refusalOf, secretIn, serve, verdictOn } from '../accounts/support.ts';
import { runCliForJson } from '../support/cli.ts';
import { changedFixture, FIXTURE, scratchFolder } from '../support/fixture.ts';
import { PLUGINS } from './support.ts';

const listOf = async (data: string) =>
  Object.fromEntries(
    (await runCliForJson(['saves', 'list', '--json', '--data', data])).map((world) => [world.id, world]),
  );

/** Serves the dats for one `/visits` by the player, and resolves with their token. */
async function visit(data: string, dats: string, who: object, answer: string) {
  const server = await serve({ data, dats, plugins: PLUGINS });
  const player = await join(server, who);
  await player.ask('/visits', answer);
  await server.stop();
  return { token: player.token };
}

const otherDats = (record = 0xa9b5fffe) => changedFixture(({ cell }) => cell.delete(record));

test('dats that are patched in their folder, or moved, are the same world, and `saves move` covers the rest', async () => {
  const [data, mine] = [await scratchFolder(), await scratchFolder('My Dats')];
  await cp(FIXTURE, mine, { recursive: true });
  const ada = await visit(data, mine, { name: 'Ada' }, 'visit 1, your 1');
  await cp(await otherDats(), mine, { recursive: true });
  await visit(data, mine, ada, 'visit 2, your 2');
  await rename(mine, `${mine} 2`);
  await visit(data, `${mine} 2`, ada, 'visit 3, your 3');

  const strange = await otherDats(0xa9b4fffe);
  await visit(data, strange, { name: 'Bob' }, 'visit 1, your 1');
  expect(await command(data, 'saves', 'list')).toMatch(/^ID +PLAYERS.*\nscratch +1 .*\nmy-dats +1 .*My Dats 2\n$/);
  expect(await refusalOf(data, 'saves', 'move', 'my-dat', 'scratch')).toContain('Did you mean my-dats?');
  expect(await refusalOf(data, 'saves', 'move', 'my-dats', 'scrtach')).toContain('Did you mean scratch?');
  expect(await refusalOf(data, 'saves', 'move', 'my-dats', '../x')).toContain("not a world's id");
  expect(await refusalOf(data, 'saves', 'move', 'scratch', 'scratch')).toContain('already');

  expect(await command(data, 'saves', 'move', 'my-dats', 'scratch')).toContain('kept as scratch-replaced');
  expect(await refusalOf(data, 'saves', 'move', 'my-dats', 'scratch')).toContain('has saves');
  expect(await listOf(data)).toMatchObject({ 'my-dats': { players: 0 }, 'scratch-replaced': { players: 1 } });
  const server = await serve({ data, dats: strange, plugins: PLUGINS });
  await (await join(server, { ...ada, invite: undefined })).ask('/visits', 'visit 4, your 4');
  expect(await refusalOf(data, 'saves', 'move', 'scratch-replaced', 'scratch')).toContain('Stop it');
});

test('moving the saves of an open world lets none of its guests into a private one', async () => {
  const [data, secret] = [await scratchFolder(), await otherDats()];
  const open = await serve({ data, args: ['--public'] });
  const { token } = await join(open, { name: 'Guest' });
  await open.stop();
  await (await serve({ data, dats: secret })).stop();
  await command(data, 'saves', 'move', 'conformance', 'scratch');
  expect(await verdictOn(await serve({ data, dats: secret }), { token })).not.toBe('welcome');
});

test('saves that are exported beside a server can be read, changed and imported elsewhere', async () => {
  const [data, elsewhere] = [await scratchFolder(), joinPath(await scratchFolder(), 'new')];
  const file = joinPath(await scratchFolder(), 'saves.jsonl');
  const server = await serve({ data, plugins: PLUGINS });
  const zoe = await join(server, { name: 'Zoë' });
  await zoe.ask('/visits', 'visit 1, your 1');
  await command(data, 'saves', 'export', file);
  expect(await command(data, 'saves', 'export', file, '--world', 'conformance')).toContain('Exported 1 player');
  expect(await refusalOf(data, 'saves', 'import', file)).toContain('Stop it');
  const text = await readFile(file, 'utf8');
  const { id, position } = zoe.bot.me;
  expect(
    text
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        player: id,
        name: 'Zoë',
        at: expect.objectContaining({ x: expect.closeTo(position.x, 1) }),
      }),
      { player: id, plugin: 'visits', key: 'visits', value: 1 },
    ]),
  );
  await server.stop();

  // As PowerShell saves it.
  const changed = text.replaceAll('"visits","value":1', '"visits","value":40').replaceAll('\n', '\r\n');
  await writeFile(file, `\ufeff${changed}`, 'utf16le');
  expect(await command(data, 'saves', 'import', file)).toContain('kept as conformance-replaced');
  await visit(data, FIXTURE, { token: zoe.token }, 'visit 41, your 41');

  expect(await command(elsewhere, 'saves', 'import', file, '--dats', FIXTURE)).toContain('1 account had to be made');
  const secret = secretIn(await command(elsewhere, 'user', 'reset', 'Zoë'));
  const second = await serve({ data: elsewhere, plugins: PLUGINS });
  expect(await verdictOn(second, { name: 'Zoë', invite: second.invite })).not.toBe('welcome');
  const { token } = await api(second, 'account/sign-in-link', { secret });
  await (await join(second, { token })).ask('/visits', 'visit 41, your 41');
});

test('a file of saves that is wrong names its line, and changes nothing', async () => {
  const [data, folder] = [await scratchFolder(), await scratchFolder()];
  const file = joinPath(folder, 'saves.jsonl');
  const header = '{"format":"portalspace-saves","version":1}';
  const ada = '{"player":1,"name":"Ada","at":{"x":1,"y":2}}';
  const [value, end] = ['{"player":1,"plugin":"a","key":"b","value":[1]}', '{"end":true}'];
  await writeFile(file, [header, ada, '', value, end].join('\n'));
  await command(data, 'saves', 'import', file);
  const before = await listOf(data);
  expect(before).toMatchObject({ island: { players: 1, values: 1 } });

  const cases: [string[], string][] = [
    [[header, ada.replace('Ada', 'Bob'), value], 'cut short'],
    [[header, value, value, end], 'line 3: an earlier line'],
    [[header, ada, ada.replace('1', '3').replace('Ada', 'ADA'), end], 'line 3: ADA is the player of line 2'],
    [[header, value.replace('[1]', '[1,]'), end], 'line 2'],
    [[header, ada.replace('"at"', '"place"'), end], 'line 2: at'],
    [[header.replace('1', '2'), end], 'newer'],
    [['format: portalspace-edits'], 'not a file that'],
  ];
  for (const [lines, cause] of cases) {
    await writeFile(file, lines.join('\n'));
    expect(await refusalOf(data, 'saves', 'import', file)).toContain(cause);
  }
  expect(await refusalOf(data, 'saves', 'export', file)).toContain('left alone');
  expect(await listOf(data)).toEqual(before);
  expect(await command(data, 'user', 'list')).not.toContain('Bob');
});
