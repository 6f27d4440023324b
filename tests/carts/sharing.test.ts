import { cp, readdir, readFile, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { command, eventually, join as joinServer } from '../accounts/support.ts';
import { writeLevel } from '../levels/support.ts';
import { runCli } from '../support/cli.ts';
import { FIXTURE } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';
import { gameOf, unzip, writeFiles } from './support.ts';

const SETTINGS = `
title: Moon Base
logo: art/logo.png
invite: the-authors-invite   # ask Zoe, whose number is 555-0100
metrics-token: the-metrics-token
port: 9999
worlds:
  base: { type: level, file: maps/base.glb }
  hills: { type: heightmap, file: ../hills.png, size: 64, scenery: false }
plugin-settings:
  greeter: { greeting: Ahoy, key: a-marked-secret, apiToken: an-unmarked-secret }
  gone: { anything: from-a-removed-plugin }
`;
const GREETER = `
import { definePlugin } from 'portalspace';
import { shout } from 'shout';
export default definePlugin({
  name: 'greeter',
  apiVersion: 1,
  settings: { greeting: 'text', key: { type: 'text', secret: true, default: 'none' }, apiToken: { type: 'text', optional: true } },
  setup(ctx) {
    ctx.commands.add('hi', { help: '', run({ player }) {
      ctx.storage.forPlayer(player).set('note', 'a-players-value');
      const motto = ctx.files.text('motto.txt');
      player.tell([shout(ctx.settings.greeting), ctx.settings.key, motto].join(' '));
    } });
  },
});`;
const editsOf = (...keys: string[]) =>
  `format: portalspace-edits\nversion: 1\nlandblocks:\n  - landblock: 0x0000\n    placements:\n` +
  keys
    .map(
      (key) =>
        `      - { key: 'built:${key}', archetype: prop, position: { cell: 1, x: 3, y: 3 }, traits: { name: ${key}, model: 'bundled:chest' } }\n`,
    )
    .join('');
const grey = () =>
  sharp({ create: { width: 9, height: 9, channels: 3, background: '#404040' } })
    .png()
    .toBuffer();

async function moonBase() {
  const game = await gameOf({
    'portalspace.yaml': SETTINGS,
    'art/logo.png': await grey(),
    '../hills.png': await grey(),
    'maps/notes.txt': 'not named by anything',
    'edits.yaml': editsOf('Chest'),
    'plugins/greeter/index.ts': GREETER,
    'plugins/greeter/index.test.ts': 'a test',
    'plugins/greeter/motto.txt': 'onwards',
    'plugins/greeter/.env': 'KEY=from-a-dot-env',
    'plugins/greeter/server.pem': 'a-private-key',
    'node_modules/shout/index.js': 'exports.shout = (text) => text.toUpperCase();',
  });
  await writeLevel(join(game.folder, 'maps/base.glb'), (level) => level.floor());
  return game;
}

async function greetingOn(server, name: string) {
  const { bot } = await joinServer(server, { name });
  const heard = new Promise((resolve) => bot.on('chat', ({ text }) => text.startsWith('AHOY') && resolve(text)));
  bot.say('/hi');
  return { bot, greeting: await heard };
}

test("a cart has the game, without its secrets or its players, and runs without the author's folder", async () => {
  const game = await moonBase();
  await symlink(join(game.folder, '../hills.png'), join(game.folder, 'plugins/greeter/linked.png'));
  expect((await game.run('edits', 'import', 'edits.yaml')).code).toBe(0);
  const home = await startServer({
    data: join(game.folder, 'data'),
    plugins: join(game.folder, 'plugins'),
    args: ['--config', join(game.folder, 'portalspace.yaml')],
  });
  const packed = await greetingOn(home, 'Zebedee')
    .then(() => game.pack())
    .finally(() => home.stop());
  expect(packed.stdout).toContain('serve game.cart --trust');
  for (const left of ['greeter.key', 'greeter.apiToken', 'section gone', 'server.pem', 'linked.png'])
    expect(packed.stderr).toContain(left);

  const files = await unzip(game.cart);
  expect(Object.keys(files)).toEqual([
    'cart.json',
    '.built/edits-base.yaml',
    'art/logo.png',
    'maps/base.glb',
    'outside/1/hills.png',
    'plugins/greeter/index.ts',
    'plugins/greeter/motto.txt',
    'portalspace.yaml',
  ]);
  const everything = Object.values(files).join();
  expect(everything).not.toMatch(/the-authors|555-0100|the-metrics|9999|marked-secret|removed-plugin|Zebedee|My Game/);
  const first = await readFile(game.cart);
  await game.pack();
  expect((await readFile(game.cart)).equals(first)).toBe(true);
  await rm(join(game.folder, '..'), { recursive: true });

  const untrusted = await runCli(['serve', game.cart, '--data', game.data]);
  expect([untrusted.code, untrusted.stderr]).toEqual([1, expect.stringMatching(/no sandbox.*add --trust/)]);
  expect(await readdir(game.friend)).toEqual(['game.cart']);

  await writeFiles(game.friend, { 'mine.yaml': 'title: Ignored\nplugin-settings:\n  greeter: { key: the-friends }' });
  const server = await game.serve('--trust', '--config', join(game.friend, 'mine.yaml'));
  expect(server.invite).toBeUndefined();
  expect(await (await fetch(server.url)).text()).toContain('<title>Moon Base</title>');
  const { bot, greeting } = await greetingOn(server, 'Zebedee');
  expect([bot.world.id, greeting]).toEqual(['base', 'AHOY the-friends onwards']);
  await eventually(() => Array.from(bot.entities.values(), ({ name }) => name)).toContain('Chest');
  expect((await runCli(['serve', game.cart, '--trust', '--data', game.data])).stderr).toContain('A server is running');
});

test("a new version's edits replace the last one's, and go over what the host has built", async () => {
  const game = await gameOf({ 'portalspace.yaml': 'worlds:\n  field: { type: flat }' });
  const hosts = ['--config', join(game.folder, 'portalspace.yaml')];
  async function release(...keys: string[]) {
    await writeFiles(game.folder, { 'edits.yaml': editsOf(...keys) });
    await game.run('edits', 'import', 'edits.yaml', '--replace');
    await game.pack();
    await (await game.serve()).stop();
    await command(game.data, 'edits', 'export', join(game.friend, 'out.yaml'), ...hosts);
    return (await readFile(join(game.friend, 'out.yaml'), 'utf8')).match(/(?<=built:)\w+/g);
  }
  await release('a', 'b');
  expect(await release('b', 'c')).toEqual(['b', 'c']);
  await writeFiles(game.friend, { 'mine.yaml': editsOf('mine') });
  await command(game.data, 'edits', 'import', join(game.friend, 'mine.yaml'), ...hosts);
  expect(await release('d')).toEqual(['b', 'c', 'd', 'mine']);
  expect(await readdir(join(game.data, 'cart'))).toHaveLength(1);
});

test("packed from another folder, a cart has the game's plugins and models, and renews only the models that it brought", async () => {
  const game = await gameOf({
    'portalspace.yaml': 'worlds:\n  field: { type: flat }\n  1: { type: flat }',
    'plugins/notes.txt': 'of the game',
    'edits.yaml': editsOf('a'),
  });
  await game.run('edits', 'import', 'edits.yaml');
  await writeFiles(game.friend, { 'plugins/other.txt': 'of another game', 'saves/uploads/rock.glb': "the host's" });
  for (const version of ['first', 'second']) {
    await writeFiles(game.folder, { 'data/uploads/tree.glb': version, 'data/uploads/rock.glb': version });
    await runCli(['pack', '--out', game.cart, '--config', join(game.folder, 'portalspace.yaml')], { cwd: game.friend });
    await (await game.serve()).stop();
    const models = ['tree.glb', 'rock.glb'].map((name) => readFile(join(game.data, 'uploads', name), 'utf8'));
    expect(await Promise.all(models)).toEqual([version, "the host's"]);
  }
  const files = await unzip(game.cart);
  expect(Object.keys(files).filter((path) => path.startsWith('plugins/'))).toEqual(['plugins/notes.txt']);
  expect(files['portalspace.yaml']).toMatch(/^worlds:\s+field:/);
});

test('dats stay out of a cart, and the host brings their own', async () => {
  const game = await gameOf({
    'portalspace.yaml': `public: true\nworlds:\n  land: { type: dats, folder: ${JSON.stringify(FIXTURE)} }`,
  });
  expect((await game.pack()).stderr).toContain('in a folder called conformance');
  expect(Object.keys(await unzip(game.cart))).toEqual(['cart.json', 'portalspace.yaml']);
  await expect(game.serve()).rejects.toThrow(join(game.friend, 'conformance'));
  await cp(FIXTURE, join(game.friend, 'conformance'), { recursive: true });
  expect((await game.serve()).invite).toBeDefined();
  await game.pack('--private-files');
  expect(Object.keys(await unzip(game.cart)).filter((path) => path.endsWith('.dat'))).toHaveLength(3);
});

test.each([
  ['a secret typed into a plugin', { 'plugins/note.txt': 'the-authors-invite' }, 'plugins/note.txt holds the invite'],
  ['a plugin that does not load', { 'plugins/broken.ts': 'export default {' }, 'broken.ts does not load'],
  [
    'secrets that a plugin imports',
    { 'plugins/greeter/index.ts': `import './secrets.json';${GREETER}`, 'plugins/greeter/secrets.json': '{}' },
    'secrets.json, which may hold secrets',
  ],
  ['a damaged map', { 'maps/base.glb': 'glTF?' }, 'base.glb'],
])('nothing is packed with %s', async (_, files, message) => {
  const game = await moonBase();
  await writeFiles(game.folder, files);
  expect(await game.pack()).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  expect(await readdir(game.friend)).toEqual([]);
});

test('a cart replaces no other kind of file', async () => {
  const game = await gameOf({ 'portalspace.yaml': 'title: Mine' });
  expect((await game.run('pack', '--out', 'portalspace.yaml')).stderr).toContain('is not a cart, so it was left alone');
});
