import { hashSimulation, rotationOf } from '@portalspace/sim';
import { combineRotations, NO_ROTATION, type Quat, rotationOfHeading } from '@portalspace/space';
import { expect, test } from 'vitest';
import { Network, type SimulatedClient } from './harness.ts';

const north = (meters: number) => ({ x: 1000, y: 1000 + meters, z: 0, cell: 0 });

/** Rolls 4° a tick about an axis that is not level. */
function tumbled(tick: number): Quat {
  const half = (tick * 2 * Math.PI) / 180;
  return { w: Math.cos(half), x: 0.6 * Math.sin(half), y: 0, z: 0.8 * Math.sin(half) };
}

function degreesBetween(a: Quat, b: Quat) {
  const cosine = Math.abs(a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z);
  return (360 / Math.PI) * Math.acos(Math.min(1, cosine));
}

function shown({ replica, network }: SimulatedClient, id: number) {
  replica.show(network.nowMs);
  return replica.entities.get(id)!;
}

function countOrientations(client: SimulatedClient) {
  const count = { messages: 0 };
  client.onFrame = (messages) => (count.messages += messages.filter(({ type }) => type === 'orientations').length);
  return count;
}

test.each([
  { meters: 10, messages: 120 },
  { meters: 150, messages: 40 },
])('a tumbling entity $meters m off is shown as it lay, between ticks too', async ({ meters, messages }) => {
  const network = new Network(1);
  const ada = await network.join('Ada', { latencyMs: 80 });
  const id = network.spawn(north(meters));
  const tumble = () => network.runtime.inbox.push({ type: 'orient', id, orientation: tumbled(network.sim.tick + 1) });
  await network.run(30, tumble);
  const count = countOrientations(ada);
  await network.run(120, () => {
    tumble();
    const { rotation } = shown(ada, id);
    expect(degreesBetween(rotation, tumbled(ada.replica.viewTickAt(network.nowMs)))).toBeLessThan(0.1);
  });
  expect(count.messages).toBe(messages);
});

test('entities that only turn, or lie tilted and still, cost no message', async () => {
  const network = new Network(1);
  const ada = await network.join('Ada');
  const [walker, crate] = [network.spawn(north(5)), network.spawn(north(10))];
  network.runtime.inbox.push({ type: 'orient', id: crate, orientation: tumbled(20) });
  await network.run(10);
  const count = countOrientations(ada);
  await network.run(30, () => network.steer(walker, 1, 7 * network.sim.tick));
  expect(count.messages).toBe(0);
});

test('a tilt reaches a latecomer, outlasts a restyle, turns with the heading, and ends', async () => {
  const network = new Network(1);
  const { inbox } = network.runtime;
  const id = network.spawn(north(150));
  await network.run(1);
  const upright = hashSimulation(network.sim);
  inbox.push({ type: 'orient', id, orientation: { w: 1, x: 0, y: 1, z: 0 } });
  network.runtime.sync();
  expect(hashSimulation(network.sim)).not.toBe(upright);
  await network.run(10);

  const ada = await network.join('Ada');
  const onItsSide = { w: Math.SQRT1_2, x: 0, y: Math.SQRT1_2, z: 0 };
  async function expectShown(rotation: Quat) {
    await network.run(15);
    expect(degreesBetween(rotationOf(network.sim, network.sim.slots.get(id)!), rotation)).toBeLessThan(0.001);
    expect(degreesBetween(shown(ada, id).rotation, rotation)).toBeLessThan(0.1);
  }
  await expectShown(onItsSide);
  const rest = tumbled(10);
  inbox.push({ type: 'restyle', id, appearance: { name: '', model: 'bundled:villager', rotation: rest, scale: 1 } });
  await expectShown(combineRotations(onItsSide, rest));
  inbox.push({ type: 'face', id, heading: 90 });
  await expectShown([rotationOfHeading(90), onItsSide, rest].reduce(combineRotations));
  inbox.push({ type: 'orient', id });
  await expectShown(combineRotations(rotationOfHeading(90), rest));
});

test("an entity does not inherit the tilt of its slot's last owner", async () => {
  const network = new Network(1);
  const ada = await network.join('Ada');
  const first = network.spawn(north(10));
  network.runtime.inbox.push({ type: 'orient', id: first, orientation: tumbled(20) });
  await network.run(5);
  const slot = network.sim.slots.get(first);
  network.runtime.inbox.push({ type: 'despawn', id: first });
  await network.run(1);
  const second = network.spawn(north(10));
  await network.run(10);
  expect(network.sim.slots.get(second)).toBe(slot);
  expect(degreesBetween(shown(ada, second).rotation, NO_ROTATION)).toBeLessThan(0.001);
});

test('a client has the very collider that the server has for a tilted solid', async () => {
  const network = new Network(1);
  const ada = await network.join('Ada');
  const id = network.spawn(north(10));
  const look = { solid: { box: { width: 2, depth: 6, height: 1 } } };
  const appearance = { name: '', model: 'bundled:villager', rotation: NO_ROTATION, scale: 1, look };
  network.runtime.inbox.push({ type: 'restyle', id, appearance });
  for (const tick of [7, 31]) {
    network.runtime.inbox.push({ type: 'orient', id, orientation: tumbled(tick) });
    await network.run(5);
    const [ours, theirs] = [ada.replica, network.sim].map(({ space }) => space.colliders.byKey.get(id)!.solid);
    expect(ours.matrix).toEqual(theirs.matrix);
    expect(theirs.box.maxZ).toBeGreaterThan(1.5);
  }
});
