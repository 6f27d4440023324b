import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { resolveSettings } from '@portalspace/server';
import { expect, onTestFinished, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { FIXTURE, scratchFolder } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';
import { codeBlock, eventually, tableUnder } from './support.ts';

async function fileWith(contents: string | Buffer, name = 'settings.yaml') {
  const path = join(await scratchFolder(), name);
  await writeFile(path, contents);
  return path;
}

const read = async (contents: string | Buffer, flags = {}, env = {}) =>
  resolveSettings({ config: await fileWith(contents), ...flags }, env);

test('a flag wins over the environment, and that over the file', async () => {
  const env = { PORTALSPACE_PORT: '2', PORTALSPACE_MAX_CONNECTIONS: '2', PORTALSPACE_LOG_LEVEL: '' };
  const settings = await read('port: 3\nmax-connections: 3\nlog-level: WARN\nhost:\n', { port: '1' }, env);
  expect(settings).toMatchObject({ port: 1, maxConnections: 2, logLevel: 'warn', host: '127.0.0.1' });
});

test('of an invite and public, the stronger source wins, and equals are refused', async () => {
  expect(await read('invite: code', { public: true })).toMatchObject({ public: true, invite: undefined });
  expect(await read('public: true', {}, { PORTALSPACE_INVITE: 'code' })).toMatchObject({
    public: false,
    invite: 'code',
  });
  await expect(read('public: yes\ninvite: code')).rejects.toThrow(/line 2: invite and .*line 1: public contradict/);
});

const SAMPLE = 'invite: 007\nspawn: 0xA9B40019 [84 7.1 94]\ntrust-proxy: [loopback, 10.0.0.0/8]\nbare: yes\n';

test.each([
  ['plain', SAMPLE],
  ['a byte-order mark and CRLF', `\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${SAMPLE}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${SAMPLE}`, 'utf16le').swap16()],
  ['no-break spaces', SAMPLE.replaceAll(': ', ':\u00a0')],
  ['keys spelt like variables', SAMPLE.replace('trust-proxy', 'TRUST_PROXY')],
])('values are read as they were typed: %s', async (_form, contents) => {
  expect(await read(contents)).toMatchObject({
    invite: '007',
    world: { entry: { spawn: '0xA9B40019 [84 7.1 94]' } },
    trustProxy: ['loopback', '10.0.0.0/8'],
    bare: true,
  });
});

test('paths in the file are relative to it, and others to the working folder', async () => {
  const { config, data, world, record, plugins } = await read('data: saves\ndats: ../dats\nrecord: log', {
    plugins: 'mine',
  });
  const beside = (path: string) => join(dirname(config!), path);
  expect([data, world.entry.folder, record, plugins]).toEqual([
    beside('saves'),
    beside('../dats'),
    beside('log'),
    'mine',
  ]);
});

test.each([
  ['braces', "worlds:\n  Lobby: { type: flat, sea: -5, spawn: '10,20' }"],
  ['indented lines', 'WORLDS:\r\n  lobby:\r\n    Type: Flat\r\n    sea: "-5"\r\n    spawn: 10,20\r\n'],
  ['a spawn beside it', 'spawn: 10,20\nworlds: { lobby: { type: flat, sea: -5 } }'],
])('a world is read from %s', async (_form, contents) => {
  expect((await read(contents)).world).toMatchObject({ id: 'lobby', entry: { type: 'flat', sea: -5, spawn: '10,20' } });
});

test('a world’s folder is relative to the file, and flags win over the world', async () => {
  const config = await fileWith('spawn: 1,1\nworlds:\n  dereth: { type: dats, folder: 2017, spawn: town }');
  const folder = join(dirname(config), '2017');
  const worldWith = (flags) => resolveSettings({ config, ...flags }, {}).world;
  expect(worldWith({})).toMatchObject({ id: 'dereth', entry: { type: 'dats', folder, spawn: 'town' } });
  expect(worldWith({ spawn: '2,2', dats: folder })).toMatchObject({ id: 'dereth', entry: { spawn: '2,2' } });
  expect(worldWith({ dats: 'others' })).toMatchObject({ id: undefined, entry: { type: 'dats', folder: 'others' } });
  expect((await read('worlds:\n')).world).toMatchObject({ id: undefined, entry: { type: 'island' } });
});

test('plugins have a free-form section', async () => {
  const { pluginSettings } = await read('plugin-settings:\n  smoke: off\n  tag:\n    rounds: 3\n    teams: [a, b]\n');
  expect(pluginSettings).toEqual({ smoke: false, tag: { rounds: 3, teams: ['a', 'b'] } });
});

test.each([
  ['# mine\nhots: 0.0.0.0', 'line 2: "hots" is not a setting. Did you mean "host"?'],
  ['metrics: abc', 'Did you mean "metrics-token"?'],
  ['weather: fine', 'The settings are port, host'],
  ['port: 80a', 'line 1: port must be a whole number from 0 to 65535, not "80a".'],
  ['port: 1\nPort: 2', 'line 2: port is given twice'],
  ['port: 1\n\thost: x', 'is not valid YAML'],
  ['port=8080', 'must hold one setting a line'],
  ['invite: !secret', 'is not valid YAML'],
  ['invite: true', 'invite must be a secret code'],
  ['url: example.org', 'url must be an address such as'],
  ['trust-proxy: true', 'trust-proxy must list addresses'],
  ['trust-proxy: 0.0.0.0/0', 'trust-proxy must list addresses'],
  ['metrics-token: my secret', 'metrics-token must be ASCII with no spaces.'],
  ['plugins:\n  smoke: false', 'go under "plugin-settings"'],
  ['plugin-settings:\n  smoke: 3', 'smoke must be false, or hold'],
  ['world:\n  a: { type: flat }', 'line 1: "world" is not a setting. Did you mean "worlds"?'],
  ['worlds: flat', 'line 1: worlds must hold each world on an indented line'],
  ['worlds:\n  type: flat', "line 2: worlds must hold each world's id"],
  ['worlds:\n  my world: { type: flat }', `line 2: "my world" cannot be a world's id`],
  [
    'worlds:\n  a: { sea: 1 }',
    'line 2: a needs a type. The types are flat, level, heightmap, adt, planet, island, dats.',
  ],
  ['worlds:\n  a:\n    tpye: flat', 'line 3: a has no key "tpye". Did you mean "type"?'],
  ['worlds:\n  a:\n    type: falt', 'line 3: "falt" is not a type of world. Did you mean "flat"?'],
  ['worlds:\n  a: { type: planet, seed: 1.5 }', 'line 2: a: seed must be a whole number, such as 7, not "1.5"'],
  [
    'worlds:\n  a:\n    type: flat\n    see: 1',
    'line 4: a world of the type flat has no key "see". Did you mean "sea"?',
  ],
  [
    'worlds:\n  a: { type: flat, sea: deep }',
    'line 2: a: sea must be a height from -10000 to 10000 metres, not "deep".',
  ],
  ['worlds:\n  a: { type: flat, spawn: 10,20 }', 'line 2: between braces, a value with a comma needs quotes'],
  ['worlds:\n  a: { type: dats }', 'line 2: a needs a folder'],
  ['worlds:\n  a: { type: flat }\ndats: x', 'line 3: dats and worlds both name the world'],
])('%j is refused: %s', async (contents, message) => {
  await expect(read(contents)).rejects.toThrow(message);
});

test('serve finds the working folder’s file, and refuses with one line', async () => {
  const path = await fileWith('prot: 8080\n', 'Portalspace.YML');
  const { code, stderr } = await runCli(['serve', '--port', '0'], { cwd: dirname(path) });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^error: .*Portalspace\.YML, line 1: "prot" is not a setting\. Did you mean "port"\?\n$/);
});

test('the link comes from the url, and a misspelt variable is pointed out', async () => {
  const config = await fileWith('url: https://example.org/world\ninvite: open sesame\n');
  const env = { PORTALSPACE_CONFIG: config, PORTALSPACE_PULBIC: 'true' };
  const server = await startServer({ dats: FIXTURE, env });
  onTestFinished(() => server.stop());
  expect(server.link).toBe('https://example.org/world/?invite=open%20sesame');
  await eventually(() => expect(server.logs()).toContain('Did you mean PORTALSPACE_PUBLIC?'));
});

test('the manual lists every setting with its default, and its example is valid', async () => {
  const { stdout } = await runCli(['serve', '--help']);
  const flags = [...stdout.matchAll(/^ {2}--([a-z-]+)/gm)].map(([, flag]) => flag);
  const rows = tableUnder('Settings');
  expect(rows.map(([name]) => name)).toEqual(flags.map((flag) => `\`${flag}\``));
  const defaults = { ...(await read('')), config: undefined };
  for (const [index, flag] of flags.entries()) {
    const value = defaults[flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase())];
    expect(/^`(.*)`$/.exec(rows[index][1])?.[1], flag).toBe(value === undefined ? undefined : String(value));
  }
  expect((await read(codeBlock('yaml'))).url).toMatch(/^https:/);
});
