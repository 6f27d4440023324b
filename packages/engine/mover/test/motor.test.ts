import { serverFrames } from '@portalspace/protocol';
import { expect, test } from 'vitest';
import { createBody, settingsOf, walker } from '../src/index.ts';

const AT = { x: 39_999_000.1, y: -2.5, z: 3, cell: 1 };
const ROOT_MOTION = { steps: [1, -20, 300], taken: -2, heading: 0.1, height: 5, owedX: 0.1, owedY: -0.1 };

function otherThan({ initial, wire }) {
  if (wire.kind === 'list') return [ROOT_MOTION];
  return typeof initial === 'boolean' ? !initial : initial + (wire.kind === 'int' ? 1 : 0.1);
}

test.each(Object.entries(walker.fields))("the walker's %s survives saving, the wire and restoring", (name, row) => {
  const body = { ...createBody(AT), [name]: otherThan(row) };
  const frame = serverFrames.encode([{ type: 'self', ack: 1, ...walker.save(body), placedHeading: 90 }]);
  const { messages } = serverFrames.decode(frame) as { messages: any[] };
  expect(walker.restore(messages[0])).toEqual(body);
});

test("a body's settings leave out what the motor itself changes", () => {
  const body = { ...createBody(AT), vz: 4, grounded: true, speed: 2, flying: true };
  expect(settingsOf(walker, body)).toStrictEqual({ speed: 2, frozen: false, flying: true, jump: 1.1, gravity: 1 });
});
