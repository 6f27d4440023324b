import { expect, test } from 'vitest';
import { api, eventually, join, joinAsAdmin, serve } from '../accounts/support.ts';
import { scratchFolder } from '../support/fixture.ts';
import { outdoors, place } from './support.ts';

const NAMES = ['car', 'forklift', 'boat', 'crate', 'ball', 'jump-pad', 'platform', 'ladder'];
/** Open, level grass in the fixture. */
const GREEN = { x: 32543, y: 34655 };

test('a builder places, moves and deletes vehicles, bodies and the parts of a course, and they outlast a restart', async () => {
  const options = { data: await scratchFolder('data'), args: ['--spawn', `${GREEN.x},${GREEN.y}`] };
  let server = await serve(options);
  const admin = await joinAsAdmin(server, 'Ada');
  let { bot } = admin;
  const { archetypes } = await api(server, 'build', undefined, admin.token);
  const lookOf = (archetype) => archetypes.find(({ name }) => name === archetype).look;
  expect(NAMES.map(lookOf)).toEqual(NAMES.map((name) => ({ scale: 1, model: `bundled:${name}` })));

  const row = (north: number) =>
    NAMES.map((archetype, i) => ({
      key: `built:${archetype}`,
      archetype,
      position: outdoors(GREEN.x + 5 + 5 * i, GREEN.y + north),
      traits: { name: archetype },
    }));
  /** The names of those that are within 2 m of their place in that row. */
  const seenIn = (north: number) =>
    row(north).flatMap(({ archetype, position: { x, y } }) =>
      [...bot.entities.values()].flatMap(({ name, position }) =>
        name === archetype && Math.hypot(position.x - x, position.y - y) < 2 ? name : [],
      ),
    );
  const seen = () => [...bot.entities.values()].filter(({ name }) => NAMES.includes(name));
  async function change(before, after) {
    for (const i of NAMES.keys())
      expect((await api(server, 'build', place(before?.[i], after?.[i]), admin.token)).message).toBeUndefined();
  }

  await change(undefined, row(0));
  await eventually(() => seenIn(0)).toEqual(NAMES);
  await change(row(0), row(6));
  await eventually(() => [seenIn(6), seen().length]).toEqual([NAMES, NAMES.length]);

  await server.stop();
  server = await serve(options);
  ({ bot } = await join(server, { token: admin.token }));
  await eventually(() => [seenIn(6), seen().length]).toEqual([NAMES, NAMES.length]);
  await change(row(6), undefined);
  await eventually(seen).toEqual([]);
  expect(server.logs()).not.toMatch(/"level":"error"/);
});
