// The routes and the commands are read from a running server, so a new one fails here until it has a row.
import { openSession } from '@portalspace/client';
import { clientFrames, INVITE_HEADER, TOKEN_HEADER } from '@portalspace/protocol';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { METRICS_TOKEN, openRaw } from '../hosting/support.ts';
import { FIXTURE } from '../support/fixture.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { api, eventually, join, joinAsAdmin, verdictOn } from './support.ts';

type Reach = 'anyone' | 'players' | 'builders' | 'staff' | 'admins' | 'metrics token' | 'a password or a link';

const ROUTES: Record<string, Reach> = {
  'GET /*': 'anyone',
  'GET /admin': 'anyone',
  'GET /admin/': 'anyone',
  'GET /healthz': 'anyone',
  'GET /api/status': 'anyone',
  // Its hello decides, which has a test of its own below.
  'GET /socket': 'anyone',
  'GET /metrics': 'metrics token',
  'GET /assets/REVISION/records': 'players',
  'GET /assets/REVISION/file': 'players',
  'GET /assets/REVISION/images': 'players',
  'GET /assets/REVISION/model': 'players',
  'GET /assets/REVISION/nodes': 'players',
  'GET /assets/REVISION/collision': 'players',
  'GET /assets/sounds/:id': 'players',
  'GET /assets/pictures/:id': 'players',
  'GET /assets/map/tiles/:level/:x/:y': 'players',
  'GET /assets/map/overview': 'players',
  'GET /assets/map/now': 'players',
  // Unless a plugin declares one of its routes public.
  ...Object.fromEntries(
    ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'].flatMap((method) =>
      ['/plugins/:plugin', '/plugins/:plugin/*'].map((path) => [`${method} ${path}`, 'players']),
    ),
  ),
  'GET /api/account': 'players',
  'POST /api/account/password': 'players',
  'POST /api/account/sign-out': 'players',
  'POST /api/account/sign-in': 'a password or a link',
  'POST /api/account/sign-in-link': 'a password or a link',
  'POST /api/account/admin-link': 'a password or a link',
  'PUT /api/avatar': 'players',
  'DELETE /api/avatar': 'players',
  'GET /api/build': 'builders',
  'GET /api/build/model': 'builders',
  'GET /api/build/placements': 'builders',
  'GET /api/build/tree': 'builders',
  'GET /api/build/works': 'builders',
  'POST /api/build': 'builders',
  'PUT /api/build/uploads': 'builders',
  'DELETE /api/build/uploads': 'builders',
  'POST /api/build/script': 'builders',
  'POST /api/build/suggestions': 'builders',
  'GET /api/admin': 'staff',
  'POST /api/admin': 'staff',
  ...Object.fromEntries(
    Object.entries({
      GET: ['entities', 'entity', 'pick', 'storage', 'value', 'outlines', 'navmesh', 'profile', 'trace'],
      POST: ['console', 'completions'],
      DELETE: ['console', 'profile'],
    }).flatMap(([method, paths]) => paths.map((path) => [`${method} /api/inspect/${path}`, 'admins'])),
  ),
};

const COMMANDS = {
  players: ['bookmark', 'help', 'loc', 'outfit', 'plugins', 'recall', 'recover', 'summon', 'time', 'unbookmark'],
  staff: [
    'audit',
    'ban',
    'banip',
    'forget',
    'invite',
    'kick',
    'mute',
    'revoke',
    'role',
    'spectators',
    'tp',
    'unban',
    'unmute',
    'whois',
  ],
};

/** Well-formed for every route, so that a refusal is for who is asking. The password is too short to be set. */
const BODY = JSON.stringify({ name: 'Bystander', password: 'guess', secret: 'guess', action: 'mute' });

let server: TestServer;
const tokens = { admin: '', banned: '' };

beforeAll(async () => {
  const env = { NODE_OPTIONS: `--import=${new URL('list-routes.mjs', import.meta.url).href}` };
  server = await startServer({ dats: FIXTURE, args: ['--metrics-token', METRICS_TOKEN], env });
});
afterAll(() => server.stop());

async function joinStaff() {
  if (tokens.admin) return join(server, { token: tokens.admin });
  const admin = await joinAsAdmin(server, 'Ada');
  tokens.admin = admin.token;
  await join(server, { name: 'Bystander' });
  tokens.banned = (await join(server, { name: 'Outlaw' })).token;
  // A ban must outweigh a role.
  await admin.ask('/role Outlaw moderator', 'now has the role');
  await admin.ask('/ban Outlaw', 'is banned');
  return admin;
}

const rowOf = (route: string) =>
  route.replace(/^HEAD/, 'GET').replace(/assets\/([\da-f]+|:revision)\/\w+/, 'assets/REVISION');

async function letsIn(route: string, headers: Record<string, string>) {
  const [method, path] = route.split(' ');
  const body = /^(GET|HEAD)$/.test(method) ? undefined : BODY;
  const response = await fetch(server.url + path.replace('*', ''), {
    method,
    headers: { ...headers, ...(body && { 'content-type': 'application/json' }) },
    body,
  });
  await response.arrayBuffer();
  // HEAD cannot open a socket, which that route takes amiss.
  if (route !== 'HEAD /socket') expect(response.status, route).toBeLessThan(500);
  return ![401, 403].includes(response.status);
}

test('every route lets in only those whom it should', async () => {
  const admin = await joinStaff();
  const routes = Array.from(server.logs().matchAll(/^Route: (.*)$/gm), ([, route]) => route);
  expect(new Set(routes.map(rowOf)), 'Give each route a row in ROUTES').toEqual(new Set(Object.keys(ROUTES)));

  const player = await join(server, { name: 'Player' });
  const builder = await join(server, { name: 'Builder' });
  await admin.ask('/role Builder builder', 'now has the role');
  const visitors: [string, Record<string, string>, Reach[]][] = [
    ['a stranger', {}, []],
    ['a guesser', { [TOKEN_HEADER]: 'guess', [INVITE_HEADER]: 'guess', authorization: 'Bearer guess' }, []],
    ['a banned player', { [TOKEN_HEADER]: tokens.banned, [INVITE_HEADER]: server.invite! }, []],
    ['a player', { [TOKEN_HEADER]: player.token, authorization: `Bearer ${player.token}` }, ['players']],
    ['a builder', { [TOKEN_HEADER]: builder.token }, ['players', 'builders']],
    ['Prometheus', { authorization: `Bearer ${METRICS_TOKEN}` }, ['metrics token']],
  ];
  const isLast = (route: string) => Number(route.endsWith('/sign-out'));
  for (const [who, headers, reaches] of visitors) {
    const reached = [];
    const walk = routes.toSorted((a, b) => isLast(a) - isLast(b));
    for (const route of walk) if (await letsIn(route, headers)) reached.push(route);
    const allowed = walk.filter((route) => ['anyone', ...reaches].includes(ROUTES[rowOf(route)]));
    expect({ who, reached }).toEqual({ who, reached: allowed });
  }
  expect(await letsIn('GET /api/admin', { [TOKEN_HEADER]: tokens.admin })).toBe(true);
});

test('the page’s route serves nothing outside the page', async () => {
  for (const path of ['..%2fnode%2fcli.js', '%2e%2e%2f%2e%2e%2fpackage.json', 'data/portalspace.db'])
    expect((await fetch(`${server.url}/${path}`)).ok, path).toBe(false);
});

test('a stranger and a banned player get no place in the world, and so no command', async () => {
  await joinStaff();
  expect(await verdictOn(server, { name: 'Stranger' })).toBe('invite_required');
  expect(await verdictOn(server, { token: tokens.banned, invite: server.invite })).toBe('banned');
  expect(await (await openRaw(server)).hello()).toBe('invite_required');
  const { socket, ended } = await openRaw(server);
  socket.send(clientFrames.encode([{ type: 'command', text: '/help' }]));
  expect(await ended).toBe('malformed');
});

test('every command answers only those whom it should', async () => {
  const admin = await joinStaff();
  admin.bot.say('/help');
  await admin.ask('/nonesuch', 'nonesuch');
  const commands = admin.heard.flatMap((text) => Array.from(text.matchAll(/^\/([\w-]+)/gm), ([, name]) => name));
  expect(new Set(commands), 'List each command in COMMANDS').toEqual(new Set([...COMMANDS.players, ...COMMANDS.staff]));

  const { audit } = await api(server, 'admin', undefined, tokens.admin);
  const player = await join(server, { name: 'Ordinary' });
  const spectator = await openSession(server.link, { predict: false });
  onTestFinished(() => spectator.close());
  const toSpectator: string[] = [];
  spectator.on('chat', ({ text }) => toSpectator.push(text));
  const refused = [];
  for (const name of commands) {
    spectator.say(`/${name} Bystander admin`);
    const before = player.heard.length;
    player.bot.say(`/${name} Bystander admin`);
    await player.ask(`/after-${name}`, `after-${name}`);
    if (player.heard.slice(before).some((text) => text.includes(`may not use /${name}`))) refused.push(name);
  }
  expect(new Set(refused)).toEqual(new Set(COMMANDS.staff));
  await eventually(() => toSpectator.filter((text) => text === 'Join with a name to chat.')).toHaveLength(
    commands.length,
  );
  expect(await api(server, 'admin', undefined, tokens.admin)).toMatchObject({ audit });
});
