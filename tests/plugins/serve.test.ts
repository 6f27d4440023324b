import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, joinAsAdmin, serve, verdictOn } from '../accounts/support.ts';
import { scratchFolder } from '../support/fixture.ts';

const greeter = (body: string) => `import { definePlugin, type Player } from 'portalspace';
import { word } from './word.ts';
export default definePlugin({
  name: 'greeter',
  apiVersion: 1,
  settings: { key: { type: 'text', secret: true } },
  setup(ctx) {
    const greet = (player: Player) => player.tell(\`\${word}, \${player.name}\`);
    ctx.players.each(greet);
    ${body}
  },
});`;

const DOORMAN = `export default { name: 'doorman', apiVersion: 1, setup(ctx) {
  ctx.events.on('playerAdmitted', (guest) => guest.name === 'Eve' && guest.refuse('Not tonight.'));
  ctx.http.add('POST /open', { public: true, run: async (request) => new Response(await request.text(), { status: 201 }) });
  ctx.http.add('GET /guests', { run: () => ctx.players.all().map(({ name }) => name) });
  ctx.commands.add('stray', { help: '', run() { void Promise.resolve().then(() => null.door); } });
  ctx.commands.add('crash', { help: '', run() { setImmediate(() => null.window); } });
  for (const name of ['kick', 'help', 'tp']) ctx.commands.add(name, { help: '', run: ({ player }) => player.tell('My ' + name) });
} };`;

test('a real server follows its plugins folder while a player stays connected', async () => {
  const plugins = await scratchFolder('plugins');
  const save = (name: string, text: string) => writeFileSync(joinPath(plugins, name), text);
  mkdirSync(joinPath(plugins, 'greeter'));
  save('greeter/index.ts', greeter('ctx.log.info(ctx.settings.key);'));
  save('greeter/word.ts', "export const word = 'Hello';");
  save('doorman.js', DOORMAN);
  save('portalspace.yaml', 'metrics-token: t\nplugin-settings:\n  greeter:\n    key: hunter2\n  gretter: false\n');
  const server = await serve({ plugins, args: ['--config', joinPath(plugins, 'portalspace.yaml')] });
  const { heard, ask } = await joinAsAdmin(server, 'Ada');
  const hears = (text: string) => eventually(() => heard.join('\n')).toContain(text);
  await hears('Hello, Ada');

  save('greeter/word.ts', "export const word = 'Howdy';");
  await hears('Howdy, Ada');
  save('greeter/index.ts', greeter('greet(;'));
  await hears('Plugin greeter did not load: Unexpected ";" (greeter/index.ts:10)');
  expect(await ask('/plugins', 'greeter:')).toMatch(/ms a tick.*index.ts:10\)\nIts previous version is still running/);
  save(
    'smoke.ts',
    "export default { name: 'smoke', apiVersion: 1 as const, setup: (ctx) => ctx.players.tell('My own') };",
  );
  await hears('My own');
  for (const name of ['kick', 'help', 'tp']) await ask(`/${name}`, `My ${name}`);
  await ask(
    '/stray',
    "Plugin doorman failed in work that it did not await: Cannot read properties of null (reading 'door') (doorman.js:5)",
  );
  await ask('/crash', "(reading 'window') (doorman.js:6)");

  expect(await verdictOn(server, { name: 'Eve', invite: server.invite })).toBe('refused');
  const call = async (path: string, init?: RequestInit) => {
    const response = await fetch(server.url + path, init);
    return [response.status, await response.text()];
  };
  expect(await call('/plugins/doorman/open', { method: 'POST', body: 'sesame' })).toEqual([201, 'sesame']);
  expect(await call('/plugins/doorman/guests')).toEqual([403, expect.stringContaining('invite-only')]);
  expect(await call(`/plugins/doorman/guests?invite=${server.invite}`)).toEqual([200, '["Ada"]']);
  expect((await call('/metrics', { headers: { authorization: 'Bearer t' } }))[1]).toMatch(
    /portalspace_plugin_seconds_total\{plugin="doorman"\} 0\.\d/,
  );

  rmSync(joinPath(plugins, 'doorman.js'));
  await eventually(server.logs).toContain('Plugin doorman was unloaded');
  await ask('/stray', 'There is no command /stray');
  await ask('/kick', 'Usage: /kick NAME');
  expect(server.logs()).toContain('Plugin smoke replaces the built-in one');
  expect(server.logs()).toContain('smoke saw 41 entities');
  expect(server.logs()).toContain('plugin-settings names gretter');
  expect(server.logs()).toMatch(/"stack":"TypeError[^"]*doorman\.js:5:/);
  expect(server.logs()).not.toContain('hunter2');
});
