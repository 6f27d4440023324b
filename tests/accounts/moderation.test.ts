import { expect, test } from 'vitest';
import { openRaw } from '../hosting/support.ts';
import { scratchFolder } from '../support/fixture.ts';
import { api, eventually, join, joinAsAdmin, serve, verdictOn } from './support.ts';

test('kicks, mutes and bans follow rank, are audited, and outlast a restart', async () => {
  const options = { data: await scratchFolder(), args: ['--public', '--trust-proxy', 'loopback'] };
  const server = await serve(options);
  const ada = await joinAsAdmin(server, 'Ada');
  const [mo, loud, rude] = await Promise.all(['Mo', 'Loud Lu', 'Rude'].map((name) => join(server, { name })));
  await ada.ask('/role mo moderator', 'Mo now has the role moderator.');
  await mo.ask('/ban Ada', 'only do that to a lower role');
  await mo.ask('/kick Nobody', 'Nobody called "Nobody"');

  await mo.ask('/mute loud lu 2h caps lock', 'Loud Lu is muted until');
  await loud.ask('HELLO', 'You are muted, so nobody heard that.');
  await mo.ask('/unmute Loud Lu', 'may chat again');
  loud.bot.say('hello');
  await eventually(() => mo.heard).toContain('hello');
  expect(mo.heard).not.toContain('HELLO');
  await mo.ask('/mute Loud Lu', 'Loud Lu is muted.');

  await mo.ask('/kick Rude cool off', 'Rude was kicked.');
  expect(await rude.ended).toEqual({ code: 'kicked', message: 'A moderator removed you: cool off' });
  const back = await join(server, { token: rude.token });
  await mo.ask('/banip Rude', 'Use a plain ban');
  await mo.ask('/ban Rude 1s', 'Rude is banned until');
  expect((await back.ended).code).toBe('banned');
  await eventually(() => verdictOn(server, { token: rude.token })).toBe('welcome');
  await api(server, 'admin', { action: 'ban', name: 'Rude', reason: 'again' }, mo.token);

  // The address is only a header's value, from a range set aside for documentation.
  const fromAfar = { 'x-forwarded-for': '192.0.2.7' };
  expect(await (await openRaw(server, fromAfar)).hello('Vandal')).toBe('welcome');
  await mo.ask('/banip Vandal', 'Vandal is banned with their address.');
  expect(await server.stop()).toBe(0);

  const next = await serve(options);
  expect(await verdictOn(next, { token: rude.token })).toBe('banned');
  expect(await verdictOn(next, { name: 'Rude' })).toBe('name_taken');
  expect(await (await openRaw(next, fromAfar)).hello('Vandal 2')).toBe('banned');
  await (await join(next, { token: loud.token })).ask('HELLO', 'nobody heard that');
  await api(next, 'admin', { action: 'unban', name: 'Vandal' }, ada.token);
  expect(await (await openRaw(next, fromAfar)).hello('Vandal 2')).toBe('welcome');

  const { audit } = await api(next, 'admin', undefined, mo.token);
  expect(audit.toReversed().map(({ actor, action, target }) => `${actor} ${action} ${target}`.trim())).toEqual([
    'grant Ada',
    'Ada grant Mo',
    'Mo mute Loud Lu',
    'Mo unmute Loud Lu',
    'Mo mute Loud Lu',
    'Mo kick Rude',
    'Mo ban Rude',
    'Mo ban Rude',
    'Mo ban Vandal',
    'Ada unban Vandal',
  ]);
});
