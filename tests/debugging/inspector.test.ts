import { TOKEN_HEADER, WORLD_HEADER } from '@portalspace/protocol';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Recording, SPANS_MAX } from '../../apps/server/src/inspect/recording.ts';
import { api, command, eventually, join, joinAsAdmin } from '../accounts/support.ts';
import { type ServedGame, serveGame, YARD } from './support.ts';

const EYE = { x: 0, y: 0, z: 0.5, cell: 0 };
let game: ServedGame;
let token: string;
beforeAll(async () => void (game = await serveGame({ 'plugins/yard.ts': YARD })));
afterAll(() => game.stop());

/** A world runs only while someone is in it. */
async function enter() {
  const admin = await (token ? join(game.server, { token }) : joinAsAdmin(game.server, 'Ada'));
  token = admin.token;
  return admin;
}

async function ask(path: string, query: object = {}, { method = 'GET', world = 'lobby', as = token } = {}) {
  const search = new URLSearchParams(query as never).toString();
  const headers = { [TOKEN_HEADER]: as, [WORLD_HEADER]: world };
  const response = await fetch(`${game.server.url}/api/inspect/${path}?${search}`, { method, headers });
  return { status: response.status, ...(await response.json()) };
}

async function reportOn(search: string) {
  const { rows } = await ask('entities', { ...EYE, search });
  const report = await ask('entity', { id: rows[0].id });
  return { ...report, ...Object.fromEntries(report.sections) };
}

test('an entity shows its owner, traits, data and behaviour', async () => {
  await enter();
  const guard = await reportOn('guard');
  expect(await reportOn('cargo')).toMatchObject({
    owner: 'yard',
    State: { archetype: 'crate' },
    Traits: { body: { mass: 20 } },
    Data: {
      'yard.manifest': {
        keeper: { $entity: guard.id },
        goods: ['tea'],
        lock: '[secret]',
        weigh: { $note: 'function' },
        self: { $note: 'circular' },
      },
    },
  });
  await eventually(async () => (await reportOn('guard')).Behaviour).toMatchObject({
    doing: 'patrol',
    list: ['chase', 'patrol'],
  });
  expect((await reportOn('ada')).Combat).toMatchObject({ health: 100 });
  expect(await ask('entity', { id: 99 })).toMatchObject({ status: 404 });
  expect(await ask('entity', { id: 'first' })).toMatchObject({ status: 400 });
  expect(await ask('entities', EYE, { world: 'cellar' })).toMatchObject({ count: 0 });
  expect(await ask('entities', EYE, { world: 'attic' })).toMatchObject({ status: 404 });
});

test('a ray picks what it meets, even if that is hidden', async () => {
  await enter();
  const pick = async (x: number) => (await ask('pick', { ...EYE, x, y: 2, toX: x, toY: 30, toZ: 0.5 })).id;
  expect(await pick(0)).toBe((await reportOn('cargo')).id);
  expect(await pick(5)).toBe((await reportOn('marker')).id);
  expect(await pick(20)).toBeUndefined();
});

test('storage is listed for the world, a player and the game', async () => {
  await enter();
  const listed = async (query: object) => (await ask('storage', { search: 'yard', ...query })).rows;
  expect(await listed({ scope: 'world' })).toMatchObject([
    { key: 'gate', preview: '{"open":false,"lock":"[secret]"}' },
  ]);
  expect(await listed({ scope: 'player', player: 'ada' })).toMatchObject([{ key: 'visits', preview: '1' }]);
  expect(await listed({ scope: 'game' })).toMatchObject([{ key: 'record', preview: '7' }]);
  expect((await ask('value', { scope: 'world', plugin: 'yard', key: 'gate' })).value).toEqual({
    open: false,
    lock: '[secret]',
  });
  expect(await ask('storage', { scope: 'player', player: 'Nobody' })).toMatchObject({ status: 404 });
});

test('bodies, triggers, paths and the navmesh are where the world has them', async () => {
  await enter();
  const outlines = () => ask('outlines', { ...EYE, layers: 'bodies,paths,triggers' });
  await eventually(outlines).toMatchObject({
    bodies: { rows: [{ position: { y: expect.closeTo(6) }, shape: { type: 'box' } }] },
    triggers: { rows: [{ base: { x: -4, y: 6 }, radius: 2, isOccupied: false }] },
  });
  await eventually(async () => (await outlines()).paths.rows[0]?.[3]).toBeCloseTo(-6);

  const covers = (triangles: number[], x: number, y: number) =>
    Array.from({ length: triangles.length / 9 }, (_, i) => triangles.slice(9 * i, 9 * i + 9)).some((t) => {
      const sides = [0, 3, 6].map(
        (a, _, __, b = (a + 3) % 9) => (t[b] - t[a]) * (y - t[a + 1]) - (t[b + 1] - t[a + 1]) * (x - t[a]),
      );
      return Math.abs(t[2]) < 0.5 && (sides.every((side) => side >= 0) || sides.every((side) => side <= 0));
    });
  // Its tiles are made, and made again around the crate, on another thread.
  await eventually(async () => {
    const { triangles } = await ask('navmesh', EYE);
    return [covers(triangles, -20, -20), covers(triangles, 20, 20), covers(triangles, 0, 6)];
  }).toEqual([true, true, false]);
});

test('the profiler names phases, systems and handlers, and its trace nests', async () => {
  await enter();
  expect(await ask('trace')).toMatchObject({ status: 404 });
  await eventually(async () => (await ask('profile')).ticks.length).toBeGreaterThan(10);
  const { rows, ticks, recording } = await ask('profile');
  expect(rows).toEqual(
    expect.arrayContaining([
      { kind: 'phase', name: 'simulation' },
      { kind: 'system', name: 'movePlayers' },
      { kind: 'handler', name: 'yard: tick' },
    ]),
  );
  const busy = rows.findIndex(({ name }) => name === 'yard: tick');
  for (const { spent } of ticks) expect(spent.find(([row]) => row === busy)[1]).toBeGreaterThanOrEqual(0.3);

  await ask('profile', {}, { method: 'DELETE' });
  const { traceEvents } = await ask('trace');
  const open: { name: string; end: number }[] = [];
  const stacks = new Set<string>();
  for (const { name, ts, dur } of traceEvents.filter(({ ph }) => ph === 'X')) {
    while (open.length > 0 && open.at(-1)!.end <= ts) open.pop();
    expect(ts + dur).toBeLessThanOrEqual(open.at(-1)?.end ?? Infinity);
    open.push({ name, end: ts + dur });
    stacks.add(open.map((event) => event.name).join(' > '));
  }
  expect([...stacks]).toEqual(
    expect.arrayContaining(['tick > plugins > yard: tick', 'tick > simulation > movePlayers']),
  );
  expect((await ask('trace')).traceEvents).toHaveLength(traceEvents.length);
  expect((await ask('profile')).recording).not.toBe(recording);
});

test('a recording keeps the totals of ticks whose spans it has no room for', () => {
  let nowMs = 0;
  const recording = new Recording(() => nowMs++);
  for (let tick = 0; tick < 3; tick++) {
    recording.phase('plugins');
    for (let call = 0; call < 0.4 * SPANS_MAX; call++) recording.handler('busy', 'a timer', nowMs, 0.5, 0.25);
    recording.phase();
  }
  expect(recording.ticks.map(({ spans }) => spans.length > 0)).toEqual([false, true, true]);
  expect(recording.ticks[0].spent[0]).toEqual([1, 0.1 * SPANS_MAX, 0.4 * SPANS_MAX]);
});

test('a moderator is refused, and the console takes no JavaScript', async () => {
  const admin = await enter();
  const mod = await join(game.server, { name: 'Mo' });
  await admin.ask('/role Mo moderator', 'now has the role');
  expect(await ask('entities', EYE, { as: mod.token })).toMatchObject({ status: 403 });
  expect(await api(game.server, 'inspect/console', { language: 'lua', code: '1' }, mod.token)).toMatchObject({
    status: 403,
  });
  expect(await api(game.server, 'inspect/console', { language: 'js', code: '1' }, token)).toMatchObject({
    status: 400,
  });
});

test('each line of the console is audited whole, and what it leaves behind ends with the role', async () => {
  const admin = await enter();
  const other = await join(game.server, { name: 'Bea' });
  await admin.ask('/role Bea admin', 'now has the role');
  const run = (code: string, as: string) => api(game.server, 'inspect/console', { language: 'lua', code }, as);
  const comment = `-- ${'long '.repeat(60)}`.trim();
  expect(await run(`${comment}\nmine = 7 print(mine)`, other.token)).toMatchObject({ status: 'ok', printed: ['7'] });
  expect(await run('mine == nil', token)).toMatchObject({ text: 'true' });
  expect((await api(game.server, 'admin', undefined, token)).audit.slice(0, 2)).toMatchObject([
    { actor: 'Ada', action: 'lua', target: 'lobby', detail: 'mine == nil' },
    { actor: 'Bea', detail: `${comment} ⏎ mine = 7 print(mine)` },
  ]);

  await run('ctx.time.every(0.1, function() ctx.players.tell("Still here") end)', other.token);
  await eventually(() => admin.heard).toContain('Still here');
  await command(game.data, 'user', 'grant', 'Bea', 'player');
  await eventually(game.server.logs).toContain('Bea is no longer an admin');
  expect(await run('mine', other.token)).toMatchObject({ status: 403 });
});
