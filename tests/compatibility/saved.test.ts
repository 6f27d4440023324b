import { readdirSync } from 'node:fs';
import { cp, readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { TICKS_PER_SECOND } from '@portalspace/protocol';
import { expect, test } from 'vitest';
import { api, command, join, refusalOf, serve, verdictOn } from '../accounts/support.ts';
import { distance } from '../browser/playing.ts';
import { FIXTURE, scratchFolder } from '../support/fixture.ts';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const TEXT = '石 by the door';

test.each(readdirSync(pathOf('saved')))(
  'a data folder saved by version %s opens with all that it held',
  async (version) => {
    const data = await scratchFolder();
    await cp(pathOf(`saved/${version}`), data, { recursive: true });
    const answers = JSON.parse(await readFile(pathOf(`saved/${version}/answers.json`), 'utf8'));
    const server = await serve({ data, plugins: pathOf('plugins') });
    expect(server.invite).toBe(answers.invite);

    const { tick } = await server.status();
    const { bot, ask } = await join(server, { token: answers.tokens.admin });
    const { cell } = answers.position;
    expect(bot.me).toMatchObject({ id: answers.id, name: 'Zoë', position: { cell } });
    expect(distance(bot.me!.position, answers.position)).toBeLessThan(0.1);
    expect(bot.worldSeconds).toBeGreaterThan(answers.worldSeconds + tick / TICKS_PER_SECOND - 3);
    expect(JSON.parse(await ask('/recall', 'cairns'))).toEqual({
      everyone: { text: TEXT, by: ['Zoë'] },
      yours: TEXT,
      cairns: [{ cell, kept: TEXT }],
    });

    expect(await verdictOn(server, { token: answers.tokens.banned })).toBe('banned');
    const { token } = await api(server, 'account/sign-in', { name: 'ZOË', password: answers.password });
    const { you, audit } = await api(server, 'admin', undefined, token);
    expect([you.role, audit[0]]).toMatchObject(['admin', { actor: 'Zoë', action: 'ban', target: 'Outlaw' }]);

    await command(data, 'edits', 'export', `${data}/now.yaml`, '--dats', FIXTURE);
    const [then, now] = await Promise.all(['edits', 'now'].map((name) => readFile(`${data}/${name}.yaml`, 'utf8')));
    expect([now, then]).toEqual([then, expect.stringMatching(/vertex.*locked: true.*Camp/s)]);
  },
);

test('a backup from before checksums is restored with its saves, its edits and its import, unless it is cut', async () => {
  const [data, backup] = [await scratchFolder(), pathOf('backups/0.1.0.backup')];
  await writeFile(`${data}.cut`, (await readFile(backup)).subarray(0, -3000));
  expect(await refusalOf(data, 'restore', `${data}.cut`)).toContain('incomplete');
  await command(data, 'restore', backup);
  const answers = JSON.parse(await readFile(pathOf('saved/0.1.0/answers.json'), 'utf8'));
  const server = await serve({ data, plugins: pathOf('plugins') });
  const { ask } = await join(server, { token: answers.tokens.admin });
  expect(JSON.parse(await ask('/recall', 'cairns'))).toMatchObject({ yours: TEXT });
  expect(JSON.parse(await command(data, 'saves', 'list', '--json'))).toMatchObject([
    { players: 2, hasEdits: true, hasImport: true, folder: FIXTURE },
  ]);
});
