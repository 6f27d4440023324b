import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { applyCommand, type Command } from '@portalspace/sim';
import { NO_ROTATION } from '@portalspace/space';
import { connect } from 'portalspace/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Network } from '../network/harness.ts';
import { runCli } from '../support/cli.ts';
import { gameWith } from '../support/worlds.ts';

const BODY = { mass: 1, friction: 0.6, bounce: 0, buoyancy: 1, knock: 0 };

function spawnBox(network: Network, x: number, y: number, z: number, side: number) {
  const id = network.runtime.inbox.nextId();
  const look = { solid: { box: { width: side, depth: side, height: side } } };
  const appearance = { name: '', model: 'bundled:crate', rotation: NO_ROTATION, scale: 1, look, body: BODY };
  network.runtime.inbox.push({
    type: 'spawn',
    id,
    kind: 'spawned',
    appearance,
    position: { x, y, z, cell: 1 },
    heading: 0,
  });
  return id;
}

test('a client sees a crate tumble and lie as it does on the server, and then hears no more of it', async () => {
  const network = new Network(1);
  onTestFinished(() => network.runtime.close());
  const client = await network.join('Ada', { latencyMs: 150, jitterMs: 20 });
  const id = spawnBox(network, 1005, 1000, 3, 1);
  network.runtime.inbox.push({ type: 'orient', id, orientation: { w: 0.8, x: 0.55, y: 0.2, z: 0.1 } });
  await network.run(180);
  const { rotation, position } = network.sim.physics.bodies.get(id)!;
  client.replica.show(network.nowMs);
  const seen = client.replica.entities.get(id)!;
  expect(Math.abs(rotation.x)).toBeGreaterThan(0.3);
  for (const part of ['w', 'x', 'y', 'z'] as const) expect(seen.rotation[part]).toBeCloseTo(rotation[part], 2);
  expect(seen.position.z).toBeCloseTo(position.z, 1);
  const types = new Set<string>();
  client.onFrame = (messages) => messages.forEach(({ type }) => types.add(type));
  await network.run(30);
  expect(types).not.toContain('orientations');
});

test.each([true, false])('a throw strikes a runner where the thrower saw them (thrower named: %s)', async (isNamed) => {
  const network = new Network(1);
  onTestFinished(() => network.runtime.close());
  const ada = await network.join('Ada', { latencyMs: 300 }, { x: 1000, y: 1000 });
  const runner = network.spawn({ x: 990, y: 1004, z: 0, cell: 1 });
  const id = spawnBox(network, 1000, 990, 0, 0.2);
  network.steer(runner, 1, 90, true);
  await network.run(45);
  // The runner is two metres past where Ada sees them, and the throw arrives in its second tick.
  const lagTicks = network.sim.tick - network.sim.components.Player.controls[network.sim.slots.get(ada.id)!]!.viewTick;
  const x = network.positionOf(runner).x - ((lagTicks - 2) * 7) / 30;
  expect(lagTicks).toBeGreaterThan(8);
  const commands: Command[] = [
    { type: 'teleport', id, position: { x, y: 1000, z: 1, cell: 1 } },
    { type: 'push', id, velocity: { x: 0, y: 90, z: 0 }, thrower: isNamed ? ada.id : undefined },
  ];
  for (const command of commands) applyCommand(network.sim, command);
  await network.run(4);
  expect(network.positionOf(id).y < 1005).toBe(isNamed);
});

test('a recording with bodies replays to the same hashes', async () => {
  const game = await gameWith('lobby: { type: flat }');
  const [plugins, file] = ['plugins', 'game.rec'].map((name) => join(game.folder, name));
  await mkdir(plugins);
  await writeFile(
    join(plugins, 'heap.ts'),
    `export default { name: 'heap', apiVersion: 1, dependencies: ['bodies'], setup(ctx) {
      ctx.players.each(() => {
        for (let i = 0; i < 30; i++)
          ctx.entities.spawn({ archetype: i % 3 ? 'crate' : 'ball', at: { x: (i % 4) * 0.4, y: 3, z: 1.1 * i } });
      });
    } };`,
  );
  const server = await game.serve('--plugins', plugins, '--record', file);
  const bot = await connect(server.link, { name: 'Ada' });
  bot.setInput({ forward: 0.5, heading: 0 });
  const isDown = () => bot.entities.size > 30 && [...bot.entities.values()].every(({ position }) => position.z < 9);
  await vi.waitUntil(() => bot.entities.size > 30 && !isDown(), { timeout: 60_000 });
  await vi.waitUntil(isDown, { timeout: 60_000 });
  await bot.close();
  await server.stop();
  expect(await readFile(file, 'utf8')).toContain('{"type":"jolt"}');
  expect(await runCli(['replay', file])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('every state hash matches'),
  });
});
