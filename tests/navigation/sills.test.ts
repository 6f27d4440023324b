import type { PluginContext, SpawnedEntity, Where } from 'portalspace';
import { createTestWorld } from 'portalspace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { model, plugin } from '../plugins/support.ts';
import { metersBetween } from './support.ts';

async function startIsland() {
  let ctx!: PluginContext;
  const world = await createTestWorld({ plugins: [plugin('probe', (given) => (ctx = given))] });
  onTestFinished(() => world.close());
  /** How a new walker's walk ends, and where. */
  async function walk(at: Where, to: Where | SpawnedEntity) {
    const walker = ctx.entities.spawn({ model, at });
    let outcome = '';
    void walker.walkTo(to, { run: true }).then((result) => (outcome = result));
    await world.until(() => outcome);
    walker.remove();
    return { outcome, end: walker.position };
  }
  return { world, ctx, walk };
}

test('the sill of a shut door is reached from either side and left by either, but is no way through', async () => {
  const { ctx, walk } = await startIsland();
  // They lie differently on the navmesh's grid, and have no back door.
  for (const name of ['inn-door', 'hall-door', 'smithy-door']) {
    const sill = ctx.world.places.get(name)!;
    const radians = (sill.heading! * Math.PI) / 180;
    const [outside, inside] = [4, -2].map((meters) => ({
      x: sill.x + meters * Math.sin(radians),
      y: sill.y + meters * Math.cos(radians),
      z: sill.z,
    }));
    const door = ctx.entities.spawn({ model, at: name, solid: { width: 1.75, depth: 0.2, height: 2.5 } });
    for (const side of [outside, inside]) {
      for (const [from, to, goal] of [
        [side, name, sill],
        [side, door, sill],
        [name, side, side],
      ] as const) {
        const { outcome, end } = await walk(from, to);
        expect([name, outcome, metersBetween(end, goal) < 1.5]).toEqual([name, 'arrived', true]);
      }
    }
    expect([name, (await walk(outside, inside)).outcome]).toEqual([name, 'unreachable']);
  }
});

test('an entity that is spawned where no ground is loaded can walk or glide at once', async () => {
  const { world, ctx, walk } = await startIsland();
  const { x, y, z } = ctx.world.places.get('millbrook')!;
  const { outcome, end } = await walk({ x, y }, 'millbrook-barn');
  expect([outcome, end.cell]).toEqual(['arrived', ctx.world.places.get('millbrook-barn')!.cell]);

  const far = ctx.world.places.get('fernside')!;
  const kite = ctx.entities.spawn({ model, at: { x: far.x, y: far.y, z } });
  const glide = kite.moveTo({ x: far.x, y: far.y, z: 300 }, { seconds: 1 });
  await world.join('Ada', { at: 'fernside' });
  await world.tick(60);
  expect([await glide, kite.position.z]).toEqual(['arrived', 300]);
});
