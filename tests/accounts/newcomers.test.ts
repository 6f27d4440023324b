import { mkdir, writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { PROTOCOL_VERSION } from '@portalspace/protocol';
import { expect, test } from 'vitest';
import { IDLE_GUESTS_MAX } from '../../packages/hosting/accounts/src/accounts.ts';
import { openRaw } from '../hosting/support.ts';
import { scratchFolder } from '../support/fixture.ts';
import { eventually, inStore, join, knock, newBrowser, serve, verdictOn } from './support.ts';

/** It gives every newcomer something, and holds up the first try of "Hasty". */
const DOORMAN = `
import { definePlugin } from 'portalspace';
export default definePlugin({
  name: 'doorman',
  apiVersion: 1,
  setup(ctx) {
    let tries = 0;
    ctx.events.on('playerJoined', (player) => ctx.storage.forPlayer(player).set('gift', player.name));
    ctx.events.on('playerAdmitted', async ({ name }) => {
      if (name !== 'Hasty' || tries++ > 0) return;
      ctx.log.warn('Holding the door');
      await new Promise((resolve) => setTimeout(resolve, 500));
    });
  },
});`;

async function folders() {
  const [data, plugins] = [await scratchFolder(), await scratchFolder()];
  await mkdir(joinPath(plugins, 'doorman'));
  await writeFile(joinPath(plugins, 'doorman', 'index.ts'), DOORMAN);
  return { data, plugins, args: ['--public'] };
}

test('a newcomer who never got their token has their name on the second try', async () => {
  const server = await serve(await folders());
  const first = await openRaw(server);
  first.send({ type: 'hello', version: PROTOCOL_VERSION, name: 'Hasty' } as never);
  await eventually(() => server.logs()).toContain('Holding the door');
  first.socket.close();
  await first.ended;
  await (await join(server, { name: 'Hasty' })).ask('/loc', ' ');

  // This time the welcome is sent, and the page is reloaded before it has kept the token.
  const browser = await newBrowser(server);
  const lost = await knock(server, { name: 'reloaded' }, browser);
  expect((await knock(server, { name: 'Reloaded' }, await newBrowser(server))).verdict).toBe('name_taken');
  const second = await knock(server, { name: 'Reloaded' }, browser);
  expect(second.verdict).toBe('welcome');
  expect(await verdictOn(server, { token: lost.token })).toBe('bad_token');
  await (await join(server, { token: second.token })).ask('hello', 'hello');
  expect((await knock(server, { name: 'Reloaded' }, browser)).verdict).toBe('name_taken');
});

test('a guest who has only spoken in a channel is kept', async () => {
  const options = await folders();
  const source = `export default { name: 'teams', apiVersion: 1, setup: (ctx) => ctx.chat.addChannel('team') };`;
  await writeFile(joinPath(options.plugins, 'teams.ts'), source);
  const { bot } = await join(await serve(options), { name: 'Talker' });
  bot.say('hello', { channel: 'team' });
  await eventually(() => inStore(options.data, 'select name from accounts where kept')).toEqual([{ name: 'Talker' }]);
});

test('beside 50,000 players, a flood of guests pushes out only guests who did nothing, and all their rows', async () => {
  const options = await folders();
  const { data } = options;
  const first = await serve(options);
  const walker = await join(first, { name: 'Walker' });
  walker.bot.setInput({ forward: 1 });
  await eventually(() => inStore(data, 'select name from accounts where kept')).toEqual([{ name: 'Walker' }]);
  const [idler, lurker] = [await join(first, { name: 'Idler' }), await join(first, { name: 'Lurker' })];
  await eventually(() => inStore(data, `select json from plugin_values where key = 'gift'`)).toHaveLength(3);
  await first.stop();
  const [{ id }] = inStore(data, `select id from accounts where name = 'Idler'`);
  const traces = () => [
    ...['tokens', 'admissions', 'players'].flatMap((table) =>
      inStore(data, `select 1 from ${table} where account_id = '${id}'`),
    ),
    ...inStore(data, `select 1 from plugin_values where json = '"Idler"'`),
  ];
  expect(traces()).toHaveLength(4);

  inStore(
    data,
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < ${50_000 + IDLE_GUESTS_MAX - 2})
     insert into accounts (id, name, role, avatar, created_at, seen_at, banned_until, ban_reason, muted_until, kept)
     select i, 'Guest ' || i, 'player', 0, 0, iif(i <= 50000, 0, ${Date.now()}), 0, '', 0, i <= 50000 from n`,
  );
  const second = await serve(options);
  await join(second, { token: lurker.token });
  for (const name of ['One', 'Two', 'Three']) expect(await verdictOn(second, { name })).toBe('welcome');
  const verdicts = await Promise.all([walker, idler].map(({ token }) => verdictOn(second, { token })));
  expect(verdicts).toEqual(['welcome', 'bad_token']);
  await second.stop();
  expect(traces()).toEqual([]);
  expect(inStore(data, 'select count(*) as count from accounts group by kept order by kept')).toEqual([
    { count: IDLE_GUESTS_MAX },
    { count: 50_001 },
  ]);
});
