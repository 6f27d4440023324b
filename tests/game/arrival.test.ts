import { startPathfinder } from '@portalspace/nav/node';
import type { PluginContext } from 'portalspace';
import { Combat, Creatures, rulePlugins } from 'portalspace/plugins';
import { expect, onTestFinished, test } from 'vitest';
import { flatGround, Network } from '../network/harness.ts';
import { plugin } from '../plugins/support.ts';

const weapon = { damage: 5, range: 3, cooldownSeconds: 0.5 };
const behaviours = [{ do: 'attack' }, { do: 'chase' }] as const;
const STILL = { type: 'input', sequence: 1, forward: 0, strafe: 0, heading: 9000, buttons: 1, delay: 0 } as const;

/** Ada has joined beside a monster, and there is another at 2000,1000. */
async function arrive(loads = true) {
  const network = new Network(1, { terrain: flatGround, startPathfinder });
  onTestFinished(() => network.runtime.close());
  let ctx!: PluginContext;
  await network.runtime.start();
  const content = plugin('content', (given) => (ctx = given), {
    optionalDependencies: rulePlugins.map(({ name }) => name),
  });
  await network.runtime.plugins.enable(...rulePlugins, content);
  ctx.services
    .get(Creatures)
    .define(ctx, { beast: { name: 'Beast', model: 'bundled:spider', health: 500, weapon, behaviours } });
  for (const at of ['1000,1001', '2000,1001']) ctx.entities.spawn({ archetype: 'beast', at });
  const client = await network.join('Ada');
  if (loads) client.connection.awaitReadiness();
  const [ada] = ctx.players.all();
  const combat = ctx.services.get(Combat);
  const send = (message) => client.connection.receive({ seenTick: network.sim.tick, ...message });
  async function isHurtWithin(seconds: number) {
    const before = combat.healthOf(ada)!.now;
    await network.run(30 * seconds);
    return combat.healthOf(ada)!.now < before;
  }
  async function teleport(to: string) {
    void ada.teleport(to);
    await network.run(2);
  }
  return { network, client, ada, combat, send, isHurtWithin, teleport };
}

test('a client that does not say that it loads is ready at once, also after a teleport', async () => {
  const { ada, isHurtWithin, teleport } = await arrive(false);
  expect([ada.ready, await isHurtWithin(2)]).toEqual([true, true]);
  await teleport('2000,1000');
  expect([ada.ready, await isHurtWithin(2)]).toEqual([true, true]);
});

test('after a join, a teleport and a reconnect, a player is safe and does not heal until their page is ready', async () => {
  const { client, ada, combat, send, isHurtWithin, teleport } = await arrive();
  const reconnect = () => client.connect().then(() => client.connection.awaitReadiness());
  for (const come of [async () => {}, () => teleport('2000,1000'), reconnect]) {
    await come();
    const { now } = combat.healthOf(ada)!;
    send(STILL);
    send({ type: 'command', text: 'hello' });
    expect([await isHurtWithin(10), combat.damage(ada, 10), combat.healthOf(ada)!.now, ada.ready]).toEqual([
      false,
      0,
      now,
      false,
    ]);
    send({ type: 'ready' });
    expect([ada.ready, await isHurtWithin(2)]).toEqual([true, true]);
  }
});

test.for([
  { ...STILL, forward: 1 },
  { ...STILL, buttons: 2 },
  { ...STILL, strafe: -1, seenTick: 0 },
  { type: 'action', id: 'combat.attack', x: 0, y: 1, z: 0 },
  { type: 'use', entityId: 2 },
  { type: 'answer', id: 'inventory/pack', choice: 'use tonic' },
  { type: 'command', text: ' /where' },
])('playing ends the safety: %j', async (message) => {
  const { network, ada, send, teleport } = await arrive();
  await network.run(5);
  await teleport('2000,1000');
  await network.run(31);
  expect(ada.ready).toBe(false);
  send(message);
  expect(ada.ready).toBe(true);
});

test('what was sent before a teleport does not end the safety, and two minutes do', async () => {
  const { network, ada, send, teleport } = await arrive();
  await network.run(5);
  const seenTick = network.sim.tick;
  await teleport('2000,1000');
  send({ ...STILL, forward: 100, seenTick });
  send({ type: 'ready', seenTick });
  await network.run(119 * 30);
  expect(ada.ready).toBe(false);
  await network.run(31);
  expect(ada.ready).toBe(true);
});

test('a teleport turns a player, though their earlier inputs are still coming in', async () => {
  const { network, client, ada } = await arrive(false);
  await network.run(10);
  void ada.teleport({ x: 1500, y: 1000, heading: 90 });
  await network.run(20);
  expect([ada.heading, client.replica.prediction!.stateAt(1)!.heading]).toEqual([90, 90]);
});
