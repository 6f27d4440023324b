import { readdir, readFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { foldName, tidyName } from '@portalspace/protocol';
import { describe, expect, test } from 'vitest';
import { useServer } from '../hosting/support.ts';
import { scratchFolder } from '../support/fixture.ts';
import { api, command, eventually, join, refusalOf, secretIn, serve, verdictOn } from './support.ts';

const PASSWORD = 'a long walk home';

test.each([
  ['Ada', 'ADA'],
  ['Zoë', 'zoe\u0308'],
  ['Straße', 'STRASSE'],
  ['Οδυσσεύς', 'ΟΔΥΣΣΕΎΣ'],
  ['Ada', 'Ａｄａ'],
  ['Ada', 'A\u200bda'],
  ['Ada Byron', ' Ada\u00a0 Byron'],
  ['한글', '한글'.normalize('NFD')],
])('%s and %s are one name', (name, other) => {
  expect(foldName(tidyName(other)!)).toBe(foldName(name));
});

test.each(['', '  ', '\u200b', '\u3164', 'a\0b', '\u202eadA', '\ud800'])('%j is no name', (typed) => {
  expect(tidyName(typed)).toBeUndefined();
});

describe('on a public server', () => {
  const server = useServer();
  const signIn = (name: string, password: string) => api(server, 'account/sign-in', { name, password });

  test('a name in any script belongs to whoever first took it, and their token is that player', async () => {
    for (const name of ['Zoë', '山田 太郎', 'ليلى', "Robert'); DROP TABLE players;--"]) {
      const { bot, token } = await join(server, { name });
      await bot.close();
      expect(await verdictOn(server, { name: name.toUpperCase().normalize('NFD') })).toBe('name_taken');
      const again = await join(server, { name: 'Someone else', token });
      expect(again.bot.me).toMatchObject({ id: bot.me.id, name });
    }
  });

  test('an unknown token needs a name, and then makes a new guest', async () => {
    expect(await verdictOn(server, { token: 'stale' })).toBe('bad_token');
    expect((await join(server, { name: 'Newcomer', token: 'stale' })).token).not.toBe('stale');
  });

  test('a token in use takes the avatar over, and of two who want one name only one gets it', async () => {
    const first = await join(server, { name: 'Twice' });
    await join(server, { token: first.token });
    expect((await first.ended).code).toBe('replaced');
    const verdicts = await Promise.all(['Race', 'RACE'].map((name) => verdictOn(server, { name })));
    expect(new Set(verdicts)).toEqual(new Set(['welcome', 'name_taken']));
  });

  test('a password signs in elsewhere, and changing it signs the other browsers out', async () => {
    const { token, bot } = await join(server, { name: 'Ada' });
    const setPassword = (body: object) => api(server, 'account/password', body, token);
    expect(await signIn('Ada', '')).toMatchObject({ code: 'wrong_password' });
    expect(await setPassword({ password: 'short' })).toMatchObject({ status: 400, code: 'bad_password' });
    expect(await setPassword({ password: PASSWORD })).toEqual({ status: 200 });
    const elsewhere = await signIn('ADA', PASSWORD);
    expect((await join(server, { token: elsewhere.token })).bot.me.id).toBe(bot.me.id);

    expect(await setPassword({ password: 'another long one' })).toMatchObject({ code: 'wrong_password' });
    expect(await setPassword({ password: 'another long one', current: PASSWORD })).toEqual({ status: 200 });
    expect(await verdictOn(server, { token: elsewhere.token })).toBe('bad_token');
    expect(await api(server, 'account', undefined, token)).toMatchObject({ role: 'player', hasPassword: true });
    await api(server, 'account/sign-out', {}, token);
    expect(await verdictOn(server, { token })).toBe('bad_token');
  });

  test('the admin link works once, and loopback grants nothing', async () => {
    const [first, second] = [await join(server, { name: 'First' }), await join(server, { name: 'Second' })];
    const claim = (secret: string, token: string) => api(server, 'account/admin-link', { secret }, token);
    expect(await api(server, 'admin', undefined, first.token)).toMatchObject({ status: 403 });
    expect(await claim('a guess', second.token)).toMatchObject({ code: 'bad_link' });
    expect(await claim(secretIn(server.adminLink!), first.token)).toEqual({ status: 200 });
    expect(await claim(secretIn(server.adminLink!), second.token)).toMatchObject({ code: 'bad_link' });
    expect(await api(server, 'admin', undefined, first.token)).toMatchObject({ you: { role: 'admin' } });
  });

  test('guesses from one address run out, and those who have a token play on', async () => {
    const { token } = await join(server, { name: 'Patient' });
    const statuses = [];
    for (let guess = 0; guess < 40; guess++) statuses.push((await signIn('Nobody', `guess ${guess}`)).status);
    expect([statuses[0], statuses.includes(429)]).toEqual([403, true]);
    expect(await verdictOn(server, { token })).toBe('welcome');
  });
});

test('the commands work beside a server, their effects outlast a crash, and no secret is kept or logged', async () => {
  const data = await scratchFolder();
  const first = await serve({ data, args: ['--log-level', 'debug'] });
  const ada = await join(first, { name: 'Ada' });
  await api(first, 'account/password', { password: PASSWORD }, ada.token);

  expect(await command(data, 'user', 'grant', 'ada', 'Admin')).toBe('Ada now has the role admin.\n');
  await eventually(() => ada.heard).toContain('Your role is now admin.');
  expect(await refusalOf(data, 'user', 'grant', 'Eve', 'admin')).toContain('Nobody called "Eve"');

  const revoked = new URL(await command(data, 'invite', 'create', 'for Bea', '--expires', '1d'));
  const kept = new URL(await ada.ask('/invite for Cy', '?invite=')).searchParams.get('invite')!;
  expect(revoked.origin).toBe(first.url);
  const bea = await join(first, { name: 'Bea', invite: revoked.searchParams.get('invite')! });

  const link = await command(data, 'user', 'reset', 'Ada');
  expect((await ada.ended).code).toBe('signed_out');
  await command(data, 'invite', 'revoke', revoked.href);
  await first.stop('SIGKILL');

  const written = await Promise.all((await readdir(data)).map((name) => readFile(joinPath(data, name), 'latin1')));
  for (const secret of [ada.token, bea.token, PASSWORD, secretIn(link), secretIn(first.adminLink!)])
    expect([...written, first.logs()].filter((text) => text.includes(secret))).toEqual([]);
  expect(first.logs()).not.toContain(kept);

  const second = await serve({ data });
  expect([second.invite, second.adminLink]).toEqual([first.invite, undefined]);
  expect(await verdictOn(second, { name: 'Cy', invite: kept })).toBe('welcome');
  expect(await verdictOn(second, { name: 'Di', invite: revoked.searchParams.get('invite')! })).toBe('bad_invite');
  expect(await verdictOn(second, { token: bea.token })).toBe('welcome');
  expect(await verdictOn(second, { token: ada.token })).toBe('bad_token');
  expect(await api(second, 'account/sign-in', { name: 'Ada', password: PASSWORD })).toMatchObject({ status: 403 });
  const { token } = await api(second, 'account/sign-in-link', { secret: secretIn(link) });
  expect(await api(second, 'account', undefined, token)).toMatchObject({ name: 'Ada', role: 'admin' });
  expect(await api(second, 'account/sign-in-link', { secret: secretIn(link) })).toMatchObject({ code: 'bad_link' });
});
