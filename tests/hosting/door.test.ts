// Who gets a connection. The forwarded addresses are only header values, from the ranges set aside for documentation.
import { describe, expect, onTestFinished, test } from 'vitest';
import type { TestServer } from '../support/server.ts';
import { eventually, metric, openRaw, openTcp, useServer } from './support.ts';

const allGone = (server: TestServer) => eventually(async () => expect(await metric(server, 'connections')).toBe(0));

async function joinFrom(server: TestServer, forwardedFor: string) {
  return (await openRaw(server, { 'x-forwarded-for': forwardedFor })).hello();
}

describe('with no trusted proxy', () => {
  const server = useServer('--max-connections-per-address', '2');

  test('a socket is open to bots and to our own page', async () => {
    expect(await (await openRaw(server)).hello()).toBe('welcome');
    expect(await (await openRaw(server, { origin: server.url })).hello()).toBe('welcome');
  });

  test.each<Record<string, string>>([
    { origin: 'https://elsewhere.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { origin: 'file://' },
    { origin: 'https://elsewhere.example', 'x-forwarded-host': 'elsewhere.example' },
  ])('a socket is refused with %j', async (headers) => {
    await expect(openRaw(server, headers)).rejects.toThrow('403');
    await eventually(() => expect(server.logs()).toMatch(/foreign_origin.*--url/));
  });

  test('no other route becomes a socket', async () => {
    await expect(openRaw(server, {}, '/healthz')).rejects.toThrow('404');
  });

  test('a forwarded address is not believed, and the log says so', async () => {
    await allGone(server);
    expect(await joinFrom(server, '192.0.2.1')).toBe('welcome');
    expect(await joinFrom(server, '192.0.2.2')).toBe('welcome');
    expect(await joinFrom(server, '192.0.2.3')).toBe('address_full');
    await eventually(() => expect(server.logs().match(/--trust-proxy/g)).toHaveLength(1));
  });

  test('one address cannot hold every TCP connection', async () => {
    const held = await Promise.all(Array.from({ length: 90 }, () => openTcp(server)));
    onTestFinished(() => held.forEach(({ socket }) => socket.destroy()));
    await eventually(() => expect(server.logs()).toContain('too_many_sockets'));
    await eventually(() => expect(held.filter(({ socket }) => socket.destroyed).length).toBeGreaterThanOrEqual(10));
  });
});

describe('behind a trusted proxy', () => {
  const server = useServer('--trust-proxy', 'loopback', '--max-connections-per-address', '2', '--max-connections', '5');

  test('each address has its share, whatever it claims before the proxy adds the true one', async () => {
    expect(await joinFrom(server, '192.0.2.1')).toBe('welcome');
    expect(await joinFrom(server, '::ffff:192.0.2.1')).toBe('welcome');
    expect(await joinFrom(server, '198.51.100.9, 192.0.2.1')).toBe('address_full');
    expect(await joinFrom(server, '192.0.2.2')).toBe('welcome');
  });

  test('an IPv6 /64 is one address, and the server fills up', async () => {
    await allGone(server);
    const outcomes = [];
    for (const last of [':1', ':2', ':3', '1::1', '2::1', '3::1', '4::1'])
      outcomes.push(await joinFrom(server, `2001:db8:${last}`));
    expect(outcomes).toEqual(['welcome', 'welcome', 'address_full', 'welcome', 'welcome', 'welcome', 'server_full']);
    expect(await metric(server, 'refusals_total{code="server_full"}')).toBe(1);
  });

  test('the host that the proxy forwards is our origin', async () => {
    await allGone(server);
    const headers = { origin: 'https://world.example', 'x-forwarded-host': 'world.example' };
    expect(await (await openRaw(server, headers)).hello()).toBe('welcome');
  });
});
