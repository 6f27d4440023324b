// Animation trees that builders save, and motions as spectators see them.
import { writeFile } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import { SOURCES } from '@portalspace/catalog';
import { openSession } from '@portalspace/client';
import { expect, onTestFinished, test } from 'vitest';
import { api, eventually, join, joinAsAdmin, serve } from '../accounts/support.ts';
import { work } from '../houses/support.ts';
import { scratchFolder } from '../support/fixture.ts';

const ORIGINAL = { parameters: { alert: false } };
const SHY = {
  parameters: { shy: false },
  layers: [
    { start: 'none', states: { none: {}, hide: { clip: 'wave' } }, transitions: [{ to: 'hide', when: { shy: true } }] },
  ],
  events: { walk: { footstep: [0.25, 0.75] } },
  sounds: { footstep: { notes: 'C2' } },
};
const PLUGIN = `export default { name: 'guards', apiVersion: 1, setup(ctx) {
  ctx.animations.add('guard', ${JSON.stringify(ORIGINAL)});
  const spawn = (traits) => ctx.entities.spawn({ model: 'bundled:villager', at: ctx.world.spawn, ...traits });
  const [guard, ghost] = [spawn({ name: 'Guard', animationTree: 'guard' }), spawn({ hidden: true })];
  ctx.commands.add('greet', { run: () => (ghost.animate('attack'), guard.animate('wave')) });
} }`;

async function watch(link: string, name?: string) {
  const session = await openSession(link, { name, sources: SOURCES });
  onTestFinished(() => session.close());
  const parameters = () => [...session.entities.values()].find((entity) => entity.name === 'Guard')?.parameters;
  return { session, parameters };
}

test("a builder's tree replaces a plugin's for everyone, outlasts a restart and is undone, and spectators see motions", async () => {
  const [data, plugins] = [await scratchFolder('data'), await scratchFolder('plugins')];
  await writeFile(joinPath(plugins, 'guards.js'), PLUGIN);
  const options = { data, plugins, args: ['--bare'] };
  let server = await serve(options);
  const [ada, bob] = [await joinAsAdmin(server, 'Ada'), await join(server, { name: 'Bob' })];
  const spectator = await watch(server.link);
  await eventually(spectator.parameters).toEqual({ alert: false });

  const seen: string[] = [];
  spectator.session.on('effect', (effect) => effect.type === 'animate' && seen.push(effect.animation));
  bob.bot.say('/greet');
  await eventually(() => seen).toEqual(['wave']);

  const save = (tree: object, token = ada.token) => api(server, 'build', work('tree', 'guard', undefined, tree), token);
  expect((await save(SHY, bob.token)).status).toBe(403);
  expect((await save({ states: { a: {} }, start: 'b' })).message).toContain('the state "b"');
  expect((await save({ ...SHY, sounds: { footstep: { file: 'a.ogg' } } })).message).toContain('a.ogg');
  expect((await save(SHY)).status).toBe(200);
  await eventually(spectator.parameters).toEqual({ shy: false });

  await spectator.session.close();
  await server.stop();
  server = await serve(options);
  const later = await watch(server.link);
  await eventually(later.parameters).toEqual({ shy: false });
  expect(await api(server, 'build/tree?name=guard', undefined, ada.token)).toEqual({
    status: 200,
    saved: SHY,
    original: ORIGINAL,
  });
  await api(server, 'build', { type: 'undo' }, ada.token);
  await eventually(later.parameters).toEqual({ alert: false });
});
