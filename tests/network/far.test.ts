import { outdoorCellAt } from '@portalspace/space';
import { expect, test } from 'vitest';
import { Network } from './harness.ts';

const at = (x: number, y: number) => ({ x, y, z: 0, cell: outdoorCellAt(x, y) });
const FAR = 39_999_000;
/** Where a coordinate wraps around on the wire. */
const WRAP = 2 ** 25;

/** What a client is sent and shown while it runs east through a crowd, with positions counted from where it began. */
async function runThroughCrowd(x: number, y: number) {
  const network = new Network(1);
  const ada = await network.join('Ada', { latencyMs: 100 }, { x, y });
  const crowd = [5, 40, 100, 180, 230].map((north) => network.spawn(at(x - 4.25, y + north)));
  for (const id of crowd) network.steer(id, 1, 90);
  await network.run(20);
  const frames: string[] = [];
  ada.onFrame = (messages) =>
    frames.push(messages.map((message) => (message.type === 'snapshot' ? message.bits.join() : message.type)).join());
  ada.replica.inputs.set({ forward: 1, heading: 90, run: true });
  await network.run(90);
  ada.replica.show(network.nowMs);
  const shown = [...ada.replica.entities.values()].map(({ id, position }) => [id, position.x - x, position.y - y]);
  return { frames, shown: shown.toSorted(([a], [b]) => a - b), corrections: ada.replica.prediction!.corrections };
}

test.each([
  [FAR, FAR],
  [-FAR, FAR],
  [WRAP - 2, -WRAP],
])('at %i, %i a client is sent the same bits as near zero, and shows the same', async (x, y) => {
  const [home, away] = [await runThroughCrowd(1000, 1000), await runThroughCrowd(x, y)];
  expect(home.shown).toHaveLength(5);
  expect(away.frames).toEqual(home.frames);
  expect(away.shown).toEqual(home.shown.map((numbers) => numbers.map((value) => expect.closeTo(value, 5))));
  expect(away.corrections).toBe(0);
});

test('sight ends at the same distance far out', async () => {
  const network = new Network(1);
  const ada = await network.join('Ada', {}, { x: FAR + 0.25, y: FAR });
  const [inside] = [195.9, 196.1].map((east) => network.spawn(at(FAR + 0.25 + east, FAR)));
  await network.run(10);
  expect(new Set(ada.replica.entities.keys())).toEqual(new Set([ada.id, inside]));
});

test('a player who leaps between the corners, or resumes in one, sees those who came along', async () => {
  const network = new Network(1);
  const ada = await network.join('Ada');
  const [near, far] = [network.spawn(at(1010, 1000)), network.spawn(at(1150, 1000))];
  await network.run(10);
  const shownX = () => {
    ada.replica.show(network.nowMs);
    return [ada.id, near, far].map((id) => ada.replica.entities.get(id)!.position.x);
  };
  for (const x of [FAR, -FAR, 1000, -FAR]) {
    const [before, after] = [shownX(), [x, x + 10, x + 150]];
    [ada.id, near, far].forEach((id, i) =>
      network.runtime.inbox.push({ type: 'teleport', id, position: at(after[i], x) }),
    );
    await network.run(16, () => shownX().forEach((shown, i) => expect([before[i], after[i]]).toContain(shown)));
    expect(shownX()).toEqual(after);
  }
  await ada.connect();
  await network.run(10);
  expect(shownX()).toEqual([-FAR, 10 - FAR, 150 - FAR]);
});
