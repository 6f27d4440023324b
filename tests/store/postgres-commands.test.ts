// The command line on PostgreSQL. Each command gets an empty data folder, as it would on another machine.
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { api, command, eventually, join, refusalOf, serve } from '../accounts/support.ts';
import { VILLAGE, writeFiles } from '../import/sql.ts';
import { runCli, runCliForJson } from '../support/cli.ts';
import { FIXTURE, scratchFolder } from '../support/fixture.ts';
import { freePort, hasPostgres, SERVICE_PASSWORD } from '../support/services.ts';
import { usePostgres } from './databases.ts';
import { PLUGINS } from './support.ts';

const postgres = usePostgres();
const released = (path: string) => fileURLToPath(new URL(`../compatibility/${path}`, import.meta.url));
const on = async (database: string, ...args: string[]) =>
  command(await scratchFolder(), ...args, '--database', database);

describe.skipIf(!hasPostgres())('PostgreSQL', () => {
  test('a server moves in from SQLite, outlasts a restart of the database and its own death, and moves out', async () => {
    const [database, data, backup] = [
      await postgres.createDatabase(),
      await scratchFolder(),
      joinPath(await scratchFolder(), 'b'),
    ];
    const options = { data, plugins: PLUGINS, args: ['--bare'] };
    const first = await serve(options);
    const { token, ask } = await join(first, { name: 'Ada' });
    await ask('/visits', 'visit 1');
    await first.stop();
    expect(await refusalOf(data, 'serve', '--database', database)).toMatch(
      /has players.*portalspace backup.*portalspace restore/,
    );
    await command(data, 'backup', backup);
    await command(data, 'restore', backup, '--database', database);
    expect(await refusalOf(data, 'user', 'list')).toContain('are in PostgreSQL. Give --database');

    const second = await serve({
      ...options,
      env: { PORTALSPACE_DATABASE: database.replace('postgres:', 'postgresql:') },
    });
    const ada = await join(second, { token });
    await on(database, 'user', 'grant', 'Ada', 'admin');
    await postgres.stop();
    const answer = ada.ask('/visits', 'visit');
    await eventually(second.logs).toContain('Saving has failed');
    const shown = await api(second, 'admin', undefined, token);
    expect([shown.you.role, ada.heard.join()]).toEqual(['admin', expect.not.stringContaining('visit')]);
    await postgres.start();
    expect(await answer).toBe('visit 2, your 2');
    expect(second.logs() + second.printed() + JSON.stringify(shown)).not.toContain(SERVICE_PASSWORD);
    await second.stop('SIGKILL');

    const third = await serve({ plugins: PLUGINS, args: ['--bare', '--database', database] });
    await (await join(third, { token })).ask('/visits', 'visit 3, your 3');
    await on(database, 'backup', backup);
    await command(data, 'restore', backup);
    await (await join(await serve(options), { token })).ask('/visits', 'visit 4, your 4');
    expect(await third.stop()).toBe(0);
  });

  test('a released backup is restored, and the commands work on it', async () => {
    const [database, out] = [await postgres.createDatabase(), await scratchFolder()];
    const [edits, saves] = ['edits.yaml', 'saves.jsonl'].map((name) => joinPath(out, name));
    await on(database, 'restore', released('backups/0.1.0.backup'));
    const answers = JSON.parse(await readFile(released('saved/0.1.0/answers.json'), 'utf8'));
    const data = await scratchFolder();
    const server = await serve({ data, plugins: released('plugins'), args: ['--database', database] });
    const { ask } = await join(server, { token: answers.tokens.admin });
    expect(JSON.parse(await ask('/recall', 'cairns'))).toMatchObject({ yours: '石 by the door' });

    const [worlds, link] = await Promise.all([
      on(database, 'saves', 'list', '--json').then(JSON.parse),
      on(database, 'invite', 'create', 'for Bob'),
      on(database, 'saves', 'export', saves, '--dats', FIXTURE),
      on(database, 'edits', 'export', edits, '--dats', FIXTURE),
    ]);
    expect(worlds).toMatchObject([{ players: 2, hasEdits: true, hasImport: true }]);
    expect(await readFile(edits, 'utf8')).toBe(await readFile(released('saved/0.1.0/edits.yaml'), 'utf8'));
    await join(server, { name: 'Bob', invite: new URL(link).searchParams.get('invite')! });
    const village = await writeFiles(await scratchFolder(), VILLAGE);
    await runCliForJson(['import', 'ace', village, '--dats', FIXTURE, '--data', out, '--database', database, '--json']);
    await eventually(server.logs).toContain('A new import is in place');
    expect(await refusalOf(out, 'saves', 'import', saves, '--database', database)).toContain(
      'A server is running on postgres://test@',
    );
    await server.stop();

    await on(database, 'saves', 'move', worlds[0].id, 'elsewhere');
    expect(await on(database, 'saves', 'import', saves, '--dats', FIXTURE)).toContain('Imported 2 players');
    await on(database, 'edits', 'import', edits, '--dats', FIXTURE);
    expect(JSON.parse(await command(data, 'saves', 'list', '--json', '--database', database))).toMatchObject([
      { id: worlds[0].id, players: 2, hasEdits: true, hasImport: false },
      { id: 'elsewhere', players: 3, hasEdits: true, hasImport: true },
    ]);
    expect(existsSync(joinPath(data, 'portalspace.db'))).toBe(false);
  });

  test('no refusal shows the password', async () => {
    const [database, cwd, game] = [await postgres.createDatabase(), await scratchFolder(), await scratchFolder()];
    await writeFile(joinPath(game, 'portalspace.yaml'), `database: "${database}\n`);
    const closed = database.replace(`:${postgres.port}`, `:${await freePort()}`);
    const refusals: [string[], string][] = [
      [['user', 'list', '--database', database], 'No server has run on the database'],
      [['backup', 'b', '--database', closed], 'cannot be reached: connect ECONNREFUSED'],
      [['serve', '--database', database.replace('postgres', 'mysql')], '--database must be a URL'],
      [['serve', `--databse=${database}`], 'unknown option'],
      [['serve', database], 'error'],
      [['serve', '--config', joinPath(game, 'portalspace.yaml')], 'portalspace.yaml'],
    ];
    await Promise.all(
      refusals.map(async ([args, cause]) => {
        const { code, stdout, stderr } = await runCli(args, { cwd });
        expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
        expect(stdout + stderr).not.toContain(SERVICE_PASSWORD);
      }),
    );
  });
});
