import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from 'portalspace/client';
import { expect, onTestFinished, test } from 'vitest';
import { FIXTURE } from '../support/fixture.ts';
import { startServer } from '../support/server.ts';

const ZOO = `
  import { definePlugin } from 'portalspace';
  import { Creatures } from 'portalspace/plugins';
  export default definePlugin({
    name: 'zoo',
    apiVersion: 1,
    optionalDependencies: ['creatures'],
    setup(ctx) {
      const yak = { name: 'Yak', model: 'bundled:slime', health: 9, behaviours: [] };
      ctx.services.find(Creatures)?.define(ctx, { yak });
      ctx.placements.add({ key: 'yak', archetype: 'yak', position: ctx.world.spawn });
      ctx.placements.add({ key: 'door', archetype: 'door', position: ctx.world.spawn, traits: { name: 'Door' } });
      ctx.entities.spawn({ name: 'Keeper', model: 'bundled:guard', at: ctx.world.spawn });
    },
  });`;

test.for([
  { how: 'with the rules', args: [], names: ['Ada', 'Door', 'Keeper', 'Yak'] },
  { how: 'with --bare', args: ['--bare'], names: ['Ada', 'Keeper'] },
])('a plugin file that imports portalspace/plugins loads $how', async ({ args, names }) => {
  const plugins = mkdtempSync(join(tmpdir(), 'portalspace-'));
  onTestFinished(() => rmSync(plugins, { recursive: true }));
  writeFileSync(join(plugins, 'zoo.ts'), ZOO);
  const server = await startServer({ dats: FIXTURE, plugins, args: ['--public', '--spawn', '32543,34655', ...args] });
  onTestFinished(() => server.stop());
  const bot = await connect(server.url, { name: 'Ada' });
  onTestFinished(() => bot.close());
  const { x } = bot.me.position;
  bot.setInput({ forward: 1, heading: 90 });
  await expect.poll(() => bot.me.position.x - x, { timeout: 60_000 }).toBeGreaterThan(2);
  expect(Array.from(new Set([bot.me, ...bot.entities.values()]), ({ name }) => name).toSorted()).toEqual(names);
});
