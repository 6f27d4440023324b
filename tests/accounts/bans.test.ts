// The forwarded addresses are only header values: nothing connects to them.
import { openSession } from '@portalspace/client';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { FIXTURE, scratchFolder } from '../support/fixture.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { api, command, eventually, join, joinAsAdmin, knock, newBrowser, serve } from './support.ts';

let server: TestServer;
let tokens: { ada: string; mo: string } | undefined;
beforeAll(async () => void (server = await startServer({ dats: FIXTURE, args: ['--trust-proxy', 'loopback'] })));
afterAll(() => server.stop());

async function joinStaff() {
  const ada = await (tokens ? join(server, { token: tokens.ada }) : joinAsAdmin(server, 'Ada'));
  const mo = await join(server, { name: 'Mo', token: tokens?.mo });
  await ada.ask('/role Mo moderator', 'now has the role');
  tokens = { ada: ada.token, mo: mo.token };
  const invite = async (terms = '') =>
    new URL(await mo.ask(`/invite ${terms}`, '?invite=')).searchParams.get('invite')!;
  const overview = (search = '') => api(server, `admin?search=${search}`, undefined, mo.token);
  return { ada, mo, invite, overview };
}

const verdict = async (name: string | undefined, headers: Record<string, string>, invite = server.invite) =>
  (await knock(server, { name, invite }, headers)).verdict;
const from = (address: string) => ({ 'x-forwarded-for': address });

async function spectate(invite: string) {
  const session = await openSession(server.url, { invite, predict: false });
  onTestFinished(() => session.close());
  return { ended: new Promise((resolve) => session.on('closed', ({ code }) => resolve(code))) };
}

test('a time is taken as it is typed, or the command is refused', async () => {
  const { mo, overview } = await joinStaff();
  await Promise.all(['Lu', 'Lu 2'].map((name) => join(server, { name })));
  await mo.ask('/mute Lu 10 minuets', 'a time that cannot be read');
  await mo.ask('/ban Lu 2 hours', 'Put the name in quotes');
  await mo.ask('/invite 2 ours', 'a time that cannot be read');
  expect(JSON.stringify((await overview('lu')).players)).not.toMatch(/"ban"|"mute"/);
  await mo.ask('/mute "Lu" 2 hours caps lock', 'Lu is muted until');
  const [{ mute }] = (await overview('lu')).players;
  expect(mute.reason).toBe('caps lock');
  expect((mute.until - Date.now()) / 3_600_000).toBeCloseTo(2, 1);
  await mo.ask('/mute "Lu" caps lock', 'Lu is muted. The mute has no end.');
  await mo.ask('/ban "Lu" caps lock', 'Lu is banned. The ban has no end.');
});

test('a look-alike of a name is refused', async () => {
  await joinStaff();
  expect(await verdict('M\u043e', {})).toBe('name_taken');
  const browser = await newBrowser(server);
  for (const name of ['Ian', 'Lan']) expect(await verdict(name, browser)).toBe('welcome');
  expect(await verdict('lan', browser)).toBe('name_taken');
});

test('a ban bars the browser, and staff can revoke the invite that was used', async () => {
  const { mo, invite } = await joinStaff();
  const [browser, code] = [await newBrowser(server), await invite('for the forum')];
  await knock(server, { name: 'Vandal', invite: code }, browser);
  const sibling = await knock(server, { name: 'Sibling', invite: code }, browser);
  const watcher = await knock(server, { invite: code }, browser);
  await mo.ask('/revoke Vandal', 'only an admin');
  expect(await mo.ask('/ban Vandal', 'They came in by')).toContain(`${code.slice(0, 4)}… (for the forum)`);
  expect(await watcher.ended).toBe('banned');
  expect(await verdict('Saint', browser, code)).toBe('banned');
  expect((await knock(server, { token: sibling.token }, browser)).verdict).toBe('welcome');

  await mo.ask('/revoke Vandal', 'is revoked');
  expect(await verdict('Saint', await newBrowser(server), code)).toBe('bad_invite');
  await mo.ask('/whois vandal', 'They are banned.');
  await mo.ask('/unban Vandal', 'may come back');
  expect(await verdict('Saint', browser)).toBe('welcome');
});

test('a ban bars a browser that was signed out or reset before it, and before a restart', async () => {
  const data = await scratchFolder();
  const first = await serve({ data });
  const { token: admin } = await joinAsAdmin(first, 'Ada');
  const browsers = { Sly: await newBrowser(first), Lost: await newBrowser(first) };
  const { token } = await knock(first, { name: 'Sly', invite: first.invite }, browsers.Sly);
  await knock(first, { name: 'Lost', invite: first.invite }, browsers.Lost);
  expect((await api(first, 'account/password', { password: 'a long password' }, token)).status).toBe(200);
  expect((await api(first, 'account/sign-out', {}, token)).status).toBe(200);
  await first.stop();
  await command(data, 'user', 'reset', 'Lost');

  const second = await serve({ data });
  const ada = await join(second, { token: admin });
  for (const [name, browser] of Object.entries(browsers)) {
    await ada.ask(`/ban ${name}`, 'is banned');
    expect((await knock(second, { name: 'Saint', invite: second.invite }, browser)).verdict).toBe('banned');
  }
  expect((await knock(second, { token }, {})).verdict).not.toMatch(/welcome|banned/);
});

test('spectators are listed and removed, and go when their invite does', async () => {
  const { ada, mo, invite, overview } = await joinStaff();
  const code = await invite('for the stream');
  const [first, second] = [await spectate(code), await spectate(code)];
  const [{ number }] = (await overview()).spectators;
  await mo.ask('/spectators', `Spectator ${number + 1}`);
  await mo.ask(`/spectators kick ${number}`, 'was removed');
  expect(await first.ended).toBe('kicked');
  await ada.ask(`/revoke ${code}`, 'is revoked');
  expect(await second.ended).toBe('bad_invite');
  expect(await (await spectate(await invite('3 seconds'))).ended).toBe('bad_invite');
  await eventually(async () => (await overview()).spectators).toEqual([]);
});

test('an address is barred while any ban on it holds', async () => {
  const { mo } = await joinStaff();
  const twins = ['Twin A', 'Twin B'];
  for (const name of twins) await verdict(name, from('192.0.2.7'));
  for (const name of twins) await mo.ask(`/banip ${name}`, 'with their address');
  await mo.ask('/ban Twin A 7days', 'with their address until');
  await mo.ask('/unban Twin B', 'may come back');
  expect(await verdict('Triplet', from('192.0.2.7'))).toBe('banned');
  await mo.ask('/unban Twin A', 'may come back');
  expect(await verdict('Triplet', from('192.0.2.7'))).toBe('welcome');
});

test('a gateway is never banned, and those behind it do not share a limit on signing in', async () => {
  const { mo } = await joinStaff();
  const gateway = from('192.168.65.1');
  await verdict('Docked', gateway);
  await mo.ask('/banip Docked', 'Nobody was banned');
  expect(await verdict('Neighbour', gateway)).toBe('welcome');

  async function guess(name: string, headers: Record<string, string>) {
    const reply = await fetch(`${server.url}/api/account/sign-in`, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify({ name, password: 'a guess' }),
    });
    return (await reply.json()).code;
  }
  for (const headers of [gateway, from('192.0.2.9')]) for (let i = 0; i < 35; i++) await guess('Docked', headers);
  expect(await guess('Neighbour', gateway)).toBe('wrong_password');
  expect(await guess('Neighbour', from('192.0.2.9'))).toBe('too_many_attempts');
});

test('whoever plays with a token leaves when it ends', async () => {
  const { token } = await join(server, { name: 'Robbed' });
  await api(server, 'account/password', { password: 'the first one' }, token);
  const stolen = await api(server, 'account/sign-in', { name: 'Robbed', password: 'the first one' });
  const thief = await join(server, { token: stolen.token });
  await api(server, 'account/password', { password: 'the second one', current: 'the first one' }, token);
  expect((await thief.ended).code).toBe('signed_out');
});
