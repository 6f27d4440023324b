import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { connect } from 'portalspace/client';
import { expect, test } from 'vitest';
import { writeFiles } from '../carts/support.ts';
import { FIXTURE } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';
import { contentsOf, exportable } from './support.ts';

const FLAT = 'worlds:\n  lobby: { type: flat }\n';
const plugin = (name: string, body = '', top = '', rest = '') =>
  `${top}\nexport default { name: '${name}', apiVersion: 1, ${rest} setup(ctx) { ${body} } };`;

test('every plugin that needs Node is named, and nothing is written', async () => {
  const game = await exportable({
    'portalspace.yaml': FLAT,
    'plugins/diary.ts': plugin('diary', 'ctx.log.info(readFileSync)', "import { readFileSync } from 'node:fs';"),
    'plugins/old/index.js': plugin('old', "ctx.log.info(require('path').sep)"),
    'plugins/env.ts': plugin('env', 'ctx.log.info(process.env.HOME, Buffer.alloc(1))'),
    'plugins/careful.ts': plugin('careful', "if (typeof process !== 'undefined') ctx.log.info(process.pid)"),
    'plugins/own.ts': plugin('own', 'const process = () => 1; process();'),
  });
  const { code, stderr } = await game.exportIt();
  expect(code).toBe(1);
  expect(stderr).toContain('the plugin diary.ts needs Node: it imports node:fs (diary.ts:1)');
  expect(stderr).toContain('the plugin old needs Node: it imports path');
  expect(stderr).toContain('the plugin env.ts needs Node: it uses process and Buffer');
  expect(stderr).not.toMatch(/careful|own\.ts/);
  expect(existsSync(game.site)).toBe(false);
});

test('dats are exported only with the flag, whatever the settings say', async () => {
  const game = await exportable({ 'portalspace.yaml': `public: true\ndats: ${JSON.stringify(FIXTURE)}\n` });
  const { code, stderr } = await game.exportIt();
  expect([code, stderr]).toEqual([1, expect.stringContaining('add --public')]);
  expect(existsSync(game.site)).toBe(false);
});

test('a site of someone else’s is left alone', async () => {
  const game = await exportable({ 'portalspace.yaml': FLAT });
  await writeFiles(game.site, { 'index.html': 'My blog' });
  expect(await game.exportIt()).toMatchObject({ code: 1, stderr: expect.stringContaining('left alone') });
  expect(await readdir(game.site)).toEqual(['index.html']);
  const inside = await game.run('export', '--out', 'plugins/site');
  expect(inside.stderr).toContain('in the plugins folder');
  expect((await game.run('export', '--out', '.')).stderr).toContain('would be published with the site');
});

test('a plugin that cannot start without its secret is named, and one that is off leaves its files behind', async () => {
  const game = await exportable({
    'portalspace.yaml': `${FLAT}plugin-settings:\n  bridge: { token: bridge-7731 }\n  diary: false`,
    'plugins/bridge.ts': plugin('bridge', '', '', "settings: { token: 'text' },"),
    'plugins/diary/index.ts': plugin('diary'),
    'plugins/diary/entries.txt': 'Dear diary',
  });
  const { code, stderr } = await game.exportIt();
  expect([code, stderr]).toEqual([0, expect.stringContaining('The plugin bridge will not start')]);
  expect((await contentsOf(game.site)).includes('Dear diary')).toBe(false);

  await writeFiles(game.site, { 'assets/poster.txt': 'Mine' });
  expect(await game.exportIt()).toMatchObject({ code: 1, stderr: expect.stringContaining('assets/poster.txt') });
  expect(await readFile(join(game.site, 'assets/poster.txt'), 'utf8')).toBe('Mine');
});

test('no secret and nothing of a player goes in, and a second export replaces only the first', async () => {
  const settings = "settings: { webhook: { type: 'text', default: '' }, greeting: 'text' },";
  const game = await exportable({
    'portalspace.yaml': `${FLAT}invite: open-sesame-4711
plugin-settings:
  shop: { webhook: https://example.org/hook/8f3a2b, greeting: Good morrow }
  diary: false`,
    'plugins/shop/index.ts': plugin(
      'shop',
      "ctx.players.each((player) => ctx.storage.forPlayer(player).set('note', 'a note of ' + player.name))",
      '',
      settings,
    ),
    'plugins/shop/.env': 'KEY=dotenv-5521',
    'plugins/shop/secrets.json': '"json-secret-9034"',
    'plugins/shop/prices.txt': 'turnips cost seven',
    'plugins/diary.ts': plugin('diary', 'ctx.log.info(readFileSync)', "import { readFileSync } from 'node:fs';"),
  });
  const [config, plugins, data] = ['portalspace.yaml', 'plugins', 'data'].map((name) => join(game.folder, name));
  const server = await startServer({ data, plugins, args: ['--config', config] });
  const bot = await connect(server.link, { name: 'Zenobia', invite: 'open-sesame-4711' });
  await bot.close();
  await server.stop();

  await writeFiles(game.site, { CNAME: 'example.org' });
  const { code, stderr } = await game.exportIt();
  expect([code, stderr]).toEqual([0, expect.stringContaining('The setting shop.webhook was left out')]);
  const contents = await contentsOf(game.site);
  const has = (text: string) => contents.includes(text);
  expect(['Good morrow', 'turnips cost seven'].map(has)).toEqual([true, true]);
  const hidden = ['Zenobia', bot.token, 'open-sesame', '8f3a2b', 'dotenv-5521', 'json-secret', game.folder, 'My Game'];
  expect(hidden.filter(has)).toEqual([]);

  await writeFiles(game.folder, { 'plugins/shop/prices.txt': 'turnips cost eight' });
  await game.exportIt();
  const renewed = await contentsOf(game.site);
  expect([renewed.includes('cost seven'), renewed.includes('cost eight')]).toEqual([false, true]);
  expect(await readFile(join(game.site, 'CNAME'), 'utf8')).toBe('example.org');
});
