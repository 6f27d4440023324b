import { eventMessage } from '@portalspace/protocol';
import { expect, test } from 'vitest';
import { Network } from './harness.ts';

const at = (x: number, y = 1000) => ({ x, y, z: 0, cell: 0 });

test('a client that stops reading is paused, loses no event, and starts again from a keyframe', async () => {
  const network = new Network(1);
  const [slow, other] = [await network.join('Slow'), await network.join('Other')];
  const walker = network.spawn(at(1010));
  network.steer(walker, 0.2, 90);
  await network.run(10);
  let othersFrames = 0;
  other.onFrame = () => othersFrames++;
  slow.stall(60_000, [slow.down]);
  const lines: string[] = [];
  await network.run(1790, () => {
    if (network.sim.tick % 60 === 0)
      other.connection.receive({ type: 'command', text: `line ${lines.push(`line ${lines.length + 1}`)}` });
  });
  expect(slow.down.frames.length).toBeLessThan(100);
  expect(othersFrames).toBe(1790);

  await network.run(30);
  slow.replica.show(network.nowMs);
  expect(slow.chat).toEqual(lines);
  expect(network.sim.tick - slow.replica.latestTick).toBeLessThanOrEqual(1);
  expect(slow.replica.entities.get(walker)!.position.x).toBeCloseTo(network.positionOf(walker).x, 0);
});

test('a paused client is disconnected rather than have events pile up for ever', async () => {
  const network = new Network(1);
  const slow = await network.join('Slow');
  await network.run(5);
  slow.stall(Infinity);
  await network.run(100);
  await network.run(50, () => {
    for (let i = 0; i < 100; i++) slow.connection.post(eventMessage('chat', { from: '', text: 'news' }));
  });
  expect(slow.closedWith).toBe('too_slow');
});

test('a player who comes back while the old link is still open has one avatar, where it was', async () => {
  const network = new Network(1);
  const [ada, bob] = [await network.join('Ada'), await network.join('Bob')];
  ada.replica.inputs.set({ forward: 1, heading: 90 });
  await network.run(60);
  const { id } = ada;
  await ada.connect();
  await network.run(60);
  expect([ada.id, ada.closedWith]).toEqual([id, 'replaced']);
  expect([...bob.replica.entities.values()].map(({ name }) => name).toSorted()).toEqual(['Ada', 'Bob']);
  expect(network.positionOf(id).x).toBeGreaterThan(1011);
});

test('after a dropped link the avatar rests for fifteen seconds and then leaves', async () => {
  const network = new Network(1);
  const [ada, bob] = [await network.join('Ada'), await network.join('Bob')];
  ada.replica.inputs.set({ forward: 1, heading: 90, jump: true });
  await network.run(10);
  ada.stall(Infinity);
  ada.connection.end('dropped');
  await network.run(440);
  bob.replica.show(network.nowMs);
  expect(bob.replica.entities.get(ada.id)).toMatchObject({ gait: 'idle', position: { z: 0 } });
  await network.run(20);
  expect(bob.replica.entities.has(ada.id)).toBe(false);
});

test('a client that is away gets chat and no snapshots, and is current as soon as it returns', async () => {
  const network = new Network(1);
  const [ada, bob] = [await network.join('Ada'), await network.join('Bob')];
  await network.run(5);
  ada.connection.receive({ type: 'away', away: true });
  ada.stepsPerTick = 0;
  bob.replica.inputs.set({ forward: 1, heading: 90 });
  bob.connection.receive({ type: 'command', text: 'still there?' });
  await network.run(600);
  expect([ada.replica.latestTick, ada.chat]).toEqual([5, ['still there?']]);
  ada.connection.receive({ type: 'away', away: false });
  ada.stepsPerTick = 1;
  await network.run(2);
  ada.replica.show(network.nowMs);
  expect(ada.replica.entities.get(bob.id)!.position.x).toBeCloseTo(network.positionOf(bob.id).x, 0);
});

test('the exact state goes out twice a second, and at once after a teleport', async () => {
  const network = new Network(1);
  const ada = await network.join('Ada');
  ada.replica.inputs.set({ forward: 1, heading: 90 });
  await network.run(20);
  const states: number[] = [];
  ada.onFrame = (messages) => states.push(...messages.flatMap((message) => (message.type === 'self' ? message.x : [])));
  await network.run(90);
  expect(states).toHaveLength(6);
  network.runtime.inbox.push({ type: 'teleport', id: ada.id, position: at(5000) });
  await network.run(2);
  expect(states.slice(6)).toEqual([expect.closeTo(5000, 0)]);
});

test('what is far from every player sleeps, and arrives whole when someone comes near', async () => {
  const network = new Network(1);
  const ada = await network.join('Ada');
  const statue = network.spawn(at(3000), 'Statue');
  const walker = network.spawn(at(3000, 1020));
  network.steer(walker, 1, 90);
  await network.run(30);
  const asleepAt = network.positionOf(walker).x;
  await network.run(60);
  expect(network.positionOf(walker).x).toBe(asleepAt);
  expect([...ada.replica.entities.keys()]).toEqual([ada.id]);

  network.runtime.inbox.push({ type: 'teleport', id: ada.id, position: at(2900) });
  await network.run(45);
  ada.replica.show(network.nowMs);
  expect(ada.replica.entities.get(statue)).toMatchObject({
    name: 'Statue',
    kind: 'spawned',
    position: { x: 3000, y: 1000 },
  });
  expect(ada.replica.entities.get(walker)!.position.x).toBeGreaterThan(asleepAt + 2);
});
