import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { TOKEN_HEADER } from '@portalspace/protocol';
import { expect, test } from 'vitest';
import { lanAddresses } from '../../apps/server/src/serve/lan.ts';
import { changedFixture, FIXTURE, scratchFolder } from '../support/fixture.ts';
import type { TestServer } from '../support/server.ts';
import { api, command, inStore, join, joinAsAdmin, knock, refusalOf, serve, verdictOn } from './support.ts';

const PASSWORD = 'a long walk home';
const ROUTES = ['assets/map/overview', 'plugins/any', 'api/build', 'api/admin'];

async function routesOpenTo({ url }: TestServer, token: string) {
  const replies = await Promise.all(
    ROUTES.map((path) => fetch(`${url}/${path}`, { headers: { [TOKEN_HEADER]: token } })),
  );
  return ROUTES.filter((_, at) => replies[at].status !== 403);
}

test('an open door leads to no private dats, even for an admin, and an invite admits them as themselves', async () => {
  const data = await scratchFolder();
  await cp(FIXTURE, joinPath(data, 'world'), { recursive: true });
  const open = await serve({ data, dats: undefined });
  const ada = await joinAsAdmin(open, 'Ada');
  await api(open, 'account/password', { password: PASSWORD }, ada.token);
  await open.stop();

  const closed = await serve({ data, dats: undefined, args: ['--invite', 'sesame'] });
  expect(await verdictOn(closed, { token: ada.token })).toBe('welcome');
  await closed.stop();

  const owned = await serve({ data });
  const { token } = await api(owned, 'account/sign-in', { name: 'Ada', password: PASSWORD });
  for (const each of [ada.token, token]) {
    expect(await verdictOn(owned, { token: each, name: 'Ada' })).toBe('invite_required');
    expect(await routesOpenTo(owned, each)).toEqual([]);
  }
  expect((await join(owned, { token, invite: owned.link })).bot.me?.name).toBe('Ada');
  expect(await routesOpenTo(owned, ada.token)).toEqual(ROUTES);
  await owned.stop();

  const shared = await serve({ data, args: ['--public'] });
  const guest = await join(shared, { name: 'Guest' });
  await shared.stop();
  const again = await serve({ data });
  expect(await verdictOn(again, { token: guest.token })).toBe('invite_required');
  expect(await verdictOn(again, { token: ada.token })).toBe('welcome');
  expect(await verdictOn(again, { token: 'ended', name: 'Ada' })).toBe('bad_token');
  expect(await verdictOn(again, { token: 'ended', name: 'Ada', invite: again.invite })).toBe('bad_token');
});

test("a moderator's invite leads only into the world in which it was made, and the host's into any", async () => {
  const data = await scratchFolder();
  await cp(FIXTURE, joinPath(data, 'world'), { recursive: true });
  const open = await serve({ data, dats: undefined });
  const ada = await joinAsAdmin(open, 'Ada');
  const made = await ada.ask('/invite for later', '?invite=');
  await open.stop();
  const [hosts] = (await command(data, 'invite', 'create')).split('\n');

  const dats = await changedFixture(({ portal }) => portal.set(0x7f00_0001, Uint8Array.of(1)));
  const other = await serve({ data, dats });
  expect(await verdictOn(other, { token: ada.token, invite: made })).toBe('bad_invite');
  expect(await verdictOn(other, { token: ada.token, invite: hosts })).toBe('welcome');
  expect(await command(data, 'invite', 'list')).toContain('for later (only for the world island)');
});

test('accounts of the first release are admitted to the worlds that they played in, and keep their bans', async () => {
  const data = await scratchFolder();
  await cp(new URL('../compatibility/saved/0.1.0/portalspace.db', import.meta.url), joinPath(data, 'portalspace.db'));
  const [first, second] = inStore(data, 'select id from accounts order by id').map(({ id }) => id);
  inStore(data, 'delete from players');
  inStore(data, `insert into worlds values ('aa', 'Own', '', null, 1), ('bb', 'Made', '', '--seed 5', 2)`);
  inStore(
    data,
    `insert into players (world, account_id, id, x, y) values ('aa', '${first}', 1, 0, 0), ('bb', '${second}', 1, 0, 0)`,
  );
  inStore(data, `insert into address_bans values ('192.0.2.7', '${first}')`);
  await command(data, 'user', 'list');
  expect(
    inStore(data, 'select name, account_id, invite from admissions join dats using (world) order by name desc'),
  ).toEqual([
    { name: 'Own', account_id: first, invite: '' },
    { name: 'Made', account_id: second, invite: null },
  ]);
  expect(inStore(data, 'select account_id, mark from bars')).toEqual([{ account_id: first, mark: '192.0.2.7' }]);
  expect(inStore(data, 'select id from accounts where not kept')).toEqual([]);
});

test('an invite is not made in a folder where no server has run', async () => {
  const typo = joinPath(await scratchFolder(), 'dta');
  expect(await refusalOf(typo, 'invite', 'create')).toContain('No server has run in');
  expect(existsSync(typo)).toBe(false);
});

// The links are only read. The other addresses are values of headers, from a range set aside for documentation.
test('on every address, links lead where a friend can follow, and only an admin changes where', async () => {
  const data = await scratchFolder();
  const server = await serve({ data, args: ['--host', '0.0.0.0'] });
  const ada = await joinAsAdmin(server, 'Ada');
  const hostIn = (link: string) => new URL(link.split('\n')[0]).hostname;
  const guessed = lanAddresses()[0] ?? '127.0.0.1';
  expect(hostIn(await ada.ask('/invite', '?invite='))).toBe(guessed);

  const at = (host: string) => ({ host, origin: `http://${host}` });
  await knock(server, { name: 'Eve', invite: server.invite }, at('192.0.2.66:8080'));
  expect(hostIn(await command(data, 'user', 'reset', 'Eve'))).toBe(guessed);
  await knock(server, { token: ada.token }, at('192.0.2.5:8080'));
  await expect.poll(async () => hostIn(await command(data, 'invite', 'create')), { timeout: 30_000 }).toBe('192.0.2.5');
});
