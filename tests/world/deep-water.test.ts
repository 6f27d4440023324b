import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cosDegrees, sinDegrees } from '@portalspace/space';
import type { PluginContext } from 'portalspace';
import { createTestWorld } from 'portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { model, plugin } from '../plugins/support.ts';
import { runCli } from '../support/cli.ts';
import { scratchFolder } from '../support/fixture.ts';

async function start(dats?: string) {
  let ctx!: PluginContext;
  const world = await createTestWorld({ plugins: [plugin('probe', (given) => (ctx = given))], dats });
  onTestFinished(() => world.close());
  /** So many metres out from a named shore, which faces its water. */
  function off(name: string, meters: number) {
    const { x, y, heading } = world.places.get(name)!;
    return { x: x + meters * sinDegrees(heading!), y: y + meters * cosDegrees(heading!), heading };
  }
  return { world, ctx, off };
}

test("one swims out into the island's lake and its sea, and back, and a creature keeps out of them", async () => {
  const { world, ctx, off } = await start();
  for (const shore of ['beach', 'lake']) {
    const client = await world.join(shore, { at: shore });
    const player = ctx.players.find(shore)!;
    const { heading } = off(shore, 0);
    const bank = client.position.z;
    client.setInput({ forward: 1, heading, run: true });
    await world.until(() => player.swimming, { seconds: 10 });
    await world.tick(120);
    expect(client.position.z).toBeCloseTo(bank - 0.25 - 1.3, 2);
    const creature = ctx.entities.spawn({ model, at: off(shore, -3) });
    let outcome;
    void creature.walkTo(off(shore, 30)).then((given) => (outcome = given));
    await world.until(() => outcome);
    expect(outcome).toBe('unreachable');
    client.setInput({ forward: 1, heading: heading! + 180, run: true });
    await world.until(() => client.position.z >= bank, { seconds: 10 });
    expect(player.swimming).toBe(false);
  }
});

test('an island from before deep water gets it, and whoever was wading floats; its world.json can keep it shallow', async () => {
  const folder = join(await scratchFolder(), 'isle');
  await runCli(['world', 'generate', '--out', folder, '--size', '5']);
  const file = join(folder, 'world.json');
  const { water, ...older } = JSON.parse(await readFile(file, 'utf8'));
  expect(water).toBe('deep');
  for (const [description, swims] of [
    [older, true],
    [{ ...older, water: 'shallow' }, false],
  ]) {
    await writeFile(file, JSON.stringify(description));
    const { world, ctx, off } = await start(folder);
    const ada = await world.join('Ada', { at: { ...off('beach', 26), z: -0.9 } });
    await world.tick(60);
    expect([ctx.players.find('Ada')!.swimming, ada.position.z < -1.5]).toEqual([swims, swims]);
  }
});
