import { expect, test } from 'vitest';
import { Network } from './harness.ts';

test.each([0, 1])(
  "a client is told a teleport's heading, whatever inputs were on their way (forward %i)",
  async (forward) => {
    const network = new Network(1);
    const ada = await network.join('Ada');
    ada.replica.inputs.set({ forward, heading: 90 });
    await network.run(20);
    const headings: number[] = [];
    ada.onFrame = (messages) => headings.push(...messages.flatMap((message) => message.placedHeading ?? []));
    const position = { x: 5000, y: 1000, z: 0, cell: 0 };
    network.runtime.inbox.push({ type: 'teleport', id: ada.id, position, heading: 200 });
    await network.run(10);
    expect(headings).toEqual([200]);
  },
);
